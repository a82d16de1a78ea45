// Package cover tries templates over the values that change their shape, and finds the branches that no `expect` line
// reaches. Start at [Plan].
package cover

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/realize"
)

// A Subject is a declaration with the combinations to try.
type Subject struct {
	*say.Message
	Trials []*Trial
	// Combinations counts all that differ. If the trials are fewer, they are pairwise.
	Combinations float64
}

// A Trial is one combination and, once it is run, its outcome.
type Trial struct {
	subject *Subject
	values  map[string]any
	Prose   string
	use     string
	proof   say.Proof
	err     error
}

// Plan gives a subject for each sound, named expression of a file. Private ones are tried through those that use them.
func Plan(file *analysis.File, options realize.Options, tag language.Tag, forListing bool) (subjects []*Subject) {
	known, most := reader{}, float64(mostInFull)
	if forListing {
		most = mostListed
	}
	for _, d := range file.Definitions {
		if d.Expr == nil || d.Name == nil || strings.HasPrefix(d.Name.Text, "_") {
			continue
		}
		subject := &Subject{Message: say.NewMessage(d, options, tag), Combinations: 1}
		if subjects = append(subjects, subject); d.Inputs == nil {
			subject.Trials = []*Trial{{subject: subject}}
			continue
		}
		s, examples := &space{needs: known.needsOf(file, d), tag: tag}, template.Examples(d.Inputs)
		s.add(s.inputs, examples, false, -1)
		var rows [][]int
		if subject.Combinations = s.count(0); subject.Combinations <= most {
			rows = s.allRows(nil)
		} else {
			rows = s.pairwiseRows()
		}
		for _, row := range rows {
			subject.Trials = append(subject.Trials, &Trial{subject: subject, values: s.data(row, 0, examples).(map[string]any)})
		}
	}
	return subjects
}

// Run says the trial's sentence. Only the context's error is returned.
func (t *Trial) Run(ctx context.Context) error {
	var sentences []say.Sentence
	if sentences, t.proof, t.err = t.subject.Say(ctx, t.values, 1); t.err == nil {
		t.Prose = sentences[0].Prose
	}
	return ctx.Err()
}

// Failed reports whether the trial gave no sentence.
func (t *Trial) Failed() bool { return t.err != nil }

// Use spells the trial as an `expect` line would, with the values that differ from the examples.
func (t *Trial) Use() string {
	if d := t.subject.Definition; t.use == "" {
		t.use = "$" + d.Name.Text + template.SpellArguments(t.values, d.Inputs)
	}
	return t.use
}

// Findings gives each distinct error of a subject's trials once, with the shortest use that shows it.
func (s *Subject) Findings() (findings []analysis.Diagnostic) {
	add := func(severity analysis.Severity, rule, message string) {
		findings = append(findings, analysis.Diagnostic{Span: s.Definition.Locate(s.Definition.Name.Span), Severity: severity, Rule: rule, Message: message})
	}
	if len(s.Trials) == 0 {
		add(analysis.Error, expect.RuleCoverFailed, "this template has more than the limit of "+display.Int(mostPairs)+" pairs of values to try")
	}
	seen := map[string]bool{}
	for _, t := range s.shortestFirst() {
		switch {
		case t.err != nil && !seen[t.err.Error()]:
			seen[t.err.Error()] = true
			add(analysis.Error, expect.RuleCoverFailed, "`"+t.Use()+"` fails: "+t.err.Error())
		case t.err == nil && !t.proof.Settled() && !seen[""]:
			seen[""] = true
			add(analysis.Warning, expect.RuleUndecided, "the sentence of `"+t.Use()+"` is not proved to be the best; try a longer timeout or more memory")
		}
	}
	return findings
}

func (s *Subject) shortestFirst() []*Trial {
	return slices.SortedStableFunc(slices.Values(s.Trials), func(a, b *Trial) int { return len(a.Use()) - len(b.Use()) })
}

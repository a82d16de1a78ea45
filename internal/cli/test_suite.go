package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// A suite is a file with its expectations, in source order.
type suite struct {
	source
	file   *analysis.File
	trials []*trial
	// hiding holds the faults that may hide an expectation: syntax errors, and mistyped expect lines.
	hiding []analysis.Diagnostic
}

// update rewrites the expected texts that have an update, and reports whether it did.
func (u *suite) update(s *session) bool {
	var edits []parser.Edit
	for _, t := range u.trials {
		if t.result.Update != nil {
			edits = append(edits, t.result.Update.Edits...)
		}
	}
	if edits == nil {
		return false
	}
	err := rewrite.File(u.path, u.file.Syntax.Text, lint.Apply(u.file.Syntax.Text, edits))
	if err != nil {
		s.fail(err)
	}
	return err == nil
}

// report also adds the file's outcomes to a tally. updated says that its updates have been written.
func (u *suite) report(s *session, updated bool, total *tally) report.File {
	diagnostics := slices.Clone(u.hiding)
	total.syntaxErrors += len(diagnostics)
	var passed []report.Case
	caseAt := map[int]string{}
	for _, t := range u.trials {
		holds := report.Case{
			Name: fmt.Sprintf("%s %s %s", t.Declaration.Source(t.Target.Span), t.Verb, t.Declaration.Source(t.Sentence.Span)),
			Line: u.file.Syntax.LineAt(t.Declaration.Offset),
		}
		switch {
		case t.result.Outcome == expect.Pass:
			total.passed++
			passed = append(passed, holds)
			continue
		case updated && t.result.Update != nil:
			total.updated++
			passed = append(passed, holds)
			s.note("%s:%d: now expects %s", u.name, holds.Line, t.result.Update.Edits[0].Text)
			continue
		case t.result.Outcome == expect.Undecided:
			total.undecided++
		default:
			total.failed++
		}
		d := t.Diagnostic(t.result)
		diagnostics, caseAt[d.Span.Start] = append(diagnostics, d), holds.Name
	}
	slices.SortStableFunc(diagnostics, func(a, b analysis.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	file := report.NewFile(u.name, u.file, diagnostics, s.relative)
	file.Passed = passed
	for i := range file.Findings {
		file.Findings[i].Case = caseAt[file.Findings[i].Span.Start]
	}
	return file
}

type tally struct{ passed, updated, failed, undecided, syntaxErrors int }

func (t tally) String() string {
	summary := fmt.Sprint(t.passed, " passed")
	add := func(count int, phrase string) {
		if count > 0 {
			summary += ", " + phrase
		}
	}
	add(t.updated, fmt.Sprint(t.updated, " updated"))
	add(t.failed, fmt.Sprint(t.failed, " failed"))
	add(t.undecided, fmt.Sprint(t.undecided, " undecided"))
	add(t.syntaxErrors, display.Plural(t.syntaxErrors, "syntax error"))
	return summary
}

// Package lint holds the catalogue of rules, and turns a checked file into its final diagnostics.
//
// A rule is one file, rule_NAME.go, with its documentation and its check. Rules that the parser or the
// analysis report have no check here. Start at [Linter.File].
package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// A Rule is a kind of finding, with all that the manual says of it.
type Rule struct {
	Name  string
	Level Level
	// Fatal rules leave an expression unusable, so they can be neither lowered nor suppressed.
	Fatal bool
	// Summary is one sentence. Reason says why it matters and what to do, and Fix what the fix does, if
	// there is one. All are Markdown with no markup but code spans.
	Summary, Reason, Fix string
	// Bad is a file that breaks the rule, and Good one that breaks none.
	Bad, Good string
	// Beside is another file that the examples need, if any.
	Beside File

	// manual marks fixes that only a person can judge, which an editor offers and no command applies.
	manual bool
	// overrules marks findings which show that a declaration is misread. Other fixes there would build on that
	// misreading, and are withheld.
	overrules bool
	// The results of these three are kept as long as the declaration and all that it uses stay the same.
	// Operators are visited only in a sound expression.
	declaration func(*pass)
	operator    func(*pass, operator)
	atom        func(*pass, *parser.Atom)
	// bySyntax marks an operator check that needs no expression, and so also serves operators that depend on values.
	bySyntax bool
	// unused is called afresh for each declaration that nothing in its file refers to.
	unused func(*pass)
}

// A File is a named text.
type File struct{ Name, Text string }

var (
	catalogue = map[string]*Rule{}
	// checks are the rules that this package runs.
	checks []*Rule
)

func register(rule Rule) *Rule {
	catalogue[rule.Name] = &rule
	if rule.declaration != nil || rule.operator != nil || rule.atom != nil || rule.unused != nil {
		checks = append(checks, &rule)
	}
	return &rule
}

// Rules lists all rules by name. They must not be modified.
func Rules() []*Rule {
	return slices.SortedFunc(maps.Values(catalogue), func(a, b *Rule) int { return strings.Compare(a.Name, b.Name) })
}

// Lookup gives the rule of a name, or nil.
func Lookup(name string) *Rule { return catalogue[name] }

// Find is [Lookup] for a name that a user typed. Its error offers the nearest name.
func Find(name string) (*Rule, error) {
	if rule := catalogue[name]; rule != nil {
		return rule, nil
	}
	if guess := nearestRule(name); guess != "" {
		return nil, fmt.Errorf("there is no rule %s; did you mean `%s`?", display.Quote(name), guess)
	}
	return nil, fmt.Errorf("there is no rule %s; `widl explain` lists them", display.Quote(name))
}

// nearestRule compares pairs of letters, which forgives swapped and missing words as well as slips.
func nearestRule(name string) string {
	name = "-" + strings.ReplaceAll(strings.ToLower(name), "_", "-") + "-"
	best, bestShare := "", 0.55
	for _, rule := range Rules() {
		known, shared := "-"+rule.Name+"-", 0
		for i := range len(known) - 1 {
			if strings.Contains(name, known[i:i+2]) {
				shared++
			}
		}
		if share := 2 * float64(shared) / float64(len(name)+len(known)-2); share > bestShare {
			best, bestShare = rule.Name, share
		}
	}
	return best
}

// isFatal looks at the diagnostic, since operator-space is a syntax error in some places and a doubt in others.
func isFatal(d analysis.Diagnostic) bool {
	return d.Severity == analysis.Error && d.Rule != weightSum.Name && d.Rule != weightRange.Name
}

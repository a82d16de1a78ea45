package lint

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A Directive is a `widl:ignore` or `widl:ignore-file` comment, with what it silences.
type Directive struct {
	Comment   parser.Span
	WholeFile bool
	// Reason is what follows the names, with the space before it.
	Reason string
	// Findings has the starts of the findings that each rule's name silences.
	Findings map[string][]int

	rules []string
	names parser.Span
}

// Directives lints a file to see what its comments silence, whatever the levels of the rules. Words are not
// checked, so a comment for `unknown-word` counts as silencing every word that it covers.
func Directives(file *analysis.File, settings *config.Lint) (all []*Directive) {
	if !strings.Contains(file.Syntax.Text, "widl:") {
		return nil
	}
	r := &run{file: file, settings: &config.Lint{Width: settings.Width, Size: settings.Size}}
	r.checkDeclarations(&run{file: &analysis.File{}})
	suppressions := r.conclude()
	for _, d := range file.Definitions {
		parser.Walk(d.Body, func(node parser.Node) bool {
			if _, isAtom := node.(*parser.Atom); isAtom {
				suppressions.cover(unknownWord.Name, d.Offset+node.Range().Start)
			}
			return true
		})
	}
	for _, one := range suppressions.all {
		if len(all) == 0 || all[len(all)-1].Comment != one.comment {
			all = append(all, &Directive{Comment: one.comment, WholeFile: one.scope == scope{rule: one.rule}, Findings: map[string][]int{}, names: one.name})
		}
		d := all[len(all)-1]
		d.rules, d.Findings[one.rule] = append(d.rules, one.rule), one.silenced
		d.names.End, d.Reason = one.name.End, file.Syntax.Text[one.name.End:one.comment.End]
	}
	return all
}

// RulesWhere lists, as written, the rules whose findings meet a condition.
func (d *Directive) RulesWhere(holds func(findings []int) bool) []string {
	return slices.DeleteFunc(slices.Clone(d.rules), func(rule string) bool { return !holds(d.Findings[rule]) })
}

// For spells the comment for one declaration, with some of its rules.
func (d *Directive) For(rules []string) string {
	return "# widl:" + ignore + " " + strings.Join(rules, ", ") + d.Reason
}

// Keeping gives the edit that leaves the comment with some of its rules, or removes it if there are none.
func (d *Directive) Keeping(syntax *parser.File, rules []string) parser.Edit {
	if len(rules) == 0 {
		return parser.Edit{Span: commentRemoval(syntax, d.Comment)}
	}
	return parser.Edit{Span: d.names, Text: strings.Join(rules, ", ")}
}

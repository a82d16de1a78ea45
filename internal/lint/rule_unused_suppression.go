package lint

import (
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

var unusedSuppression = register(Rule{
	Name:    "unused-suppression",
	Level:   Warning,
	Summary: "A `widl:ignore` comment suppresses nothing.",
	Reason: "It would hide a later mistake. It is not reported while its rule is off or cannot run, or while errors " +
		"keep what it covers from being checked.",
	Fix: "Unsafe, since its reason goes too: removes a comment that names no other rule.",
	Bad: `# widl:ignore rounded-sum
drink = or(tea -> 0.67, coffee -> 0.33)`,
	Good: "drink = or(tea -> 0.67, coffee -> 0.33)",
})

// faults is called once every other finding has had its chance to be covered.
func (s *suppressions) faults(r *run) []analysis.Diagnostic {
	faults, syntax := s.bad, s.file.Syntax
	broken := slices.ContainsFunc(s.file.Diagnostics, isFatal)
	for _, one := range s.all {
		rule := catalogue[one.rule]
		ran := rule.levelUnder(r.settings) != Off && (rule != unknownWord || len(r.models) > 0) && rule != unusedSuppression && rule != badSuppression
		if one.silenced != nil || !ran || broken && !s.checkedInFull(one, rule) {
			continue
		}
		found := diagnostic(unusedSuppression, one.name, "there is no `%s` here to suppress", one.rule)
		if one.alone {
			found.Fix = &parser.Fix{Title: "Remove the comment", Edits: []parser.Edit{{Span: commentRemoval(syntax, one.comment)}}}
		}
		faults = append(faults, found)
	}
	return faults
}

// checkedInFull reports whether, in a file with errors, none of them can hide what a comment is for.
func (s *suppressions) checkedInFull(one *suppression, rule *Rule) bool {
	index := one.declaration - 1
	if one.line > 0 {
		index, _ = s.file.Syntax.DeclarationAt(one.comment.Start)
	}
	return rule.unused == nil && index >= 0 && index < len(s.file.Definitions) && s.file.Definitions[index].Expr != nil
}

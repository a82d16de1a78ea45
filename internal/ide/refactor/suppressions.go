package refactor

import (
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/parser"
)

// silencing gives the `widl:ignore` comments that some text needs in a new place, to stay as quiet as it is
// now. If the text leaves its old place, the edits take out what was there for its sake alone.
func (s *site) silencing(home *analysis.File, text parser.Span) (comments []string, edits []parser.Edit) {
	within := func(offset int) bool { return text.Start <= offset && offset < text.End }
	outside := func(offset int) bool { return !within(offset) }
	for _, d := range lint.Directives(home, s.settings) {
		needed := d.RulesWhere(func(findings []int) bool { return slices.ContainsFunc(findings, within) })
		// A comment within the text moves with it.
		if len(needed) == 0 || within(d.Comment.Start) || d.WholeFile && home == s.file {
			continue
		}
		comments = append(comments, d.For(needed))
		kept := d.RulesWhere(func(findings []int) bool { return findings == nil || slices.ContainsFunc(findings, outside) })
		if len(kept) < len(d.Findings) {
			edits = append(edits, d.Keeping(home.Syntax, kept))
		}
	}
	return comments, edits
}

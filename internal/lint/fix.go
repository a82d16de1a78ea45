package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// maxRounds bounds the time spent on a long chain of fixes that each bring out the next. What is left is
// reported as fixable.
const maxRounds = 100

// Fixable reports whether [Fix] would apply a diagnostic's fix.
func Fixable(d analysis.Diagnostic, unsafe bool) bool {
	return d.Fix != nil && (d.Fix.Safe || unsafe) && !catalogue[d.Rule].manual
}

// Fix applies fixes to a text until none is left, and counts them. It calls lint on each version.
func Fix(text string, unsafe bool, lint func(text string) (*analysis.File, []analysis.Diagnostic, error)) (string, int, error) {
	file, diagnostics, err := lint(text)
	if err != nil {
		return "", 0, err
	}
	fixed := 0
	for range maxRounds {
		fixes := choose(diagnostics, unsafe)
		if len(fixes) == 0 {
			break
		}
		parsed, next := len(file.Syntax.Errors) == 0, apply(text, fixes)
		if file, diagnostics, err = lint(next); err != nil {
			return "", 0, err
		}
		// A guess can be wrong, and must then not leave the file worse than it was.
		if next == text || parsed && len(file.Syntax.Errors) > 0 {
			break
		}
		text, fixed = next, fixed+len(fixes)
	}
	return text, fixed, nil
}

// choose picks fixes that lie apart, from the first edit of each to its last. The others wait for a later
// round, when they are worked out afresh. Guesses wait until no safe fix is left.
func choose(diagnostics []analysis.Diagnostic, unsafe bool) []*parser.Fix {
	type placed struct {
		parser.Span
		fix *parser.Fix
	}
	unsafe = unsafe && !slices.ContainsFunc(diagnostics, func(d analysis.Diagnostic) bool { return Fixable(d, false) })
	var candidates []placed
	for _, d := range diagnostics {
		if Fixable(d, unsafe) {
			extent := d.Fix.Edits[0].Span
			for _, edit := range d.Fix.Edits {
				extent = parser.Span{Start: min(extent.Start, edit.Span.Start), End: max(extent.End, edit.Span.End)}
			}
			candidates = append(candidates, placed{extent, d.Fix})
		}
	}
	slices.SortStableFunc(candidates, func(a, b placed) int { return cmp.Compare(a.Start, b.Start) })
	var fixes []*parser.Fix
	end := -1
	for _, candidate := range candidates {
		if candidate.Start > end {
			fixes, end = append(fixes, candidate.fix), candidate.End
		}
	}
	return fixes
}

// Apply makes edits that do not overlap. Those at one place keep their order.
func Apply(text string, edits []parser.Edit) string {
	var edited strings.Builder
	at := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b parser.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) }) {
		edited.WriteString(text[at:edit.Span.Start])
		edited.WriteString(edit.Text)
		at = edit.Span.End
	}
	return edited.String() + text[at:]
}

// apply takes fixes that lie apart.
func apply(text string, fixes []*parser.Fix) string {
	var edits []parser.Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	return Apply(text, edits)
}

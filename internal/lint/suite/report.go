package suite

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

// Update rewrites the expected texts that have an update, and gives their trials.
func (f *File) Update() (updated []*Trial, err error) {
	var edits []parser.Edit
	for _, t := range f.Trials {
		if t.Result.Update != nil {
			updated, edits = append(updated, t), append(edits, t.Result.Update.Edits...)
		}
	}
	if text := f.Checked.Syntax.Text; edits != nil {
		err = rewrite.File(f.Path, text, lint.Apply(text, edits))
	}
	if err != nil {
		return nil, err
	}
	return updated, nil
}

// Report also adds the file's outcomes to a tally. updated says that its updates have been written, and nameOf
// gives the user's name for another file.
func (f *File) Report(nameOf func(path string) string, updated bool, total *Tally) report.File {
	diagnostics := slices.Clone(f.Hiding)
	total.syntaxErrors += len(diagnostics)
	if f.coverage != nil {
		total.coverage.add(f.coverage)
		diagnostics = append(diagnostics, f.coverage.findings...)
	}
	var passed []report.Case
	caseAt := map[int]string{}
	for _, t := range f.Trials {
		holds := report.Case{Name: t.Label(), Line: t.line()}
		switch {
		case t.Result.Outcome == expect.Pass:
			total.passed++
			passed = append(passed, holds)
			continue
		case updated && t.Result.Update != nil:
			total.updated++
			passed = append(passed, holds)
			continue
		case t.Result.Outcome == expect.Undecided:
			total.undecided++
		default:
			total.failed++
		}
		d := t.Diagnostic(t.Result)
		diagnostics, caseAt[d.Span.Start] = append(diagnostics, d), holds.Name
	}
	slices.SortStableFunc(diagnostics, func(a, b analysis.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	file := report.NewFile(f.Name, f.Checked, diagnostics, nameOf)
	file.Passed = passed
	for i := range file.Findings {
		file.Findings[i].Case = caseAt[file.Findings[i].Span.Start]
	}
	return file
}

// A Tally counts outcomes.
type Tally struct {
	passed, updated, failed, undecided, syntaxErrors int
	coverage                                         coverage
}

// Clean reports whether nothing failed, was undecided or may have been hidden.
func (t Tally) Clean() bool { return t.failed+t.undecided+t.syntaxErrors == 0 }

func (t Tally) String() string {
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

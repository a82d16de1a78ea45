package report

import (
	"io"
	"path/filepath"

	"github.com/widl-lang/widl/internal/text/terminal"
)

// JSON reports one array, with an object for each finding and each failure.
type JSON struct{}

// Report implements [Reporter].
func (JSON) Report(w io.Writer, run Run) error {
	type entry struct {
		File      string `json:"file"`
		Line      int    `json:"line"`
		Column    int    `json:"column"`
		EndLine   int    `json:"endLine"`
		EndColumn int    `json:"endColumn"`
		Severity  string `json:"severity"`
		Rule      string `json:"rule"`
		Message   string `json:"message"`
	}
	entries := []entry{}
	for _, f := range run.Failures {
		line, column := max(f.Line, 1), max(f.Column, 1)
		entries = append(entries, entry{filepath.ToSlash(f.File), line, column, line, column, "error", RuleFailure, f.Message})
	}
	for _, file := range run.Files {
		for _, f := range file.Findings {
			entries = append(entries, entry{
				filepath.ToSlash(file.Name), f.Start.Line, f.Start.Column, f.End.Line, f.End.Column, f.Severity.String(), f.Rule, f.Message,
			})
		}
	}
	return terminal.WriteJSON(w, entries)
}

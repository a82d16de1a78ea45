package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

// GitHub reports workflow commands, which GitHub Actions shows as annotations on the source.
type GitHub struct{}

var (
	githubLevels = map[analysis.Severity]string{analysis.Error: "error", analysis.Warning: "warning", analysis.Hint: "notice"}

	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Report implements [Reporter].
func (GitHub) Report(w io.Writer, run Run) error {
	out := bufio.NewWriter(w)
	// Failures come first, since a step shows only its first ten errors.
	for _, f := range run.Failures {
		place := ""
		if f.Line > 0 {
			place = fmt.Sprintf(",file=%s,line=%d", githubProperty.Replace(display.Printable(filepath.ToSlash(f.File))), f.Line)
		}
		fmt.Fprintf(out, "::error title=widl (%s)%s::%s\n", RuleFailure, place, githubData.Replace(terminal.Inert(display.Printable(f.Message))))
	}
	for _, file := range run.Files {
		name := filepath.ToSlash(filepath.Clean(file.Name))
		for _, f := range file.Findings {
			place := fmt.Sprintf("file=%s,line=%d,endLine=%d", githubProperty.Replace(display.Printable(name)), f.Start.Line, f.End.Line)
			// An annotation may have columns only if it lies on one line.
			if f.Start.Line == f.End.Line {
				place += fmt.Sprintf(",col=%d,endColumn=%d", f.Start.Column, f.End.Column)
			}
			// The job's log shows the message alone, so it repeats the place.
			fmt.Fprintf(out, "::%s title=%s,%s::%s\n",
				githubLevels[f.Severity], githubProperty.Replace("widl ("+f.Rule+")"), place, githubData.Replace(f.placed(name)))
		}
	}
	return out.Flush()
}

// placed gives a finding as printable lines: its place and message, its notes and its fix.
func (f Finding) placed(name string) string {
	lines := []string{fmt.Sprintf("%s:%d:%d: %s", name, f.Start.Line, f.Start.Column, f.Message)}
	for _, note := range f.Notes {
		lines = append(lines, "note: "+note.String())
	}
	if f.Fix != nil {
		lines = append(lines, "fix: "+f.Fix.Title)
	}
	for i, line := range lines {
		lines[i] = terminal.Inert(display.Printable(line))
	}
	return strings.Join(lines, "\n")
}

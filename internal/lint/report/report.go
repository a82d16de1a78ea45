// Package report shows findings to people and to programs, in each format of `--format`. Start at [For].
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/parser"
)

// A Reporter writes the outcome of a run in one format.
type Reporter interface {
	Report(w io.Writer, run Run) error
}

// A Run holds every file that was checked, clean ones too, and all that kept others from being checked.
type Run struct {
	Files    []File
	Failures []Failure
}

// RuleFailure stands for a failure in the formats in which everything has a rule.
const RuleFailure = "run-failed"

// A Failure is a part of the job that could not be done.
type Failure struct {
	// File and Position are zero where they are not known. The message names them too.
	File string
	Position
	Message string
}

// A File is a checked text with its findings, in source order.
type File struct {
	// Name is the file's name for the user.
	Name     string
	Text     string
	Findings []Finding
	// Passed lists the expectations that hold, for the formats that show them.
	Passed []Case
}

// A Case is an expectation that holds.
type Case struct {
	Name string
	Line int
}

// A Finding is a diagnostic with its places worked out.
type Finding struct {
	analysis.Diagnostic
	// End lies just past the last character.
	Start, End Position
	Notes      []Note
	// Case names the expectation that failed, if the finding is about one.
	Case string
}

// A Position counts lines and characters from 1.
type Position struct{ Line, Column int }

// A Note is a related place, perhaps in another file.
type Note struct {
	File    string
	Line    int
	Message string
}

func (n Note) String() string { return fmt.Sprintf("%s (%s:%d)", n.Message, n.File, n.Line) }

// NewFile places some of a file's diagnostics, which must be in source order. nameOf gives the user's name
// for the path of another file.
func NewFile(name string, file *analysis.File, diagnostics []analysis.Diagnostic, nameOf func(path string) string) File {
	findings := make([]Finding, len(diagnostics))
	start := cursor{syntax: file.Syntax}
	for i, d := range diagnostics {
		start = start.movedTo(d.Span.Start)
		findings[i] = Finding{Diagnostic: d, Start: start.Position, End: start.movedTo(d.Span.End).Position}
		for _, related := range d.Related {
			if related.Path == file.Path {
				findings[i].Notes = append(findings[i].Notes, Note{name, file.Syntax.LineAt(related.Span.Start), related.Message})
			} else if home := importAt(file, related.Path); home != nil {
				findings[i].Notes = append(findings[i].Notes, Note{nameOf(home.Path), home.Syntax.LineAt(related.Span.Start), related.Message})
			}
		}
	}
	return File{Name: name, Text: file.Syntax.Text, Findings: findings}
}

func importAt(file *analysis.File, path string) *analysis.File {
	for _, imported := range file.Imports() {
		if imported.Path == path {
			return imported
		}
	}
	return nil
}

// A cursor counts on from its last position, so that many findings on one long line take linear time.
type cursor struct {
	syntax *parser.File
	offset int
	Position
}

func (c cursor) movedTo(offset int) cursor {
	if c.offset > 0 && offset >= c.offset && c.syntax.LineAt(offset) == c.Line {
		c.Column += utf8.RuneCountInString(c.syntax.Text[c.offset:offset])
	} else {
		c.Line, c.Column = c.syntax.Position(offset)
	}
	c.offset = offset
	return c
}

// Counts holds the number of findings of each severity.
type Counts [analysis.Hint + 1]int

// Count counts the findings of all files.
func Count(files []File) Counts {
	var counts Counts
	for _, file := range files {
		for _, finding := range file.Findings {
			counts[finding.Severity]++
		}
	}
	return counts
}

// String gives a phrase such as "2 errors, 1 hint".
func (c Counts) String() string {
	var parts []string
	for severity, count := range c {
		if count > 0 {
			parts = append(parts, display.Plural(count, analysis.Severity(severity).String()))
		}
	}
	if parts == nil {
		return "no problems"
	}
	return strings.Join(parts, ", ")
}

// Formats lists the names that [For] takes, with the default first.
func Formats() []string { return []string{"text", "json", "github", "sarif", "junit"} }

// For gives the reporter of one of the [Formats], or nil for any other name.
func For(format string, style terminal.Style) Reporter {
	return map[string]Reporter{
		"text":   Text{style},
		"json":   JSON{},
		"github": GitHub{},
		"sarif":  SARIF{},
		"junit":  JUnit{},
	}[format]
}

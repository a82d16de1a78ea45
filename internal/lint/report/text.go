package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/parser"
)

// Text reports to people: each finding with its source line, a caret and its fix.
type Text struct{ Style terminal.Style }

var severityColours = map[analysis.Severity]terminal.Colour{analysis.Error: terminal.Red, analysis.Warning: terminal.Yellow, analysis.Hint: terminal.Cyan}

// Report implements [Reporter].
func (t Text) Report(w io.Writer, run Run) error {
	out := bufio.NewWriter(w)
	for _, file := range run.Files {
		for _, finding := range file.Findings {
			var lines strings.Builder
			t.write(&lines, file, finding)
			fmt.Fprint(out, terminal.Inert(lines.String()))
		}
	}
	return out.Flush()
}

func (t Text) write(w io.Writer, file File, f Finding) {
	paint, colour := t.Style.Paint, severityColours[f.Severity]
	place := fmt.Sprintf("%s:%d:%d:", terminal.InertName(file.Name), f.Start.Line, f.Start.Column)
	fmt.Fprintln(w, paint(terminal.Bold, place), paint(colour, f.Severity.String()+":"), display.Printable(f.Message), paint(terminal.Faint, "["+f.Rule+"]"))

	number := "  " + strconv.Itoa(f.Start.Line)
	margin := strings.Repeat(" ", len(number))
	shown := excerptAround(file.Text, f.Span.Start)
	// What is not UTF-8 would show as noise.
	if line := shown.show(file.Text[shown.Start:shown.End]); line != "" && f.Rule != "encoding" {
		indent := uniseg.StringWidth(shown.opening + readable(file.Text[shown.Start:f.Span.Start]))
		length := uniseg.StringWidth(readable(file.Text[f.Span.Start:min(f.Span.End, shown.End)]))
		fmt.Fprintln(w, paint(terminal.Faint, number+" |"), line)
		fmt.Fprintln(w, paint(terminal.Faint, margin+" |"), strings.Repeat(" ", indent)+paint(colour, strings.Repeat("^", max(length, 1))))
	}
	for _, note := range f.Notes {
		fmt.Fprintln(w, margin, paint(terminal.Cyan, "note:"), display.Printable(note.String()))
	}
	if f.Fix != nil {
		fmt.Fprintln(w, margin, paint(terminal.Green, "fix:"), display.Printable(f.Fix.Title))
		if fixed, ok := shown.edited(file.Text, f.Fix.Edits); ok {
			fmt.Fprintln(w, paint(terminal.Faint, number+" |"), paint(terminal.Green, shown.show(fixed)))
		}
	}
	fmt.Fprintln(w)
}

// An excerpt is a line, or a part of a long one with marks where it was cut.
type excerpt struct {
	parser.Span
	opening, closing string
}

func excerptAround(text string, offset int) excerpt {
	const mostBefore, most = 80, 140
	e := excerpt{Span: parser.Span{Start: offset, End: offset}}
	count := 0
	for ; e.Start > 0 && !isLineEnd(text[e.Start-1]); count++ {
		if count == mostBefore {
			e.opening = "…"
			break
		}
		_, size := utf8.DecodeLastRuneInString(text[:e.Start])
		e.Start -= size
	}
	for ; e.End < len(text) && !isLineEnd(text[e.End]); count++ {
		if count == most {
			e.closing = "…"
			break
		}
		_, size := utf8.DecodeRuneInString(text[e.End:])
		e.End += size
	}
	return e
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func (e excerpt) show(text string) string { return e.opening + readable(text) + e.closing }

// edited gives the excerpt as a fix would leave it, unless the fix reaches beyond it.
func (e excerpt) edited(text string, edits []parser.Edit) (string, bool) {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b parser.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var fixed strings.Builder
	at := e.Start
	for _, edit := range edits {
		if !e.Contains(edit.Span) || strings.ContainsAny(edit.Text, "\r\n") {
			return "", false
		}
		fixed.WriteString(text[at:edit.Span.Start] + edit.Text)
		at = edit.Span.End
	}
	return fixed.String() + text[at:e.End], len(edits) > 0
}

var invisibles = strings.NewReplacer("\t", "    ", "\uFEFF", "")

func readable(source string) string {
	return terminal.Inert(display.Printable(invisibles.Replace(source)))
}

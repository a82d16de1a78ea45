package lsp

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"go.lsp.dev/protocol"
)

var update = flag.Bool("update", false, "rewrite the want section of each marker test")

// A marker test is a txtar archive in testdata/markers. Its files are written to a folder, and those
// that hold markers are opened with the markers taken out. A marker is a comment such as
//
//	x = or(tea, coffee) #@ hover "tea"
//
// Its first argument, if it has any, picks a place on its line: the first occurrence of that text. A ‸
// in the text makes the place a cursor. Markers run in order, and what they print must equal the file
// "want". Edits to a buffer are undone after each marker. A feature's test file adds its own markers.
var markers = map[string]func(m mark) string{
	"actions":     markActions,
	"apply":       markApply,
	"diagnostics": markDiagnostics,
	"hover":       markHover,
	"top":         markTop,
}

// A mark is a marker at work.
type mark struct {
	*buffer
	place protocol.Range
	// args are those after the place.
	args []string
}

var (
	markerPattern   = regexp.MustCompile(` *#@ (\w+)((?: "(?:[^"\\]|\\.)*")*)`)
	argumentPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

func TestMarkers(t *testing.T) {
	paths := must(filepath.Glob("testdata/markers/*.txtar"))
	if len(paths) == 0 {
		t.Fatal("there are no marker tests")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive := must(txtar.ParseFile(path))
			inputs, want := archive.Files[:len(archive.Files)-1], &archive.Files[len(archive.Files)-1]
			if want.Name != "want" {
				t.Fatal(`the last file must be "want"`)
			}
			got := runMarkers(t, inputs)
			if *update {
				want.Data = []byte(got)
				check(os.WriteFile(path, txtar.Format(archive), 0o644))
			}
			expect(t, "the output (-update accepts it)", got, string(want.Data))
		})
	}
}

func runMarkers(t *testing.T, inputs []txtar.File) string {
	files := map[string]string{}
	for _, file := range inputs {
		files[file.Name] = markerPattern.ReplaceAllString(string(file.Data), "")
	}
	e := start(t, files)
	var output strings.Builder
	for _, file := range inputs {
		if !markerPattern.Match(file.Data) {
			continue
		}
		b := e.open(file.Name, files[file.Name])
		for number, line := range strings.Split(string(file.Data), "\n") {
			for _, match := range markerPattern.FindAllStringSubmatch(line, -1) {
				if markers[match[1]] == nil {
					t.Fatalf("%s:%d: unknown marker %s", file.Name, number+1, match[1])
				}
				printed := markers[match[1]](b.mark(number, match[2]))
				fmt.Fprintf(&output, "@ %s:%d %s%s\n%s\n", file.Name, number+1, match[1], match[2], strings.TrimRight(printed, "\n"))
				if b.text != files[file.Name] {
					b.replaceAll(files[file.Name])
				}
			}
		}
	}
	return output.String()
}

func (b *buffer) mark(line int, arguments string) mark {
	m := mark{buffer: b}
	for _, quoted := range argumentPattern.FindAllString(arguments, -1) {
		m.args = append(m.args, must(strconv.Unquote(quoted)))
	}
	if len(m.args) == 0 {
		return m
	}
	before, after, isCursor := strings.Cut(m.args[0], "‸")
	lineStart := b.offset(at(line, 0))
	column := strings.Index(b.text[lineStart:], before+after)
	if column < 0 || b.position(lineStart+column).Line != uint32(line) {
		b.t.Fatalf("%q is not on line %d", m.args[0], line+1)
	}
	m.place, m.args = b.between(lineStart+column, lineStart+column+len(before)), m.args[1:]
	if isCursor {
		m.place.Start = m.place.End
	}
	return m
}

// describe writes a location with lines and columns from 1.
func (e *editor) describe(l protocol.Location) string {
	name, r := filepath.ToSlash(must(filepath.Rel(e.root, l.URI.FsPath()))), l.Range
	return fmt.Sprintf("%s:%d:%d-%d:%d", name, r.Start.Line+1, r.Start.Character+1, r.End.Line+1, r.End.Character+1)
}

func markDiagnostics(m mark) string {
	var printed strings.Builder
	for _, d := range m.diagnostics() {
		severity := [...]string{1: "error", 2: "warning", 4: "hint"}[d.Severity]
		fmt.Fprintf(&printed, "line %d, %q: %s %s\n", d.Range.Start.Line+1, m.under(d.Range), severity, d.Code)
		for _, related := range d.RelatedInformation {
			fmt.Fprintf(&printed, "  see %s\n", m.describe(related.Location))
		}
	}
	return printed.String()
}

func markHover(m mark) string {
	hover := m.hover(m.place.Start)
	if hover == nil {
		return "nothing"
	}
	return fmt.Sprintf("on %q\n%s", m.under(*hover.Range), textOf(hover))
}

func markActions(m mark) string {
	var printed strings.Builder
	for _, action := range m.actions(m.place) {
		fmt.Fprintf(&printed, "%s (kind %q, preferred %t)\n", action.Title, orZero(action.Kind), orZero(action.IsPreferred))
	}
	if printed.Len() == 0 {
		return "nothing"
	}
	return printed.String()
}

// markApply performs an action, by default the first, and prints the lines that it brings.
func markApply(m mark) string {
	before := m.text
	m.perform(m.place, strings.Join(m.args, ""))
	return newLines(before, m.text)
}

func markTop(m mark) string {
	m.perform(m.place, "Show top realizations")
	m.awaitScreen("«" + append(m.args, "1. ")[0])
	screen := m.proved(m.screen)
	m.perform(m.place, "Hide top realizations")
	expect(m.t, "the screen after hiding", m.screen(), m.text)
	return newLines(m.text, screen)
}

func newLines(before, after string) string {
	var lines strings.Builder
	for line := range strings.Lines(after) {
		if !strings.Contains("\n"+before, "\n"+line) {
			lines.WriteString(line)
		}
	}
	return lines.String()
}

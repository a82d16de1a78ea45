package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/parser"
)

func checked(t *testing.T, text string) (File, *parser.File) {
	t.Helper()
	syntax := parser.Parse(text)
	file, err := new(analysis.Checker).Check("a", func(string) (*parser.File, error) { return syntax, nil })
	if err != nil || len(file.Diagnostics) == 0 {
		t.Fatalf("%q has no findings: %v", text, err)
	}
	return NewFile("a.widl", file, file.Diagnostics, nil), syntax
}

func TestCaretsLieUnderTheirText(t *testing.T) {
	long := strings.Repeat("word ", 100)
	for text, want := range map[string][2]string{
		"x = $no":                 {"x = $no", "    ^^^"},
		"\uFEFFx =\t$no\r\ny = b": {"x =    $no", "       ^^^"},
		"北京 🦓 e\u0301 $no":        {"北京 🦓 e\u0301 $no", "          ^^^"},
		"a\x1b[ # \x1b":           {`a\u001b[ # \u001b`, "       ^"},
		long + "$no " + long:      {"…" + long[:80] + "$no " + long[:56] + "…", strings.Repeat(" ", 81) + "^^^"},
	} {
		file, _ := checked(t, text)
		var out strings.Builder
		if err := (Text{}).Report(&out, Run{Files: []File{file}}); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(out.String(), "\n  1 | "+want[0]+"\n    | "+want[1]) {
			t.Errorf("%q gives\n%s", text, &out)
		}
	}
}

func TestPositionsAreThoseOfTheParser(t *testing.T) {
	file, syntax := checked(t, "\uFEFF$a é $b 🦓 $c\r\nx = or($d -> 0.5,\n $e -> 0.9) $f")
	for _, f := range file.Findings {
		var start, end Position
		start.Line, start.Column = syntax.Position(f.Span.Start)
		end.Line, end.Column = syntax.Position(f.Span.End)
		if f.Start != start || f.End != end {
			t.Errorf("%s: got %v to %v, want %v to %v", f.Message, f.Start, f.End, start, end)
		}
	}
}

func TestControlsAreSpelledOut(t *testing.T) {
	const text, spelled = "<b>&\x1b]0;x\a\u009b\x7f\u202e\n北", `<b>&\u001b]0;x\u0007\u009b\u007f\u202e\u000a北`
	if got := (terminal.Style{Coloured: true}).Paint(terminal.Green, text); got != "\x1b[32m"+spelled+"\x1b[0m" {
		t.Errorf("painted as %q", got)
	}
	if got := display.Printable("\x9b"); got != "\uFFFD" {
		t.Errorf("a stray byte shows as %q", got)
	}
	var line strings.Builder
	if err := terminal.WriteJSON(&line, text); err != nil || line.String() != `"`+strings.Replace(spelled, `\u000a`, `\n`, 1)+"\"\n" {
		t.Errorf("JSON is %q, %v", &line, err)
	}
	var back string
	if err := json.Unmarshal([]byte(line.String()), &back); err != nil || back != text {
		t.Errorf("JSON reads back as %q, %v", back, err)
	}
}

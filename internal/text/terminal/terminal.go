// Package terminal holds what all output of the commands shares: colour, tables, JSON, and keeping users' text
// from acting on a terminal or a CI job.
package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/widl-lang/widl/internal/text/display"
)

// A Colour is the parameter of a terminal's code for it.
type Colour string

// The colours, and the weights of type.
const (
	Plain  Colour = ""
	Bold   Colour = "1"
	Faint  Colour = "2"
	Red    Colour = "1;31"
	Green  Colour = "32"
	Yellow Colour = "33"
	Cyan   Colour = "36"
)

// A Style says how a stream shows text. The zero value has no colour.
type Style struct{ Coloured bool }

// StyleFor gives colour to a terminal, unless the environment asks for none.
func StyleFor(w io.Writer) Style {
	return Style{IsTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// IsTerminal reports whether a person is watching a stream.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Paint makes a text [display.Printable], and colours it.
func (s Style) Paint(colour Colour, text string) string {
	text = display.Printable(text)
	if !s.Coloured || colour == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(colour) + "m" + text + "\x1b[0m"
}

// WriteTable lines up rows under the first, which is the heading. All columns but the first hold figures.
func WriteTable(w io.Writer, style Style, rows [][]string) {
	lines := display.Table(rows, 1)
	lines[0] = style.Paint(Bold, lines[0])
	fmt.Fprintln(w, strings.Join(lines, "\n"))
}

// WriteJSON writes a value as one line. It leaves "<" and "&" as they are, and escapes the characters that
// could act on a terminal or a CI job, of which JSON itself escapes only some.
func WriteJSON(w io.Writer, value any) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, Inert(display.Printable(strings.TrimSuffix(line.String(), "\n"))))
	return err
}

// legacyCommand starts a command wherever it stands in a line of a GitHub or Azure job's output.
var legacyCommand = strings.NewReplacer("##[", `##\u005b`, "##vso[", `##vso\u005b`)

// Inert spells out, as JSON would, the bracket that makes a text such a command.
func Inert(text string) string { return legacyCommand.Replace(text) }

// InertName keeps a file's name at the start of a line from being read as a workflow command.
func InertName(name string) string {
	if strings.HasPrefix(strings.TrimSpace(name), "::") {
		return "./" + name
	}
	return name
}

// FileName gives a file's name in a form that is safe at the start of a line, on a terminal or in CI.
func FileName(name string) string { return Inert(display.Printable(InertName(name))) }

// A Number is null in JSON where it is not finite.
type Number float64

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(display.UnsignedZero(float64(n)))
}

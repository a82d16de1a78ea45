// Package records reads a file that holds either one text, or many records of a line or more each.
package records

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Longest is the most bytes in a text, or in a line of any other file.
const Longest = 16 << 20

// NotUTF8 is the message for bytes that are no text.
const NotUTF8 = "this is not UTF-8 text"

// LoneCR is the message for a file with the line ends of an old Macintosh.
const LoneCR = "lines must end in LF or CRLF, and not in CR alone"

// An Error is a fault in one record, after which the next can be read.
type Error struct {
	Name    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message) }

// A Reader gives a file whole or line by line.
type Reader struct {
	Name string
	// Number is that of the present line.
	Number int

	buffered *bufio.Reader
	start    string
	scanner  *bufio.Scanner
	// array is set for a JSON array, whose elements then stand for lines.
	array *arrayReader
}

// NewReader takes the name for errors, and for its extension.
func NewReader(name string, file io.Reader) (*Reader, error) {
	buffered := bufio.NewReader(file)
	start, err := buffered.Peek(buffered.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return newReader(name, buffered, start), nil
}

func newReader(name string, buffered *bufio.Reader, start []byte) *Reader {
	r := &Reader{Name: name, buffered: buffered, start: string(start), scanner: bufio.NewScanner(buffered)}
	r.scanner.Buffer(nil, Longest)
	return r
}

// Is reports whether the file has one of some extensions, or else the start of that format.
func (r *Reader) Is(start *regexp.Regexp, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(strings.TrimSuffix(r.Name, ".gz")))) || start.MatchString(r.start)
}

var (
	jsonStart = regexp.MustCompile(`\A\s*(\[\s*)?\{\s*["}]`)
	// severalLines matches an array of objects, and an object that is laid out over lines.
	severalLines = regexp.MustCompile(`\A\s*(\[\s*(\{\s*["}]|\]\s*\z)|\{[ \t\r]*\n\s*")`)
)

// IsJSON reports whether the file is meant as JSON: an object on each line, an array of them, or a single one.
// From then on each object is read as one line.
func (r *Reader) IsJSON() bool {
	if severalLines.MatchString(r.start) {
		r.array = newArrayReader(r.buffered, strings.HasPrefix(strings.TrimSpace(r.start), "["))
	}
	return r.array != nil || r.Is(jsonStart, ".jsonl", ".ndjson", ".json")
}

// Text gives the whole file. The noun, such as "an article", says in errors what it holds.
func (r *Reader) Text(noun string) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r.buffered, Longest+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", r.Name, err)
	case len(data) > Longest:
		return "", fmt.Errorf("%s: %s may have at most %d MB; give several as JSON Lines", r.Name, noun, Longest>>20)
	case Structure(r.Name, r.start) != "":
		return "", fmt.Errorf("%s: this is %s, and not the plain text of %s; give one such text, or several as JSON Lines", r.Name, Structure(r.Name, r.start), noun)
	case !utf8.Valid(data), slices.Contains(data, 0):
		return "", fmt.Errorf("%s: %s", r.Name, NotUTF8)
	}
	return string(data), nil
}

// Next moves to the next line. Call [Reader.Failure] once there is none.
func (r *Reader) Next() bool {
	if r.array != nil {
		more := r.array.next()
		r.Number = r.array.line
		return more
	}
	r.Number++
	return r.scanner.Scan()
}

// Line is trimmed, and lacks the byte-order mark that files bring when they are joined.
func (r *Reader) Line() string {
	if r.array != nil {
		return string(r.array.element)
	}
	return strings.TrimSpace(strings.TrimPrefix(r.scanner.Text(), "\ufeff"))
}

// Decode reads the line as JSON. A value of the wrong type is an [*Error] that gives the shape as it is wanted.
func (r *Reader) Decode(record any, shape string) error {
	line := r.Line()
	if !utf8.ValidString(line) {
		return r.Fault(NotUTF8)
	}
	err := json.Unmarshal([]byte(line), record)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return r.Fault("each line must be one JSON object: %v", err)
	}
	if err != nil {
		return r.Fault("%s", shape)
	}
	return nil
}

// Fault gives an [*Error] at the present line.
func (r *Reader) Fault(format string, args ...any) error {
	return &Error{r.Name, r.Number, fmt.Sprintf(format, args...)}
}

// Failure says why the lines ended early, if they did.
func (r *Reader) Failure() error {
	if r.array != nil && r.array.err != nil {
		return fmt.Errorf("%s:%d: %w", r.Name, r.Number, r.array.err)
	}
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line is longer than the limit of %d MB", r.Name, r.Number, Longest>>20)
	case err != nil:
		return fmt.Errorf("%s: %w", r.Name, err)
	}
	return nil
}

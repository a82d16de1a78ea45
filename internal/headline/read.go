package headline

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// longestRecord is the most bytes in a text file, or in a line of any other.
const longestRecord = 16 << 20

// A RecordError is a fault in one article, after which the next can be read.
type RecordError struct {
	Name    string
	Line    int
	Message string
}

func (e *RecordError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message) }

var (
	jsonStart   = regexp.MustCompile(`\A\s*(\[\s*)?\{\s*["}]`)
	conlluStart = regexp.MustCompile(`\A(\s*#.*\n)*\s*1(-\d+)?(\t.*){5}|\A\s*#\s*(newdoc\b|sent_id\s*=|global\.columns)`)
)

// Read streams the articles of a file: one for a text, one for each line of JSON Lines, and one for each
// document of CoNLL-U. The name's extension tells which it is, or else the first lines do. A [*RecordError]
// stands in the place of its article, and any other error is the last.
func Read(name string, file io.Reader) iter.Seq2[*Article, error] {
	return func(yield func(*Article, error) bool) {
		buffered := bufio.NewReader(file)
		start, err := buffered.Peek(buffered.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			yield(nil, fmt.Errorf("%s: %w", name, err))
			return
		}
		lines := &lineReader{Scanner: bufio.NewScanner(buffered), name: name}
		lines.Buffer(nil, longestRecord)
		switch extension := strings.ToLower(filepath.Ext(strings.TrimSuffix(name, ".gz"))); {
		case extension == ".jsonl", extension == ".ndjson", jsonStart.Match(start):
			readJSONLines(lines, yield)
		case extension == ".conllu", conlluStart.Match(start):
			readCoNLLU(lines, yield)
		default:
			yield(readText(name, buffered))
		}
	}
}

const notUTF8 = "this is not UTF-8 text"

func readText(name string, file io.Reader) (*Article, error) {
	data, err := io.ReadAll(io.LimitReader(file, longestRecord+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(data) > longestRecord:
		return nil, fmt.Errorf("%s: an article may have at most %d MB; give several as JSON Lines", name, longestRecord>>20)
	case !utf8.Valid(data), slices.Contains(data, 0):
		return nil, fmt.Errorf("%s: %s", name, notUTF8)
	}
	return &Article{Line: 1, text: string(data)}, nil
}

type lineReader struct {
	*bufio.Scanner
	name   string
	number int
}

func (r *lineReader) next() bool {
	r.number++
	return r.Scan()
}

// line lacks the byte-order mark that files bring when they are joined.
func (r *lineReader) line() string { return strings.TrimSpace(strings.TrimPrefix(r.Text(), "\ufeff")) }

func (r *lineReader) fault(format string, args ...any) error {
	return &RecordError{r.name, r.number, fmt.Sprintf(format, args...)}
}

// failure says why the lines ended early, if they did.
func (r *lineReader) failure() error {
	switch err := r.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line is longer than the limit of %d MB", r.name, r.number, longestRecord>>20)
	case err != nil:
		return fmt.Errorf("%s: %w", r.name, err)
	}
	return nil
}

func readJSONLines(lines *lineReader, yield func(*Article, error) bool) {
	for lines.next() {
		if !yield(readRecord(lines)) {
			return
		}
	}
	if err := lines.failure(); err != nil {
		yield(nil, err)
	}
}

func readRecord(lines *lineReader) (*Article, error) {
	line := lines.line()
	if line == "" {
		return &Article{Line: lines.number}, nil
	}
	if !utf8.ValidString(line) {
		return nil, lines.fault(notUTF8)
	}
	var record struct{ Text, Headline any }
	err := json.Unmarshal([]byte(line), &record)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return nil, lines.fault("each line must be one JSON object: %v", err)
	}
	text, isText := record.Text.(string)
	if !isText {
		return nil, lines.fault(`the line is not an object with a "text" that is a string`)
	}
	reference, _ := record.Headline.(string)
	return &Article{Line: lines.number, Reference: reference, text: text}, nil
}

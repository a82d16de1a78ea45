package records

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
)

// NewStream is [NewReader] for input that may come a line at a time. It waits only for the first line that is not blank.
func NewStream(name string, file io.Reader) (*Reader, error) {
	buffered := bufio.NewReader(file)
	var start []byte
	for err := error(nil); err == nil && len(start) < buffered.Size() && !bytes.Contains(bytes.TrimLeft(start, " \t\r\n"), []byte("\n")); {
		if _, err = buffered.Peek(len(start) + 1); err != nil && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		start, _ = buffered.Peek(buffered.Buffered())
	}
	if bytes.IndexByte(start, 0) >= 0 {
		return nil, fmt.Errorf("%s: %s; save it as CSV or JSON in that encoding", name, NotUTF8)
	}
	r := newReader(name, buffered, start)
	if first := r.FirstLine(); strings.Contains(first, "\r") && !strings.HasPrefix(first, "[") {
		return nil, fmt.Errorf("%s: its lines end in a carriage return alone; save it with line feeds, as \"CSV UTF-8\" does", name)
	}
	return r, nil
}

// FirstLine gives the first line that is not blank, or as much of it as has been read.
func (r *Reader) FirstLine() string {
	line, _, _ := strings.Cut(strings.TrimSpace(r.start), "\n")
	return strings.TrimSpace(line)
}

// AsJSON is [Reader.IsJSON] for a file that is known to be JSON. It goes by the first line alone.
func (r *Reader) AsJSON() {
	first := r.FirstLine()
	inArray := strings.HasPrefix(first, "[")
	// An object may be laid out over lines. In JSON Lines, a first line that ends in a comma is only a bad record.
	if inArray || first == "{" || strings.HasSuffix(first, ",") && strings.EqualFold(filepath.Ext(r.Name), ".json") {
		r.array = newArrayReader(r.buffered, inArray)
	}
}

// A Table reads CSV that has a header, with commas, semicolons or tabs.
type Table struct {
	Header []string
	file   *Reader
	// limited keeps a quote that is never closed from taking in the whole file.
	limited io.LimitedReader
	rows    *csv.Reader
	// skipped counts the lines before the header that the CSV reader never saw.
	skipped int
	// held is a row that waits behind the empty lines before it, and heldLine is where it starts. end is the last line of
	// the last row given.
	held          []string
	heldLine, end int
}

// Columns splits the first line at the separator that gives the most columns, or that a spreadsheet's `sep=` names.
func (r *Reader) Columns() (names []string, separator rune) {
	first := r.FirstLine()
	if named, isHint := strings.CutPrefix(first, "sep="); isHint && len(named) == 1 {
		return nil, rune(named[0])
	}
	for _, candidate := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(first))
		reader.Comma, reader.LazyQuotes = candidate, true
		if fields, _ := reader.Read(); len(fields) > len(names) || separator == 0 {
			names, separator = fields, candidate
		}
	}
	return names, separator
}

// AsTable reads the header.
func (r *Reader) AsTable() (*Table, error) {
	names, separator := r.Columns()

	t := &Table{file: r, limited: io.LimitedReader{R: r.buffered, N: Longest}}
	if names == nil {
		_, _ = r.buffered.ReadString('\n') // Its error is met again below.
		t.skipped = 1
	}
	t.rows = csv.NewReader(&t.limited)
	// Most programs that write tabs quote nothing.
	t.rows.Comma, t.rows.TrimLeadingSpace, t.rows.LazyQuotes = separator, separator != '\t', separator == '\t'
	header, err := t.Next()
	t.Header = header
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return t, err
}

// Next gives a row with no spaces around its cells, and sets the file's Number. After an [*Error] the next row can be read. The last error is [io.EOF].
func (t *Table) Next() (row []string, err error) {
	if t.held == nil {
		if t.held, err = t.read(); err != nil {
			t.end = math.MaxInt - 1
			return nil, err
		}
		t.heldLine = t.file.Number
	}
	// With one column, an empty line is how an empty cell is saved.
	if len(t.Header) == 1 && t.end+1 < t.heldLine {
		t.end++
		t.file.Number = t.end
		return []string{""}, nil
	}
	row, t.held, t.file.Number = t.held, nil, t.heldLine
	t.end = t.heldLine + strings.Count(row[0], "\n")
	return row, nil
}

func (t *Table) read() ([]string, error) {
	t.limited.N = Longest
	row, err := t.rows.Read()
	for errors.Is(err, csv.ErrFieldCount) && len(row) == 1 && strings.TrimSpace(row[0]) == "" {
		row, err = t.rows.Read()
	}
	fault, isFault := errors.AsType[*csv.ParseError](err)
	switch {
	case t.limited.N == 0:
		return nil, fmt.Errorf("%s: the row after line %d is longer than the limit of %d MB; is a quote never closed?", t.file.Name, t.file.Number, Longest>>20)
	case err == nil:
		line, _ := t.rows.FieldPos(0)
		t.file.Number = t.skipped + line
		for i, cell := range row {
			row[i] = strings.Trim(cell, " ")
		}
		return row, nil
	case !isFault:
		return nil, err
	}
	switch t.file.Number = t.skipped + fault.StartLine; {
	case errors.Is(err, csv.ErrFieldCount):
		return nil, t.file.Fault("this row has %s, but the header has %d", display.Plural(len(row), "column"), len(t.Header))
	case fault.Line > fault.StartLine:
		return nil, t.file.Fault("a quote that opens here is not closed, and takes in all up to line %d", t.skipped+fault.Line)
	}
	return nil, t.file.Fault(`a cell that holds a " must be in quotes, with that one doubled`)
}

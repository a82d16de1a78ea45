package ngram

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"
)

const maxLineBytes = 1 << 20

// An arpaReader follows the sections of an ARPA file.
type arpaReader struct {
	name    string
	scanner *bufio.Scanner
	// line is the current line, trimmed. It is nil at the end of the file.
	line       []byte
	lineNumber int
	fields     [][]byte
	words      vocabulary
	warnings   []string
}

func readARPA(name string, input io.Reader) (*Model, error) {
	r := &arpaReader{name: name, scanner: bufio.NewScanner(input)}
	r.scanner.Buffer(make([]byte, 1<<16), maxLineBytes)
	counts, err := r.readCounts()
	if err != nil {
		return nil, err
	}
	lists := make([]*grams, len(counts))
	for n, count := range counts {
		if n == 0 {
			lists[n], err = r.readUnigrams(count)
		} else {
			lists[n], err = r.readGrams(n+1, count)
		}
		if err != nil {
			return nil, err
		}
	}
	if string(r.line) != `\end\` {
		return nil, r.errorf(`expected \end\, since the header counts nothing past %d-grams`, len(counts))
	}
	// A gzipped file is checked only at its very end.
	for r.line != nil {
		r.advance()
	}
	if r.scanner.Err() != nil {
		return nil, r.endError()
	}
	m := pack(&r.words, link(r.sort(lists)), exactBits)
	m.readingWarnings = r.warnings
	return m, nil
}

func (r *arpaReader) sort(lists []*grams) []*grams {
	sorted := make([]*grams, len(lists))
	var sorting sync.WaitGroup
	for n, list := range lists {
		sorting.Go(func() { sorted[n] = list.sorted(r.words.size) })
	}
	sorting.Wait()
	for n, list := range lists {
		if repeats := list.count() - sorted[n].count(); repeats > 0 {
			r.warnings = append(r.warnings, fmt.Sprintf(
				"%d of the %d-grams repeat another, perhaps in a different Unicode form or with another apostrophe; the likeliest is used",
				repeats, n+1))
		}
	}
	return sorted
}

// advance moves to the next line that is not blank.
func (r *arpaReader) advance() {
	for r.scanner.Scan() {
		r.lineNumber++
		// Other white space, such as a no-break space, can be a word.
		if r.line = bytes.Trim(r.scanner.Bytes(), " \t\r"); len(r.line) > 0 {
			return
		}
	}
	r.line = nil
}

var countLine = regexp.MustCompile(`^ngram\s+(\d+)\s*=\s*(\d+)$`)

func (r *arpaReader) readCounts() ([]int, error) {
	for r.advance(); string(bytes.TrimPrefix(r.line, []byte("\uFEFF"))) != `\data\`; r.advance() {
		if r.line == nil && r.scanner.Err() == nil {
			return nil, fmt.Errorf(`%s: this is not a language model: it has no \data\ line, as an ARPA file does`, r.name)
		} else if r.line == nil {
			return nil, r.endError()
		}
	}
	var counts []int
	for r.advance(); len(counts) == 0 || r.line != nil && r.line[0] != '\\'; r.advance() {
		match := countLine.FindSubmatch(r.line)
		if match == nil || string(match[1]) != strconv.Itoa(len(counts)+1) {
			return nil, r.errorf(`expected "ngram %d=COUNT"`, len(counts)+1)
		}
		count, err := strconv.Atoi(string(match[2]))
		if err != nil || count >= maxEntries {
			return nil, r.errorf("a model can hold at most %d n-grams of one length", maxEntries-1)
		}
		if counts = append(counts, count); len(counts) > maxOrder {
			return nil, r.errorf("the order of a model can be at most %d", maxOrder)
		}
	}
	return counts, nil
}

// readSection calls use for each row of a section, and stops at the line after them.
func (r *arpaReader) readSection(length, count int, use func(row) error) error {
	if title := fmt.Sprintf(`\%d-grams:`, length); string(r.line) != title {
		if count == 0 {
			return nil
		}
		return r.errorf("expected %s, since the header counts %d of them", title, count)
	}
	found := 0
	for r.advance(); r.line != nil && r.line[0] != '\\'; r.advance() {
		if found++; found > count {
			return r.errorf("there are more %d-grams than the %d that the header counts", length, count)
		}
		row, err := r.parseRow(length)
		if err == nil {
			err = use(row)
		}
		if err != nil {
			return r.errorf("%w", err)
		}
	}
	if found < count {
		return r.errorf("there are %d %d-grams, but the header counts %d", found, length, count)
	}
	return nil
}

// errorf blames the current line, unless the real fault is that the file stops there.
func (r *arpaReader) errorf(format string, arguments ...any) error {
	err := fmt.Errorf("%s:%d: %w", r.name, r.lineNumber, fmt.Errorf(format, arguments...))
	if string(r.line) != `\end\` {
		if r.advance(); r.line == nil {
			return r.endError()
		}
	}
	return err
}

// endError says why there are no more lines.
func (r *arpaReader) endError() error {
	switch err := r.scanner.Err(); {
	case err == nil:
		return fmt.Errorf(`%s:%d: the file is cut short: it stops before \end\`, r.name, r.lineNumber)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s:%d: the gzipped file is cut short", r.name, max(r.lineNumber, 1))
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: this is not an ARPA file: the line is longer than %d bytes", r.name, r.lineNumber+1, maxLineBytes)
	default:
		return fmt.Errorf("%s:%d: %w", r.name, max(r.lineNumber, 1), err)
	}
}

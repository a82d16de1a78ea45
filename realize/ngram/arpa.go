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

const (
	maxLineBytes = 1 << 20
	// blanks can pad a line. Other white space, such as a no-break space, can be a word.
	blanks = " \t\r"
)

// An arpaReader follows the sections of an ARPA file.
type arpaReader struct {
	name    string
	scanner *bufio.Scanner
	// line is the current line, trimmed. It is nil at the end of the file.
	line       []byte
	lineNumber int
	// manyRows makes the scanner give a run of rows in place of one line.
	manyRows bool
	words    vocabulary
	index    wordIndex
	warnings []string
}

func readARPA(name string, input io.Reader) (*Model, error) {
	r := &arpaReader{name: name, scanner: bufio.NewScanner(input)}
	r.scanner.Buffer(make([]byte, 1<<16), maxLineBytes)
	r.scanner.Split(r.split)
	counts, err := r.readCounts()
	if err != nil {
		return nil, err
	}
	lists := make([]*grams, len(counts))
	var sorting sync.WaitGroup
	for n, count := range counts {
		if n == 0 {
			lists[n], err = r.readUnigrams(count)
		} else {
			lists[n], err = r.readGrams(n+1, count)
		}
		if err != nil {
			return nil, err
		}
		counts[n] = lists[n].count()
		sorting.Go(func() { lists[n] = lists[n].sorted(r.words.size) })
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
	sorting.Wait()
	r.warnOfRepeats(counts, lists)
	m := pack(&r.words, link(lists), exactBits)
	m.readingWarnings = r.warnings
	return m, nil
}

func (r *arpaReader) warnOfRepeats(counts []int, distinct []*grams) {
	for n, count := range counts {
		if repeats := count - distinct[n].count(); repeats > 0 {
			r.warnings = append(r.warnings, fmt.Sprintf(
				"%d of the %d-grams repeat another, perhaps in a different Unicode form or with another apostrophe; the likeliest is used",
				repeats, n+1))
		}
	}
}

// advance moves to the next line that is not blank.
func (r *arpaReader) advance() {
	for r.scanner.Scan() {
		r.lineNumber++
		r.line = trim(r.scanner.Bytes())
		if len(r.line) > 0 {
			return
		}
	}
	r.line = nil
}

// trim drops the blanks around a line. Most lines have none.
func trim(line []byte) []byte {
	if len(line) > 0 && line[0] > ' ' && line[len(line)-1] > ' ' {
		return line
	}
	return bytes.Trim(line, blanks)
}

// atRow reports whether the current line is neither a title nor past the end.
func (r *arpaReader) atRow() bool { return r.line != nil && r.line[0] != '\\' }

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
	for r.advance(); len(counts) == 0 || r.atRow(); r.advance() {
		match := countLine.FindSubmatch(r.line)
		if match == nil || string(match[1]) != strconv.Itoa(len(counts)+1) {
			return nil, r.errorf(`expected "ngram %d=COUNT"`, len(counts)+1)
		}
		count, err := strconv.Atoi(string(match[2]))
		if err != nil || count >= maxEntries {
			return nil, r.errorf("a model can hold at most %d n-grams of one length", maxEntries-1)
		}
		counts = append(counts, count)
		if len(counts) > maxOrder {
			return nil, r.errorf("the order of a model can be at most %d", maxOrder)
		}
	}
	return counts, nil
}

// startSection moves past a section's title, which an empty section may lack.
func (r *arpaReader) startSection(length, count int) (present bool, err error) {
	title := fmt.Sprintf(`\%d-grams:`, length)
	if string(r.line) == title {
		r.advance()
		return true, nil
	}
	if count > 0 {
		err = r.errorf("expected %s, since the header counts %d of them", title, count)
	}
	return false, err
}

func (r *arpaReader) endSection(length, found, count int) error {
	if found < count {
		return r.errorf("there are %d %d-grams, but the header counts %d", found, length, count)
	}
	return nil
}

func tooManyError(length, count int) error {
	return fmt.Errorf("there are more %d-grams than the %d that the header counts", length, count)
}

// errorf reports an error at the current line, or reports a truncated file if that line is the last.
func (r *arpaReader) errorf(format string, arguments ...any) error {
	err := fmt.Errorf("%s:%d: %w", r.name, r.lineNumber, fmt.Errorf(format, arguments...))
	if string(r.line) != `\end\` {
		r.advance()
		if r.line == nil {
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

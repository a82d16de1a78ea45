package prose

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	longestLine = 64 << 20
	// usualBatch is how much of a long paragraph is gathered before it is split.
	usualBatch = 64 << 10
)

// ReadSentences streams the sentences of UTF-8 text to yield, until that returns false. Each line is one,
// unless the text is running prose, which is split as by [Sentences]. The name is for errors.
func ReadSentences(name string, text io.Reader, running bool, yield func(string) bool) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, usualBatch), longestLine)
	lines.Split(scanLines)
	var pending paragraph
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.ReplaceAll(lines.Text(), "\ufeff", "")
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return fmt.Errorf("%s:%d: the file is not UTF-8 text", name, number)
		}
		line = strings.TrimSpace(line)
		if running && !pending.add(line, yield) || !running && line != "" && !yield(line) {
			return nil
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line is longer than the limit of %d MB", name, number, longestLine>>20)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	pending.add("", yield)
	return nil
}

// scanLines is [bufio.ScanLines], but a carriage return by itself ends a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, line, err = bufio.ScanLines(data, atEOF)
	searched := line
	if advance == 0 && len(data) > 0 {
		// A line feed may yet follow the last byte.
		searched = data[:len(data)-1]
	}
	if end := bytes.IndexByte(searched, '\r'); end >= 0 {
		return end + 1, data[:end], nil
	}
	return advance, line, err
}

// A paragraph gathers lines until their sentences can be told. Some texts have no blank line at all.
type paragraph struct {
	text []byte
	// carried is the length of the sentence that the last batch left open.
	carried int
}

func (p *paragraph) add(line string, yield func(string) bool) bool {
	p.text = append(append(p.text, line...), '\n')
	if line != "" && len(p.text) < usualBatch+2*p.carried {
		return true
	}
	found := slices.Collect(Sentences(string(p.text)))
	p.text = p.text[:0]
	if last := len(found) - 1; line != "" {
		p.text, found = append(append(p.text, found[last]...), '\n'), found[:last]
	}
	p.carried = len(p.text)
	for _, sentence := range found {
		if !yield(sentence) {
			return false
		}
	}
	return true
}

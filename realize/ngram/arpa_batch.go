package ngram

import (
	"bufio"
	"bytes"
	"fmt"
	"runtime"
)

// A batch is a run of lines from one section of an ARPA file, which is parsed beside other batches.
type batch struct {
	// text starts and ends with a row.
	text      []byte
	firstLine int
	endsFile  bool
	// The fields below are set before a value is sent on parsed.
	parsed chan struct{}
	rows   *grams
	err    error
}

// readGrams reads a section past the unigrams. Batches are collected in order, so that the first of several bad
// lines is the one reported.
func (r *arpaReader) readGrams(length, count int) (*grams, error) {
	list := newGrams(length, 0)
	if present, err := r.startSection(length, count); !present {
		return list, err
	}
	var running []*batch
	for r.atRow() || len(running) > 0 {
		var b *batch
		if len(running) < 4*runtime.GOMAXPROCS(0) && r.atRow() {
			b = &batch{parsed: make(chan struct{}, 1), rows: newGrams(length, 0)}
		} else {
			b, running = running[0], running[1:]
			if err := r.collect(b, list, count); err != nil {
				return nil, err
			}
		}
		if r.atRow() {
			r.fill(b)
			running = append(running, b)
			go func() {
				_, _, b.err = b.parse(&r.index, count, count)
				b.parsed <- struct{}{}
			}()
		}
	}
	return list, r.endSection(length, list.count(), count)
}

// fill gives a batch the current row and those that have been read after it, and moves past them.
func (r *arpaReader) fill(b *batch) {
	b.text, b.firstLine = append(append(b.text[:0], r.line...), '\n'), r.lineNumber
	r.manyRows = true
	if r.scanner.Scan() {
		b.text = append(b.text, r.scanner.Bytes()...)
		r.lineNumber += bytes.Count(r.scanner.Bytes(), []byte{'\n'})
	}
	r.manyRows = false
	r.advance()
	b.text, b.endsFile = bytes.TrimRight(b.text, blanks+"\n"), r.line == nil
}

// split gives a line or else, for a batch, all the whole lines before the next title.
func (r *arpaReader) split(data []byte, atEOF bool) (int, []byte, error) {
	if !r.manyRows {
		return bufio.ScanLines(data, atEOF)
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	for rest := data; ; {
		backslash := bytes.IndexByte(rest, '\\')
		if backslash < 0 {
			return len(data), data, nil
		}
		start := bytes.LastIndexByte(rest[:backslash], '\n') + 1
		if len(bytes.TrimLeft(rest[start:backslash], blanks)) == 0 {
			end := len(data) - len(rest) + start
			return end, data[:end], nil
		}
		_, rest, _ = bytes.Cut(rest[backslash:], []byte{'\n'})
	}
}

func (r *arpaReader) collect(b *batch, list *grams, count int) error {
	<-b.parsed
	held := list.count()
	if b.err != nil || b.rows.count() > count-held {
		// The batch was parsed without knowing how many rows came before it. Parse it again to find the line at
		// fault.
		line, last, err := b.parse(&r.index, count-held, count)
		if last && b.endsFile {
			return r.endError()
		}
		return fmt.Errorf("%s:%d: %w", r.name, line, err)
	}
	if held+b.rows.count() > cap(list.probabilities) {
		// A damaged header may claim billions of rows, so reserve at most 64 times those read so far.
		list.reserve(min(count-held, 64*(held+b.rows.count())))
	}
	list.addAll(b.rows)
	return nil
}

// parse reads at most room of a section's count rows. With an error it gives the line's number, and
// whether it is the batch's last.
func (b *batch) parse(words *wordIndex, room, count int) (line int, last bool, err error) {
	rows := b.rows
	rows.clear()
	ids, fields := make([]uint32, rows.length), make([][]byte, 0, rows.length+2)
	for line, rest := b.firstLine, b.text; len(rest) > 0; line++ {
		var text []byte
		text, rest = cutLine(rest)
		if len(text) == 0 {
			continue
		}
		if rows.count() == room {
			return line, len(rest) == 0, tooManyError(rows.length, count)
		}
		row, err := parseRow(appendFields(fields, text), rows.length)
		if err != nil {
			return line, len(rest) == 0, err
		}
		for i, word := range row.words {
			ids[i] = words.find(word)
			if ids[i] == none {
				return line, len(rest) == 0, fmt.Errorf("the word %.40q is not among the 1-grams", word)
			}
		}
		rows.add(ids, row.probability, row.backoff)
	}
	return 0, false, nil
}

func cutLine(text []byte) (trimmed, rest []byte) {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		text, rest = text[:end], text[end+1:]
	}
	return trim(text), rest
}

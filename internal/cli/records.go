package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"

	"github.com/widl-lang/widl/internal/text/records"
)

// A record is a value of an input file, or the fault that stands in its place.
type record[T any] struct {
	value T
	err   error
}

func inputName(path string) string {
	if path == "-" {
		return stdinName
	}
	return path
}

// readRecords streams a file, which may be gzipped, or standard input.
func readRecords[T any](s *session, path string, read func(*records.Reader) iter.Seq2[T, error]) iter.Seq[record[T]] {
	return func(yield func(record[T]) bool) {
		raw := s.stdin
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				yield(record[T]{err: err})
				return
			}
			defer file.Close()
			raw = file
		}
		text, kind, err := openContent(raw)
		if kind == modelContent {
			err = fmt.Errorf("it is %s, not a text", kind)
		}
		if fault, ok := errors.AsType[*fs.PathError](err); ok {
			err = fault.Err
		}
		if err != nil {
			yield(record[T]{err: fmt.Errorf("%s: %w", inputName(path), err)})
			return
		}
		reader, err := records.NewReader(inputName(path), text)
		if err != nil {
			yield(record[T]{err: err})
			return
		}
		for value, err := range read(reader) {
			if !yield(record[T]{value, err}) {
				return
			}
		}
	}
}

package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// An arrayReader streams the elements of a JSON array, or JSON values that follow one another.
type arrayReader struct {
	decoder *json.Decoder
	// unseen holds what the decoder has read, from the end of the last element on.
	unseen   bytes.Buffer
	consumed int64
	limited  io.LimitedReader
	inArray  bool

	element json.RawMessage
	// line is where the element starts, and endLine where it ends.
	line, endLine int
	err           error
}

func newArrayReader(input io.Reader, inArray bool) *arrayReader {
	a := &arrayReader{limited: io.LimitedReader{R: input, N: Longest}, inArray: inArray, endLine: 1}
	a.decoder = json.NewDecoder(io.TeeReader(&a.limited, &a.unseen))
	if inArray {
		_, a.err = a.decoder.Token()
	}
	return a
}

func (a *arrayReader) next() bool {
	a.line, a.limited.N = a.endLine, Longest
	if a.err != nil {
		return false
	}
	if !a.decoder.More() {
		a.err = a.finish()
		return false
	}
	if err := a.decoder.Decode(&a.element); a.limited.N == 0 {
		a.err = fmt.Errorf("a record is longer than the limit of %d MB", Longest>>20)
	} else if err != nil {
		a.err = fmt.Errorf("the JSON is not valid from here on: %w", err)
	}
	if a.err != nil {
		return false
	}
	read := a.unseen.Next(int(a.decoder.InputOffset() - a.consumed))
	a.consumed, a.endLine = a.decoder.InputOffset(), a.endLine+bytes.Count(read, []byte("\n"))
	a.line = a.endLine - bytes.Count(a.element, []byte("\n"))
	return true
}

func (a *arrayReader) finish() error {
	if a.inArray {
		if _, err := a.decoder.Token(); err != nil {
			return errors.New("the JSON array is never closed")
		}
	}
	if _, err := a.decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows the end of the JSON")
	}
	return nil
}

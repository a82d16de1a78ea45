// Package unzip reads a stream the same whether it is gzipped or not.
package unzip

import (
	"bufio"
	"io"

	// With the standard library's, unzipping would be the slowest step of loading a model by far.
	"github.com/klauspost/compress/gzip"
)

// Magic starts every gzipped file.
const Magic = "\x1f\x8b"

// IfZipped gives the input unzipped, or else the input itself.
func IfZipped(input *bufio.Reader) (io.Reader, error) {
	// A read error is met again by whatever reads on.
	if start, _ := input.Peek(len(Magic)); string(start) == Magic {
		return gzip.NewReader(input)
	}
	return input, nil
}

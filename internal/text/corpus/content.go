package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/widl-lang/widl/internal/system/magic"
	"github.com/widl-lang/widl/internal/system/unzip"
)

// A Kind is what the start of a file shows it to be, in words that can follow "it is".
type Kind string

// The kinds of content.
const (
	Text  Kind = "text"
	Model Kind = "a language model"
	Other Kind = "not UTF-8 text"
)

const sniffedBytes = 16 << 10

var arpaHeader = regexp.MustCompile(`(?m)^\s*\\data\\\s+ngram\s+1\s*=`)

// openContent undoes gzip and byte-order marks, and tells what lies behind them.
func openContent(raw io.Reader) (io.Reader, Kind, error) {
	plain, err := unzip.IfZipped(bufio.NewReader(raw))
	if err != nil {
		return nil, "", err
	}
	content := bufio.NewReaderSize(transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), sniffedBytes)
	start, err := content.Peek(sniffedBytes)
	if err == nil {
		// The last character may be cut short.
		start = bytes.TrimRightFunc(start, func(r rune) bool { return r == utf8.RuneError })
	} else if !errors.Is(err, io.EOF) {
		return nil, "", err
	}
	switch {
	case bytes.HasPrefix(start, []byte(magic.NGram)), bytes.HasPrefix(start, []byte(magic.Coherence)), arpaHeader.Match(start):
		return content, Model, nil
	case !utf8.Valid(start), bytes.IndexByte(start, 0) >= 0:
		return content, Other, nil
	}
	return content, Text, nil
}

// KindOfFile reads the start of a file.
func KindOfFile(path string) (Kind, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, kind, err := openContent(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return kind, nil
}

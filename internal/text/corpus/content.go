package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/widl-lang/widl/internal/system/magic"
	"github.com/widl-lang/widl/internal/system/unzip"
	"github.com/widl-lang/widl/internal/text/records"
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

// decoded undoes gzip and byte-order marks.
func decoded(raw io.Reader) (io.Reader, error) {
	plain, err := unzip.IfZipped(bufio.NewReader(raw))
	return transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), err
}

// openContent also tells what kind of content it is.
func openContent(raw io.Reader) (io.Reader, Kind, error) {
	plain, err := decoded(raw)
	if err != nil {
		return nil, "", err
	}
	content := bufio.NewReaderSize(plain, sniffedBytes)
	start, err := content.Peek(sniffedBytes)
	if err == nil {
		// The last character may be cut short.
		start = bytes.TrimRightFunc(start, func(r rune) bool { return r == utf8.RuneError })
	} else if !errors.Is(err, io.EOF) {
		return nil, "", err
	}
	switch {
	case bytes.HasPrefix(start, []byte(magic.NGram)), bytes.HasPrefix(start, []byte(magic.Coherence)), bytes.HasPrefix(start, []byte(magic.Syntax)),
		bytes.HasPrefix(start, []byte(magic.Tree)), arpaHeader.Match(start):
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

// StdinName stands for standard input in messages.
const StdinName = "<stdin>"

// Name gives the name for messages of a path or "-".
func Name(path string) string {
	if path == "-" {
		return StdinName
	}
	return path
}

// A Source is what reading needs of a command.
type Source struct {
	Stdin      io.Reader
	Note, Warn func(format string, args ...any)
	// Resolve gives the path that all names of a file share.
	Resolve func(path string) (string, error)
}

func (s Source) openRaw(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(s.Stdin), nil
	}
	return os.Open(path)
}

// Stream opens records that may come a line at a time, and so reads no further ahead than it must.
func (s Source) Stream(path string, meter io.Writer) (file *records.Reader, closer io.Closer, err error) {
	raw, err := s.openRaw(path)
	if err != nil {
		return nil, nil, err
	}
	text, err := decoded(io.TeeReader(raw, meter))
	if err != nil {
		err = fmt.Errorf("%s: %w", Name(path), err)
	} else if file, err = records.NewStream(Name(path), text); err == nil {
		return file, raw, nil
	}
	return nil, nil, errors.Join(err, raw.Close())
}

// openText refuses a model. The meter is written the bytes of the file as they are read.
func (s Source) openText(path string, meter io.Writer) (text io.Reader, raw io.ReadCloser, err error) {
	if raw, err = s.openRaw(path); err != nil {
		return nil, nil, err
	}
	text, kind, err := openContent(io.TeeReader(raw, meter))
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	}
	switch {
	case err != nil:
		err = fmt.Errorf("%s: %w", Name(path), err)
	case kind == Model:
		err = fmt.Errorf("%s is %s, not a text", Name(path), kind)
	default:
		return text, raw, nil
	}
	return nil, nil, errors.Join(err, raw.Close())
}

// ReadAll gives the whole text of a file or "-", of at most [records.Longest] bytes. Its lines end in LF.
func (s Source) ReadAll(path string) (string, error) {
	text, closer, err := s.openText(path, io.Discard)
	if err != nil {
		return "", err
	}
	defer closer.Close()
	data, err := io.ReadAll(io.LimitReader(text, records.Longest+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", Name(path), err)
	case len(data) > records.Longest:
		return "", fmt.Errorf("%s may have at most %d MB", Name(path), records.Longest>>20)
	case !utf8.Valid(data), bytes.IndexByte(data, 0) >= 0:
		return "", fmt.Errorf("%s: %s", Name(path), records.NotUTF8)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// ReadRecords gives the one thing that a function reads from a file or "-".
func ReadRecords[T any](s Source, path string, read func(*records.Reader) (T, error)) (whole T, err error) {
	text, closer, err := s.openText(path, io.Discard)
	if err != nil {
		return whole, err
	}
	defer closer.Close()
	reader, err := records.NewReader(Name(path), text)
	if err != nil {
		return whole, err
	}
	return read(reader)
}

// Records streams what a function reads from a file or "-".
func Records[T any](s Source, path string, read func(*records.Reader) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		none, err := ReadRecords(s, path, func(reader *records.Reader) (none T, _ error) {
			read(reader)(yield)
			return none, nil
		})
		if err != nil {
			yield(none, err)
		}
	}
}

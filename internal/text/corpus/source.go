package corpus

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/widl-lang/widl/internal/text/records"
)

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

// openText refuses a model. The meter is written the bytes of the file as they are read.
func (s Source) openText(path string, meter io.Writer) (text io.Reader, raw io.ReadCloser, err error) {
	if raw = io.NopCloser(s.Stdin); path != "-" {
		if raw, err = os.Open(path); err != nil {
			return nil, nil, err
		}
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

// Records streams what a function reads from a file or "-".
func Records[T any](s Source, path string, read func(*records.Reader) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var reader *records.Reader
		text, closer, err := s.openText(path, io.Discard)
		if err == nil {
			defer closer.Close()
			reader, err = records.NewReader(Name(path), text)
		}
		if err != nil {
			yield(*new(T), err)
			return
		}
		read(reader)(yield)
	}
}

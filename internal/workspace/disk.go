package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/widl-lang/widl/parser"
)

var (
	errTooLarge   = fmt.Errorf("it is larger than the limit of %d MB", parser.MaxFileSize>>20)
	errFolder     = errors.New("it is a folder, not a file")
	errNotRegular = errors.New("it is not a regular file")
	errNoFolder   = errors.New("a file must be saved before it can import others")
)

// statSource refuses what cannot be source text before it is opened: opening a pipe could block for good.
func statSource(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		err = errFolder
	case !info.Mode().IsRegular():
		err = errNotRegular
	case info.Size() > parser.MaxFileSize:
		err = errTooLarge
	default:
		return info, nil
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: err}
}

func sameVersion(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

// ReadFile is [Read] for a path, which may be a pipe.
func ReadFile(path string) (string, error) {
	source, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	return Read(path, source)
}

// Read reads source text to its end, and stops with an error once it passes the size limit.
func Read(name string, source io.Reader) (string, error) {
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(source, parser.MaxFileSize+1))
	if err != nil {
		return "", err
	}
	if size > parser.MaxFileSize {
		return "", &fs.PathError{Op: "read", Path: name, Err: errTooLarge}
	}
	return text.String(), nil
}

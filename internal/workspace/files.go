package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/parser"
)

// Host is the machine's own file system. Unlike other file systems it takes paths as the machine spells them,
// since no [fs.ValidPath] can name another drive, or a file whose name is not UTF-8.
var Host fs.FS = host{}

type host struct{}

func (host) Open(path string) (fs.File, error)          { return os.Open(path) }
func (host) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (host) Lstat(path string) (fs.FileInfo, error)     { return os.Lstat(path) }
func (host) ReadLink(path string) (string, error)       { return os.Readlink(path) }
func (host) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// Root is the absolute path at which a workspace sees any file system other than [Host].
var Root, _ = filepath.Abs(string(filepath.Separator))

// mounted is a file system that takes paths under [Root].
type mounted struct{ files fs.FS }

func (m mounted) Open(path string) (fs.File, error) {
	name, inside := Within(Root, path)
	if !inside {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return m.files.Open(cmp.Or(name, "."))
}

// Resolve gives the absolute path, free of links, that all names of a file share. Only [Host] has links.
func (w *Workspace) Resolve(path string) (string, error) {
	if w.disk != Host {
		return path, nil
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	// The working folder may be known by a link, through which ".." would lead elsewhere.
	folder, err := os.Getwd()
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	return filepath.Join(folder, path), err
}

// statSource refuses what cannot be source text before it is opened: opening a pipe could block for good.
func statSource(disk fs.FS, path string) (fs.FileInfo, error) {
	info, err := fs.Stat(disk, path)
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

// ReadFile is [Read] for a path, which may be a pipe.
func ReadFile(disk fs.FS, path string) (string, error) {
	source, err := disk.Open(path)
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

var (
	errTooLarge   = fmt.Errorf("it is larger than the limit of %d MB", parser.MaxFileSize>>20)
	errFolder     = errors.New("it is a folder, not a file")
	errNotRegular = errors.New("it is not a regular file")
	errNoFolder   = errors.New("a file must be saved before it can import others")
)

// Package rewrite changes a user's files safely, and shows what a change would be.
package rewrite

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

var (
	errChanged    = errors.New("the file changed after it was read, so it was left alone")
	errReadOnly   = errors.New("the file is read-only, so it was left alone")
	errNotRegular = errors.New("this is not an ordinary file, so it was left alone")
)

// File replaces a file that holds before with one that holds after, so that a reader sees all of one or
// all of the other. It keeps the file's permissions and the symlinks that lead to it. An error is an
// [*fs.PathError] for the path as given, and means that the file is untouched.
func File(path, before, after string) error {
	return pathError("rewrite", path, replace(path, before, after))
}

// Atomically creates or replaces a file with what write writes, with the same care as [File]. An error of
// write's own is returned as it is.
func Atomically(path string, write func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case err != nil:
	case !info.Mode().IsRegular():
		err = errNotRegular
	case info.Mode().Perm()&0o200 == 0:
		err = errReadOnly
	}
	if err != nil {
		return pathError("write", path, err)
	}
	var ownErr error
	err = throughDraft(target, info, func(draft *os.File) error {
		buffered := bufio.NewWriterSize(draft, 1<<16)
		ownErr = write(buffered)
		// The writer keeps its first error, which is the cause of any that write gave.
		if err := buffered.Flush(); err != nil {
			ownErr = nil
			return err
		}
		return ownErr
	}, func() error { return nil })
	return cmp.Or(ownErr, pathError("write", path, err))
}

func pathError(op, path string, err error) error {
	if err == nil {
		return nil
	}
	// The name of the temporary file means nothing to the user.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: op, Path: path, Err: err}
}

func replace(path, before, after string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errNotRegular
	case before == after:
		return stillHolds(target, before)
	case info.Mode().Perm()&0o200 == 0:
		return errReadOnly
	}
	return throughDraft(target, info, func(draft *os.File) error {
		_, err := draft.WriteString(after)
		return err
	}, func() error { return stillHolds(target, before) })
}

// throughDraft writes a file beside target, and renames it into place if lastCheck allows. If target is
// new, like is nil.
func throughDraft(target string, like fs.FileInfo, write func(*os.File) error, lastCheck func() error) error {
	// A new file gets what the umask allows. Any other stays private until it has its permissions.
	mode := fs.FileMode(0o600)
	if like == nil {
		mode = 0o666
	}
	draft, err := createDraft(filepath.Dir(target), mode)
	if err != nil {
		return err
	}
	defer forgetDraft(draft)
	err = fill(draft, write, like)
	// Checking last leaves another writer the least time.
	if err == nil {
		err = lastCheck()
	}
	if err == nil {
		// Windows refuses while another program reads the target, so this tries for a moment.
		err = robustio.Rename(draft.Name(), target)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

func fill(draft *os.File, write func(*os.File) error, like fs.FileInfo) (err error) {
	defer func() {
		if closeErr := draft.Close(); err == nil {
			err = closeErr
		}
	}()
	if err := write(draft); err != nil {
		return err
	}
	if like != nil {
		keepOwner(draft, like)
		if err := draft.Chmod(like.Mode()); err != nil {
			return err
		}
	}
	return draft.Sync()
}

func stillHolds(path, text string) error {
	now, err := os.ReadFile(path)
	if err == nil && string(now) != text {
		return errChanged
	}
	return err
}

// Text is [Atomically] for a text.
func Text(path, text string) error {
	return Atomically(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// CheckWritable gives the error that [Atomically] would, and changes nothing.
func CheckWritable(path string) error {
	errTrial := errors.New("only a trial")
	if err := Atomically(path, func(io.Writer) error { return errTrial }); !errors.Is(err, errTrial) {
		return err
	}
	return nil
}

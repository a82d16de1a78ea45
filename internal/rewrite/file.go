// Package rewrite changes a user's files safely, and shows what a change would be.
package rewrite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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
	err := replace(path, before, after)
	if err == nil {
		return nil
	}
	// The name of the temporary file means nothing to the user.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "rewrite", Path: path, Err: err}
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
	draft, err := os.CreateTemp(filepath.Dir(target), ".widl-*.tmp")
	if err != nil {
		return err
	}
	err = fill(draft, after, info)
	// Checking last leaves another writer the least time.
	if err == nil {
		err = stillHolds(target, before)
	}
	if err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

func fill(draft *os.File, text string, like fs.FileInfo) (err error) {
	defer func() {
		if closeErr := draft.Close(); err == nil {
			err = closeErr
		}
	}()
	if _, err := draft.WriteString(text); err != nil {
		return err
	}
	keepOwner(draft, like)
	if err := draft.Chmod(like.Mode()); err != nil {
		return err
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

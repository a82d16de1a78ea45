package cli

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/workspace/config"
)

// absolute gives the workspace's name for a path that the user typed.
func (s *session) absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	folder, err := s.folder()
	return filepath.Join(folder, path), err
}

// relative gives the user's name for a path of the workspace: from the working folder, if that is shorter.
func (s *session) relative(path string) string {
	if folder, err := s.folder(); err == nil {
		if short, err := filepath.Rel(folder, path); err == nil && len(short) < len(path) {
			return short
		}
	}
	return path
}

// describe words an error with the user's names for files, and without the names of system calls.
func (s *session) describe(err error) string {
	message := err.Error()
	if fault, ok := errors.AsType[*config.Error](err); ok {
		return strings.Replace(message, fault.Path, s.relative(fault.Path), 1)
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return strings.Replace(message, fault.Error(), s.relative(fault.Path)+": "+fault.Err.Error(), 1)
	}
	return message
}

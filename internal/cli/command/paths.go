package command

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/workspace/config"
)

// Absolute gives the workspace's name for a path that the user typed.
func (s *Session) Absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	folder, err := s.Folder()
	return filepath.Join(folder, path), err
}

// Relative gives the user's name for a path of the workspace: from the working folder, if that is shorter.
func (s *Session) Relative(path string) string {
	if folder, err := s.Folder(); err == nil {
		if short, err := filepath.Rel(folder, path); err == nil && len(short) < len(path) {
			return short
		}
	}
	return path
}

// Describe words an error with the user's names for files, and without the names of system calls.
func (s *Session) Describe(err error) string {
	message := err.Error()
	if fault, ok := errors.AsType[*config.Error](err); ok {
		return strings.Replace(message, fault.Path, s.Relative(fault.Path), 1)
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return strings.Replace(message, fault.Error(), s.Relative(fault.Path)+": "+fault.Err.Error(), 1)
	}
	return message
}

// Anchored gives settings whose models' paths hold from anywhere.
func (s *Session) Anchored(settings *config.Config) *config.Config {
	anchored := *settings
	anchored.Models = nil
	for _, model := range settings.Models {
		if path, err := s.Absolute(model.Path); err == nil && model.Path != config.Builtin {
			model.Path = path
		}
		anchored.Models = append(anchored.Models, model)
	}
	return &anchored
}

package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ModelFault words the failure to load a model. If the settings' file names that model, the result is an
// [*Error] at its path.
func (c *Config) ModelFault(path string, cause error) error {
	file := cmp.Or(c.source, &source{})
	index := slices.IndexFunc(file.models, func(model Model) bool { return model.Path == path })
	if index < 0 || errors.Is(cause, context.Canceled) || errors.Is(cause, context.DeadlineExceeded) {
		return fmt.Errorf("cannot load the model: %w", cause)
	}
	written := file.stated["models"].([]any)[index].(map[string]any)["path"].(string)
	message := "cannot load the model: " + strings.Replace(cause.Error(), path, written, 1)
	if errors.Is(cause, fs.ErrNotExist) {
		message = fmt.Sprintf("there is no model at %q", written)
		if filepath.IsLocal(written) && !strings.HasPrefix(written, "~") {
			message += "; its path counts from this file's folder"
		}
	} else if fault, ok := errors.AsType[*fs.PathError](cause); ok {
		message = fmt.Sprintf("cannot load the model: %s: %v", written, fault.Err)
	}
	line, column := locate(file.document, key{"models", index, "path"})
	return &Error{c.Path, line, column, message}
}

// ExpandHome puts the user's home folder in place of a leading "~/".
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return filepath.Join(home, path[len("~/"):])
	}
	return path
}

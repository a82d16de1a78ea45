// Package config reads widl.toml, and checks the values that its keys share with the command line's flags.
// Start at [Config.schema], which lists the keys.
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
	"time"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/system/hub"
	"github.com/widl-lang/widl/realize"
)

const (
	// FileName is the file that governs the .widl files in its folder and below.
	FileName = "widl.toml"
	// OwnSuffix follows the whole name of a .widl file to name settings that govern it alone.
	OwnSuffix = ".toml"
	// Builtin stands for the embedded English trigram wherever a model's path is expected.
	Builtin = "builtin"
	// BuiltinSyntax stands for the embedded syntax model.
	BuiltinSyntax = "builtin-syntax"
)

// IsEmbedded reports whether a model's path names one within the program.
func IsEmbedded(path string) bool { return path == Builtin || path == BuiltinSyntax }

// IsOnHub reports whether a model's path is hf:OWNER/NAME.
func IsOnHub(path string) bool { return strings.HasPrefix(path, hub.Prefix) }

// IsNamed reports whether a model's path names no file, and so holds from any folder.
func IsNamed(path string) bool { return IsEmbedded(path) || IsOnHub(path) }

// A Config holds the settings of a file. One that came from a workspace is shared and must not be modified.
type Config struct {
	// Path is the file that the settings came from; empty for the defaults.
	Path   string
	Models []Model
	// Language decides plural categories, capitals and spacing.
	Language language.Tag
	// Context is what a neural model reads before each text.
	Context string
	// Options lacks only the models, which a workspace loads.
	Options realize.Options
	// DocumentWeight is that of the model which `widl headline` trains on each article; nil if none is given.
	DocumentWeight *float64
	// Exclude holds valid doublestar patterns, with slashes, that count from the folder of Path.
	Exclude []string
	Lint    Lint

	// source is nil for the defaults.
	source *source
}

// A source is a file of settings, as written and as decoded.
type source struct {
	document []byte
	stated   map[string]any
	// models are those that the file lists, whatever replaces them later.
	models []Model
}

// A Model is a language model that is yet to be loaded.
type Model struct {
	// Path is the name of an embedded model or of one on the hub, or the path of a file or folder.
	Path   string
	Weight float64
}

// Default gives the settings that hold where there is no widl.toml.
func Default() *Config {
	return &Config{
		Models:   []Model{{Path: Builtin, Weight: 1}},
		Language: language.English,
		Options:  realize.Options{K: 5, Algorithm: realize.Auto, Timeout: 2 * time.Second, Memory: realize.DefaultMemory},
	}
}

// Over gives a copy of other defaults, with the keys that the file states in place of theirs.
func (c *Config) Over(defaults *Config) *Config {
	merged := *defaults
	if merged.Path, merged.source = c.Path, c.source; c.source != nil {
		_ = merged.schema()(nil, c.source.stated) // Parse has checked them.
	}
	return &merged
}

// An Error is a fault at a place in a widl.toml. Lines and columns count from 1.
type Error struct {
	Path         string
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Column, e.Message)
}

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

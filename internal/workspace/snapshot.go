package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/config"
	"github.com/widl-lang/widl/parser"
)

// A Snapshot is a view of a workspace that later edits leave alone. It is safe for concurrent use.
//
// Its methods take a clean absolute path, or any other string that has an overlay.
type Snapshot struct {
	workspace *Workspace
	overlays  map[string]*overlay
	// draft is one more overlay, for a file being fixed, which spares a copy of the map at each step.
	draft     *overlay
	draftPath string
}

// Check checks a file and all that it imports. It fails only if the file itself cannot be read.
func (s *Snapshot) Check(path string) (*analysis.File, error) {
	return s.workspace.checker.Check(path, s.Parse)
}

// Config gives a file's own settings, or those of the nearest widl.toml above it, or else the defaults. The
// pointer stays the same as long as the settings' text does.
func (s *Snapshot) Config(path string) (*config.Config, error) {
	if !filepath.IsAbs(path) {
		return s.workspace.defaults, nil
	}
	if filepath.Ext(path) == ".widl" {
		// A name that is too long for the suffix has no settings either.
		if settings, err := s.ConfigAt(path + config.OwnSuffix); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENAMETOOLONG) {
			return settings, err
		}
	}
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		if settings, err := s.ConfigAt(filepath.Join(parent, config.FileName)); !errors.Is(err, fs.ErrNotExist) {
			return settings, err
		}
	}
	return s.workspace.defaults, nil
}

// ConfigAt gives the settings in a given file. A fault in its text is a [*config.Error].
func (s *Snapshot) ConfigAt(path string) (*config.Config, error) {
	text, err := s.Text(path)
	if err != nil {
		return nil, err
	}
	return s.workspace.fileAt(path).configure(text, s.workspace.distrusted)
}

// Parse gives a file's tree, and reads none of its imports.
func (s *Snapshot) Parse(path string) (*parser.File, error) {
	o := s.overlays[path]
	if s.draft != nil && path == s.draftPath {
		o = s.draft
	}
	if o != nil {
		o.once.Do(func() { o.syntax = s.workspace.fileAt(path).parse(o.text) })
		return o.syntax, nil
	}
	text, err := s.Text(path)
	if err != nil {
		return nil, err
	}
	return s.workspace.fileAt(path).parse(text), nil
}

// Text gives a file's text, unsaved or on disk.
func (s *Snapshot) Text(path string) (string, error) {
	if o := s.overlays[path]; o != nil {
		return o.text, nil
	}
	if !filepath.IsAbs(path) {
		return "", &fs.PathError{Op: "open", Path: path, Err: errNoFolder}
	}
	// A path gets no entry until it is known to exist, since typing an import names many that do not.
	info, err := statSource(path)
	if err != nil {
		return "", err
	}
	return s.workspace.fileAt(path).read(info)
}

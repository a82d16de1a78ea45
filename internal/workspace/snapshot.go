package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"sync"
	"syscall"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A Snapshot is a view of a workspace that later edits leave alone. It is safe for concurrent use.
//
// Its methods take a clean absolute path, or any other string that has an overlay.
type Snapshot struct {
	workspace *Workspace
	overlays  map[string]*overlay
	buffers   map[string]string
	checker   *analysis.Checker
	// trees is set in a scratch view, and maps the paths of files on disk to their syntax.
	trees *sync.Map
	// batch is set in a frozen view.
	batch func(path string) (*analysis.File, error)
	// draft is one more overlay, for a file being fixed, which spares a copy of the map at each step.
	draft     *overlay
	draftPath string
}

// Scratch gives a view that keeps its trees to itself, so that they are freed with it. It is
// for files that no one has open, and for drafts.
func (s *Snapshot) Scratch() *Snapshot {
	scratch := *s
	scratch.checker, scratch.trees = new(analysis.Checker), new(sync.Map)
	return scratch.thawed()
}

// Frozen gives a view that reads and checks each file once, however many import it. It is for one pass over
// many files. Its texts are those of a file's latest buffer, under whatever name.
func (s *Snapshot) Frozen() *Snapshot {
	frozen := *s
	frozen.batch = s.checker.BatchIn(s.Language, func(path string) (*parser.File, error) { return s.Parse(s.Buffer(path)) })
	return &frozen
}

// thawed gives a copy that can take other texts.
func (s Snapshot) thawed() *Snapshot {
	s.batch = nil
	return &s
}

// Check checks a file and all that it imports. It fails only if the file itself cannot be read.
func (s *Snapshot) Check(path string) (*analysis.File, error) {
	if s.batch != nil {
		return s.batch(path)
	}
	return s.checker.BatchIn(s.Language, func(wanted string) (*parser.File, error) {
		if wanted != path {
			wanted = s.Buffer(wanted)
		}
		return s.Parse(wanted)
	})(path)
}

// Language gives that of a file's settings, or of the defaults if those have a fault.
func (s *Snapshot) Language(path string) language.Tag {
	if settings, err := s.Config(path); err == nil {
		return settings.Language
	}
	return s.workspace.defaults.Language
}

// Config gives a file's own settings, or those of the nearest widl.toml above it, or else the defaults. The
// pointer stays the same as long as the settings' text does. A fault in that text is a [*config.Error].
func (s *Snapshot) Config(path string) (*config.Config, error) {
	if only := s.workspace.onlyConfig; only != "" {
		return s.configAt(only)
	}
	if !filepath.IsAbs(path) {
		return s.workspace.defaults, nil
	}
	if filepath.Ext(path) == ".widl" {
		// A name that is too long for the suffix has no settings either.
		if settings, err := s.configAt(path + config.OwnSuffix); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENAMETOOLONG) {
			return settings, err
		}
	}
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		if settings, err := s.configAt(filepath.Join(parent, config.FileName)); !errors.Is(err, fs.ErrNotExist) {
			return settings, err
		}
	}
	return s.workspace.defaults, nil
}

func (s *Snapshot) configAt(path string) (*config.Config, error) {
	text, err := s.Text(path)
	if err != nil {
		return nil, err
	}
	return s.workspace.fileAt(path).configure(text, s.workspace)
}

// Parse gives a file's tree, and reads none of its imports.
func (s *Snapshot) Parse(path string) (*parser.File, error) {
	if o := s.overlayFor(path); o != nil {
		o.once.Do(func() { o.syntax = s.workspace.fileAt(path).parse(o.text) })
		return o.syntax, nil
	}
	text, err := s.Text(path)
	if err != nil {
		return nil, err
	}
	if s.trees == nil {
		return s.workspace.fileAt(path).parse(text), nil
	}
	syntax, known := s.trees.Load(path)
	if !known {
		syntax, _ = s.trees.LoadOrStore(path, parser.Parse(text))
	}
	return syntax.(*parser.File), nil
}

// overlayFor prefers the overlay of this very path to that of another name of the file.
func (s *Snapshot) overlayFor(path string) *overlay {
	if s.draft != nil && path == s.draftPath {
		return s.draft
	}
	if o := s.overlays[path]; o != nil {
		return o
	}
	return s.overlays[s.Buffer(path)]
}

// Text gives a file's text, unsaved or on disk.
func (s *Snapshot) Text(path string) (string, error) {
	if o := s.overlayFor(path); o != nil {
		return o.text, nil
	}
	if !filepath.IsAbs(path) {
		return "", &fs.PathError{Op: "open", Path: path, Err: errNoFolder}
	}
	// A path gets no entry until it is known to exist, since typing an import names many that do not.
	info, err := statSource(s.workspace.disk, path)
	if err != nil {
		return "", err
	}
	return s.workspace.fileAt(path).read(s.workspace.disk, info)
}

// With gives a view in which some texts stand in for the files at their paths. No other view sees them.
func (s *Snapshot) With(texts map[string]string) *Snapshot {
	view := s.thawed()
	view.overlays = maps.Clone(s.overlays)
	for path, text := range texts {
		view.overlays[path] = &overlay{text: text}
	}
	return view
}

// Unsaved reports whether an overlay stands in for the file at a path.
func (s *Snapshot) Unsaved(path string) bool { return s.overlayFor(path) != nil }

// WithDraft is [Snapshot.With] for one text, and takes constant time.
func (s *Snapshot) WithDraft(path, text string) *Snapshot {
	view := s.thawed()
	view.draftPath, view.draft = path, &overlay{text: text}
	return view
}

// Workspace gives the workspace that the snapshot is a view of.
func (s *Snapshot) Workspace() *Workspace { return s.workspace }

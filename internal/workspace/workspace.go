// Package workspace is the one layer through which the commands and the server reach files, settings and
// models, so that they cannot disagree.
package workspace

import (
	"maps"
	"sync"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A Workspace holds unsaved buffers, and remembers the latest version of each file and model that it has
// read. It is safe for concurrent use.
type Workspace struct {
	checker    analysis.Checker
	linter     lint.Linter
	defaults   *config.Config
	distrusted bool

	// resolved maps paths to their real paths.
	resolved sync.Map

	mutex sync.Mutex
	// overlays and buffers are replaced, never modified, since snapshots share them.
	overlays map[string]*overlay
	buffers  map[string]string
	// edits counts the calls of SetOverlay.
	edits  uint64
	files  map[string]*file
	models map[string]*modelLoad
}

// An overlay keeps its own tree, so that an old snapshot and a new one do not undo each other's parse.
type overlay struct {
	text string
	// opened and edited are values of Workspace.edits. The second is 0 until the text changes.
	opened, edited uint64

	once   sync.Once
	syntax *parser.File
}

// New gives an empty workspace.
func New() *Workspace {
	return &Workspace{
		defaults: config.Default(),
		overlays: map[string]*overlay{},
		files:    map[string]*file{},
		models:   map[string]*modelLoad{},
	}
}

// Distrust has the embedded model stand in for those that any widl.toml names. It must come before all
// other calls.
func (w *Workspace) Distrust() { w.distrusted = true }

// SetOverlay makes text stand in for the file at path, which need not exist.
func (w *Workspace) SetOverlay(path, text string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.edits++
	next := &overlay{text: text, opened: w.edits}
	if last := w.overlays[path]; last != nil {
		next.opened, next.edited = last.opened, w.edits
	}
	w.overlays = maps.Clone(w.overlays)
	w.overlays[path] = next
	w.indexBuffers()
}

// RemoveOverlay lets the file on disk show again.
func (w *Workspace) RemoveOverlay(path string) {
	w.mutex.Lock()
	w.overlays = maps.Clone(w.overlays)
	delete(w.overlays, path)
	w.mutex.Unlock()
	w.Invalidate(path)
}

// Invalidate forgets where links lead, and drops what was read from the disk at some paths, be they source
// files, settings or models. A change of size or time is noticed without it.
func (w *Workspace) Invalidate(paths ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.resolved.Clear()
	w.indexBuffers()
	for _, path := range paths {
		delete(w.models, path)
		if w.overlays[path] == nil {
			delete(w.files, path)
			w.checker.Forget(path)
			w.linter.Forget(path)
		}
	}
}

// Snapshot gives a view with the overlays as they are now. Other files are read when they are needed.
func (w *Workspace) Snapshot() *Snapshot {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return &Snapshot{workspace: w, overlays: w.overlays, buffers: w.buffers, checker: &w.checker, linter: &w.linter}
}

func (w *Workspace) fileAt(path string) *file {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.files[path] == nil {
		w.files[path] = &file{path: path}
	}
	return w.files[path]
}

// Package workspace is the one layer through which the commands and the server reach files, settings and
// models, so that they cannot disagree. Start at [Workspace.Snapshot] and [Snapshot.Check].
package workspace

import (
	"io/fs"
	"maps"
	"sync"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A Workspace holds unsaved buffers, and remembers the latest version of each file and model that it has
// read. It is safe for concurrent use.
type Workspace struct {
	checker    analysis.Checker
	disk       fs.FS
	checkRule  config.RuleCheck
	defaults   *config.Config
	distrusted bool
	// onlyConfig, if set, is the one file of settings.
	onlyConfig string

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

// New gives a workspace over [Host], or over another file system, which it sees at [Root]. With no check,
// settings may name any rule and level.
func New(disk fs.FS, checkRule config.RuleCheck) *Workspace {
	if disk != Host {
		disk = &mounted{disk}
	}
	return &Workspace{
		disk: disk, checkRule: checkRule,
		defaults: config.Default(),
		overlays: map[string]*overlay{},
		files:    map[string]*file{},
		models:   map[string]*modelLoad{},
	}
}

// Distrust has the embedded model stand in for those that any widl.toml names. It must come before all
// other calls.
func (w *Workspace) Distrust() { w.distrusted = true }

// UseConfig has the settings at a path govern every file. It must come before all other calls.
func (w *Workspace) UseConfig(path string) { w.onlyConfig = path }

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
		}
	}
}

// Snapshot gives a view with the overlays as they are now. Other files are read when they are needed.
func (w *Workspace) Snapshot() *Snapshot {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return &Snapshot{workspace: w, overlays: w.overlays, buffers: w.buffers, checker: &w.checker}
}

func (w *Workspace) fileAt(path string) *file {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.files[path] == nil {
		w.files[path] = &file{path: path}
	}
	return w.files[path]
}

// A Source is a .widl text under the user's name for it, and under the path that the workspace knows it by.
type Source struct{ Name, Path string }

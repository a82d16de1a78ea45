// Package ide is what an editor needs beyond the workspace: open documents, checks that follow their
// edits, and searches in the background. It counts in bytes and knows nothing of any protocol. Start at [Session.Put]
// and [Snapshot]. The packages below this one each serve a family of features.
package ide

import (
	"context"
	"maps"
	"sync"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/workspace"
)

// A Listener hears what a session finds in the background.
type Listener interface {
	// Checked, Closed and Found are called by one goroutine, so the last call about a file is the true one.
	Checked(*Snapshot, *Document, *analysis.File)
	Closed(*Document)
	// Found replaces the findings of a file that is not open. They are withdrawn when it opens.
	Found(*Snapshot, Findings)
	// FilesChanged names files that came or went, or whose text, imports, settings or models have changed.
	FilesChanged(paths []string)
	// Outdated says that what a feature last showed may have changed. It must not block.
	Outdated(schedule.Feature)
	// Loading says that models are being read until done is closed. It must not block.
	Loading(done <-chan struct{})
	// Problem is called once for a fault in settings or a model, however many documents it affects.
	Problem(error)
	Log(message string)
}

// A Session holds the state of one editor. It is safe for concurrent use.
type Session struct {
	workspace *workspace.Workspace
	scheduler *schedule.Scheduler
	settings  *settingsCache
	listener  Listener
	viewports viewports
	linter    lint.Linter

	wakeMonitor, wakeLibrary chan struct{}

	mutex sync.Mutex
	// documents and folders are replaced, never modified, since snapshots share them.
	documents map[string]*Document
	folders   []string
	// clock counts changes of any sort.
	clock uint64
	// These hold what the monitor and the library checker have yet to see.
	monitorChanges, libraryChanges changes
}

// changes is what has happened since some background work last looked.
type changes struct {
	// edited and closed hold the paths of documents, oldest first.
	edited, closed []string
	everything     bool
}

// NewSession starts a session, whose background work ends with the context.
func NewSession(ctx context.Context, listener Listener) *Session {
	s := &Session{
		workspace: workspace.New(workspace.Host, lint.CheckLevel),
		scheduler: schedule.New(ctx, listener.Outdated),
		listener:  listener,
		documents: map[string]*Document{},
		viewports: viewports{byPath: map[string]*documentViews{}},

		wakeMonitor: make(chan struct{}, 1),
		wakeLibrary: make(chan struct{}, 1),
	}
	s.settings = newSettingsCache(ctx, s)
	findings := make(chan Findings)
	go newMonitor(s).run(ctx, findings)
	go (&libraryChecker{session: s, results: findings}).run(ctx)
	return s
}

// Distrust has the embedded model stand in for those that any widl.toml names. It must come before all
// other calls.
func (s *Session) Distrust() { s.workspace.Distrust() }

// Put opens a document, or replaces the open one of the same path.
func (s *Session) Put(document *Document) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if document.opening == 0 {
		document.opening = s.clock + 1
	}
	s.workspace.SetOverlay(document.Path, document.Text)
	s.store(document)
	s.record(changes{edited: []string{document.Path}})
}

// Close lets the file on disk stand for a document again.
func (s *Session) Close(path string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.workspace.RemoveOverlay(path)
	s.linter.Forget(path)
	s.documents = maps.Clone(s.documents)
	delete(s.documents, path)
	s.record(changes{closed: []string{path}, everything: true})
}

// DiskChanged has the whole workspace checked against the disk. The paths that are known to have changed
// are read again even if their size and time are the same.
func (s *Session) DiskChanged(paths ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.workspace.Invalidate(paths...)
	s.record(changes{everything: true})
}

// Document gives the latest version of an open document, or nil.
func (s *Session) Document(path string) *Document {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.documents[path]
}

func (s *Session) store(document *Document) {
	s.documents = maps.Clone(s.documents)
	s.documents[document.Path] = document
}

// record advances the clock, and wakes the background work. The caller holds the mutex.
func (s *Session) record(news changes) {
	s.clock++
	for pending, wake := range map[*changes]chan struct{}{&s.monitorChanges: s.wakeMonitor, &s.libraryChanges: s.wakeLibrary} {
		pending.edited, pending.closed = append(pending.edited, news.edited...), append(pending.closed, news.closed...)
		pending.everything = pending.everything || news.everything
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// take empties a list of changes, and gives it with a snapshot that has seen them.
func (s *Session) take(pending *changes) (*Snapshot, changes) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	news := *pending
	*pending = changes{}
	return s.snapshot(), news
}

// A Snapshot is a view of a session that later edits leave alone.
type Snapshot struct {
	*workspace.Snapshot
	session   *Session
	documents map[string]*Document
	folders   []string
	clock     uint64
}

// Snapshot takes constant time.
func (s *Session) Snapshot() *Snapshot {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.snapshot()
}

func (s *Session) snapshot() *Snapshot {
	return &Snapshot{s.workspace.Snapshot(), s, s.documents, s.folders, s.clock}
}

// Document gives an open document, or nil.
func (s *Snapshot) Document(path string) *Document { return s.documents[path] }

// Clock is greater in a snapshot that has seen more changes.
func (s *Snapshot) Clock() uint64 { return s.clock }

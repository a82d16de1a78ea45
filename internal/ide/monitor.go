package ide

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

// changes is what has happened since the monitor last looked.
type changes struct {
	// edited holds the paths of documents, oldest first.
	edited     []string
	everything bool
}

// A monitor checks open documents as they and their imports change. A burst of edits costs one check,
// and the document being typed in goes before its importers.
type monitor struct {
	session *Session
	reports map[string]*report
	// queue holds the paths to check, most urgent last.
	queue []string
}

// A report is what the listener last heard of a document.
type report struct {
	document    *Document
	file        *analysis.File
	diagnostics []analysis.Diagnostic
	settings    string
	problem     string
}

func newMonitor(session *Session) *monitor {
	return &monitor{session: session, reports: map[string]*report{}}
}

func (m *monitor) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.session.wake:
		}
		for snapshot := m.catchUp(); len(m.queue) > 0 && ctx.Err() == nil; snapshot = m.catchUp() {
			last := len(m.queue) - 1
			document := snapshot.Document(m.queue[last])
			if m.queue = m.queue[:last]; document == nil {
				continue
			}
			if err := Guard(func() error { return m.check(snapshot, document) }); err != nil {
				m.session.listener.Log(err.Error())
			}
		}
	}
}

// catchUp queues the documents that the latest changes may affect.
func (m *monitor) catchUp() *Snapshot {
	s := m.session
	s.mutex.Lock()
	snapshot, news := s.snapshot(), s.changes
	s.changes = changes{}
	s.mutex.Unlock()
	if !news.everything && len(news.edited) == 0 {
		return snapshot
	}
	unaffected := map[*analysis.File]bool{}
	for path, r := range m.reports {
		switch {
		case snapshot.Document(path) == nil:
			delete(m.reports, path)
			s.scheduler.Release(path, snapshot.clock)
			s.listener.Closed(r.document)
		case news.everything || r.file == nil || mayImport(r.file, news.edited, unaffected):
			m.enqueue(path)
		}
	}
	for _, path := range news.edited {
		m.enqueue(path)
	}
	return snapshot
}

func (m *monitor) enqueue(path string) {
	m.queue = append(slices.DeleteFunc(m.queue, func(queued string) bool { return queued == path }), path)
}

// mayImport reports whether a file is, or may lead to, one of some paths. An import that failed may lead anywhere.
func mayImport(file *analysis.File, paths []string, unaffected map[*analysis.File]bool) bool {
	if unaffected[file] {
		return false
	}
	failedImport := func(d analysis.Diagnostic) bool { return d.Rule == "bad-import" || d.Rule == "cycle" }
	leadsThere := func(imported *analysis.File) bool { return mayImport(imported, paths, unaffected) }
	if slices.Contains(paths, file.Path) || slices.ContainsFunc(file.Diagnostics, failedImport) || slices.ContainsFunc(file.Imports(), leadsThere) {
		return true
	}
	unaffected[file] = true
	return false
}

func (m *monitor) check(snapshot *Snapshot, document *Document) error {
	s, path := m.session, document.Path
	if m.reports[path] == nil {
		m.reports[path] = &report{document: document}
	}
	last := m.reports[path]
	file, err := snapshot.Check(path)
	if err != nil {
		return err
	}
	diagnostics := snapshot.Diagnostics(file)
	if latest := s.Document(path); latest == nil || !latest.sameAs(document) {
		return nil // The change that overtook this check queues another.
	}
	edited := last.file == nil || !document.sameAs(last.document)
	if edited || file != last.file && len(diagnostics) > 0 || !reflect.DeepEqual(diagnostics, last.diagnostics) {
		s.listener.Checked(snapshot, document, file)
	}

	settings := snapshot.Settings(path)
	m.announce(last, settings.Err())
	// After its own edit an editor asks again unprompted, but it cannot know of these.
	if !edited && file != last.file || last.settings != "" && last.settings != settings.key {
		s.listener.Outdated(Everything)
	}
	last.document, last.file, last.diagnostics, last.settings = document, file, diagnostics, settings.key

	snapshot.followPins(document, file, settings)
	return nil
}

// Diagnostics gives what the linter would. It never waits for a model: once one has loaded, all documents
// are checked again. Bad settings are announced elsewhere, and the defaults stand in for them.
func (s *Snapshot) Diagnostics(file *analysis.File) []analysis.Diagnostic {
	impatient, cancel := context.WithCancel(context.Background())
	cancel()
	settings, _ := s.Config(file.Path)
	diagnostics, _ := s.Lint(impatient, file, settings)
	return diagnostics
}

// sameAs ignores pins. Texts that share their bytes compare in constant time.
func (d *Document) sameAs(other *Document) bool {
	return d.opening == other.opening && d.Version == other.Version && d.Text == other.Text
}

// announce tells of a problem unless some open document is already known to have it.
func (m *monitor) announce(r *report, problem error) {
	if problem == nil {
		r.problem = ""
		return
	}
	known := func(other *report) bool { return other.problem == problem.Error() }
	if !slices.ContainsFunc(slices.Collect(maps.Values(m.reports)), known) {
		m.session.listener.Problem(problem)
	}
	r.problem = problem.Error()
}

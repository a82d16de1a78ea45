package ide

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/schedule"
)

// pollInterval is how often the files behind open documents are looked at. Editors report no changes outside
// the workspace, and a model's file may have any name.
const pollInterval = time.Second

// A monitor checks open documents as they and their imports change. A burst of edits costs one check,
// and the document being typed in goes before its importers.
type monitor struct {
	session *Session
	reports map[string]*report
	// queue holds the paths to check, most urgent last.
	queue []string
	// faulty holds the closed files whose findings the listener has.
	faulty map[string]bool
	// clock is that of the latest snapshot whose changes are queued.
	clock uint64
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
	return &monitor{session: session, reports: map[string]*report{}, faulty: map[string]bool{}}
}

func (m *monitor) run(ctx context.Context, library <-chan Findings) {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.session.wakeMonitor:
		case findings := <-library:
			m.show(m.catchUp(), findings)
		case <-poll.C:
			m.guard(m.poll)
		}
		for snapshot := m.catchUp(); len(m.queue) > 0 && ctx.Err() == nil; snapshot = m.catchUp() {
			last := len(m.queue) - 1
			document := snapshot.Document(m.queue[last])
			if m.queue = m.queue[:last]; document != nil {
				m.show(snapshot, Findings{Path: document.Path})
				m.guard(func() error { return m.check(snapshot, document) })
			}
		}
	}
}

func (m *monitor) guard(work func() error) {
	if err := schedule.Guard(work); err != nil {
		m.session.listener.Log(err.Error())
	}
}

// show passes on the findings of a closed file, or withdraws them if there are none.
func (m *monitor) show(snapshot *Snapshot, findings Findings) {
	faulty := len(findings.Diagnostics) > 0 && snapshot.Document(findings.Path) == nil
	if !faulty && !m.faulty[findings.Path] {
		return
	}
	if m.faulty[findings.Path] = true; !faulty {
		findings = Findings{Path: findings.Path}
		delete(m.faulty, findings.Path)
	}
	m.session.listener.Found(snapshot, findings)
}

// poll notices changes to the models in use, and to the imports and settings of open documents.
func (m *monitor) poll() error {
	snapshot := m.session.Snapshot()
	if snapshot.clock != m.clock {
		return nil // Known changes come first.
	}
	changed, seen := m.session.settings.modelsChanged(), map[*analysis.File]bool{}
	for path, last := range m.reports {
		changed = changed || last.file != nil && (snapshot.Settings(path).key != last.settings || snapshot.importsChanged(last.file, seen))
	}
	if changed {
		m.session.DiskChanged()
	}
	return nil
}

func (s *Snapshot) importsChanged(file *analysis.File, seen map[*analysis.File]bool) bool {
	return slices.ContainsFunc(file.Imports(), func(imported *analysis.File) bool {
		if seen[imported] {
			return false
		}
		seen[imported] = true
		text, _ := s.Text(s.Buffer(imported.Path))
		return text != imported.Syntax.Text || s.importsChanged(imported, seen)
	})
}

// catchUp queues the documents that the latest changes may affect.
func (m *monitor) catchUp() *Snapshot {
	s := m.session
	snapshot, news := s.take(&s.monitorChanges)
	if m.clock = snapshot.clock; !news.everything && len(news.edited) == 0 {
		return snapshot
	}
	unaffected := map[*analysis.File]bool{}
	for path, r := range m.reports {
		switch {
		case snapshot.Document(path) == nil:
			delete(m.reports, path)
			s.viewports.forget(path)
			s.scheduler.Release(path, snapshot.clock)
			s.listener.Closed(r.document)
		case news.everything || r.file == nil || snapshot.mayImport(r.file, news.edited, unaffected):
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
func (s *Snapshot) mayImport(file *analysis.File, paths []string, unaffected map[*analysis.File]bool) bool {
	if unaffected[file] {
		return false
	}
	failedImport := func(d analysis.Diagnostic) bool { return d.Rule == "bad-import" || d.Rule == "cycle" }
	leadsThere := func(imported *analysis.File) bool { return s.mayImport(imported, paths, unaffected) }
	if slices.Contains(paths, s.Buffer(file.Path)) || slices.ContainsFunc(file.Diagnostics, failedImport) || slices.ContainsFunc(file.Imports(), leadsThere) {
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
		s.listener.Outdated(schedule.Everything)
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
	diagnostics, _ := s.session.linter.File(impatient, s.Snapshot, file, settings)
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

package ide

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// libraryPause is how long typing must rest before closed files are checked.
const libraryPause = 300 * time.Millisecond

// Findings are the errors and warnings of a file that is not open. It may be a widl.toml.
type Findings struct {
	Path string
	// File is nil if there are no diagnostics.
	File        *analysis.File
	Diagnostics []analysis.Diagnostic
}

// A libraryChecker checks the workspace's closed files as they, their imports and their settings change.
// It gives way to every edit, and keeps no trees, which would slow every garbage collection.
type libraryChecker struct {
	session *Session
	results chan<- Findings

	discovered []string
	// members are the open documents and the discovered files, each file under one name.
	members map[string]bool
	// files holds the members and all that they import.
	files map[string]*libraryFile
	// unchecked holds the members whose findings may be out of date.
	unchecked map[string]bool
	// settingsFaults maps each faulty widl.toml to its fault.
	settingsFaults map[string]config.Error
}

type libraryFile struct {
	inputs  fileInputs
	imports []string
}

// fileInputs is all that a file's findings and tests depend on, apart from its imports.
type fileInputs struct {
	text, unreadable string
	settings         *config.Config
	models           string
}

func (l *libraryChecker) run(ctx context.Context) {
	l.unchecked = map[string]bool{}
	rest := time.NewTimer(libraryPause)
	rest.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.session.wakeLibrary:
			rest.Reset(libraryPause)
		case <-rest.C:
			if err := schedule.Guard(func() error { return l.update(ctx) }); err != nil && ctx.Err() == nil {
				l.session.listener.Log(err.Error())
			}
		}
	}
}

func (l *libraryChecker) update(ctx context.Context) error {
	snapshot, news := l.session.take(&l.session.libraryChanges)
	if news.everything {
		// What cannot be listed is reported by the requests that must be complete, such as rename.
		l.discovered, _ = snapshot.discover(ctx, snapshot.folders)
	}
	earlier := l.members
	l.members = map[string]bool{}
	for _, path := range snapshot.distinct(l.discovered) {
		l.members[path] = true
	}
	view := snapshot.Scratch().Frozen()
	affected := l.importersOf(l.read(view, news))
	var changed []string
	for path := range l.members {
		if affected[path] || !earlier[path] || slices.Contains(news.closed, path) {
			changed, l.unchecked[path] = append(changed, path), true
		}
	}
	for path := range earlier {
		if !l.members[path] {
			changed = append(changed, path)
			l.report(ctx, Findings{Path: path})
		}
	}
	if slices.Sort(changed); changed != nil {
		l.session.listener.FilesChanged(changed)
	}
	if news.everything {
		l.checkSettings(ctx, view)
	}
	for _, path := range slices.Sorted(maps.Keys(l.unchecked)) {
		if l.session.Snapshot().clock != snapshot.clock || ctx.Err() != nil {
			break // That change brings another update.
		}
		if delete(l.unchecked, path); l.members[path] && snapshot.Document(path) == nil {
			l.report(ctx, findingsOf(ctx, view, path))
		}
	}
	return ctx.Err()
}

// read brings the files up to date, and gives those that have changed.
func (l *libraryChecker) read(view *workspace.Snapshot, news changes) (changed []string) {
	earlier, models := l.files, map[*config.Config]string{}
	l.files = make(map[string]*libraryFile, len(earlier))
	for queue := slices.Collect(maps.Keys(l.members)); len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if l.files[path] != nil {
			continue
		}
		file, buffer := earlier[path], view.Buffer(path)
		if file == nil || news.everything || slices.Contains(news.edited, buffer) {
			if inputs := inputsOf(view, path, models); file == nil || file.inputs != inputs {
				file, changed = &libraryFile{inputs: inputs}, append(changed, path)
				if syntax, err := view.Parse(buffer); err == nil {
					for _, d := range syntax.Declarations {
						if imported := lexical.ImportedPath(path, d); imported != "" {
							file.imports = append(file.imports, imported)
						}
					}
				}
			}
		}
		l.files[path], queue = file, append(queue, file.imports...)
	}
	return changed
}

func inputsOf(view *workspace.Snapshot, path string, models map[*config.Config]string) (inputs fileInputs) {
	var err error
	if inputs.text, err = view.Text(view.Buffer(path)); err != nil {
		inputs.unreadable = err.Error()
	}
	if inputs.settings, err = view.Config(path); err != nil {
		inputs.models = err.Error()
		return inputs
	}
	if models[inputs.settings] == "" {
		models[inputs.settings] = describeSettings(inputs.settings)
	}
	inputs.models = models[inputs.settings]
	return inputs
}

// importersOf gives some files, and all that lead to them by imports.
func (l *libraryChecker) importersOf(queue []string) map[string]bool {
	importers := map[string][]string{}
	for path, file := range l.files {
		for _, imported := range file.imports {
			importers[imported] = append(importers[imported], path)
		}
	}
	reached := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if !reached[queue[0]] {
			reached[queue[0]], queue = true, append(queue, importers[queue[0]]...)
		}
	}
	return reached
}

func findingsOf(ctx context.Context, view *workspace.Snapshot, path string) Findings {
	file, err := view.Check(path)
	if errors.Is(err, os.ErrNotExist) {
		return Findings{Path: path}
	} else if err != nil {
		return faultAt(path, "", parser.Span{}, "unreadable", err.Error())
	}
	settings, _ := view.Config(path)
	return Findings{path, file, lint.Faults(ctx, view, file, settings)}
}

func faultAt(path, text string, span parser.Span, rule, message string) Findings {
	file := &analysis.File{Path: path, Syntax: &parser.File{Text: text}}
	return Findings{path, file, []analysis.Diagnostic{{Span: span, Severity: analysis.Error, Rule: rule, Message: message}}}
}

// checkSettings reports the faults of each widl.toml in use that can be seen with no model loaded.
func (l *libraryChecker) checkSettings(ctx context.Context, view *workspace.Snapshot) {
	earlier, seen := l.settingsFaults, map[*config.Config]bool{}
	l.settingsFaults = map[string]config.Error{}
	for path := range l.members {
		var err error
		if settings := l.files[path].inputs.settings; settings == nil {
			_, err = view.Config(path)
		} else if !seen[settings] {
			seen[settings], err = true, missingModel(settings)
		}
		if fault, ok := errors.AsType[*config.Error](err); ok {
			l.settingsFaults[fault.Path] = *fault
		}
	}
	for path := range earlier {
		if _, remains := l.settingsFaults[path]; !remains {
			l.report(ctx, Findings{Path: path})
		}
	}
	for path, fault := range l.settingsFaults {
		if text, err := view.Text(path); err == nil && fault != earlier[path] {
			l.report(ctx, faultAt(path, text, (&parser.File{Text: text}).Line(fault.Line), "settings", fault.Message))
		}
	}
}

func missingModel(settings *config.Config) error {
	for _, model := range settings.Models {
		if _, err := workspace.FindModel(workspace.Host, model.Path); err != nil && !config.IsEmbedded(model.Path) {
			return settings.ModelFault(model.Path, err)
		}
	}
	return nil
}

func (l *libraryChecker) report(ctx context.Context, findings Findings) {
	select {
	case l.results <- findings:
	case <-ctx.Done():
	}
}

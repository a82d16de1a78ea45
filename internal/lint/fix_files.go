package lint

import (
	"context"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// FixFile applies fixes to a checked file's text until none is left. It writes nothing.
func (l *Linter) FixFile(ctx context.Context, view *workspace.Snapshot, file *analysis.File, settings *config.Config, unsafe bool) (text string, fixed int, err error) {
	draft := view
	return Fix(file.Syntax.Text, unsafe, func(text string) (*analysis.File, []analysis.Diagnostic, error) {
		if text != file.Syntax.Text {
			draft = view.WithDraft(file.Path, text)
		}
		checked, err := draft.Check(file.Path)
		if err != nil {
			return nil, nil, err
		}
		// No fix that is applied here needs a model.
		diagnostics, _ := l.File(ctx, draft, checked, settings)
		return checked, diagnostics, ctx.Err()
	})
}

// A Draft is a file's text before and after some fixes. Both are empty if it could not be read.
type Draft struct {
	Path, Before, After string
	Fixes               int
	// pending says that the next sweep should look at it.
	pending bool
}

// FixFiles fixes files that may import each other, and writes nothing. It works in sweeps, in each of which all
// files see the same versions of their imports, so that the result does not depend on the order of the jobs.
// A file that cannot be read, or whose settings cannot, is left as it is.
func (l *Linter) FixFiles(ctx context.Context, view *workspace.Snapshot, paths []string, unsafe bool, jobs int) ([]*Draft, error) {
	const mostSweeps = 10
	drafts, texts := make([]*Draft, len(paths)), map[string]string{}
	for i, path := range paths {
		drafts[i] = &Draft{Path: path, pending: true}
	}
	for sweep, changed := 0, true; changed && sweep < mostSweeps; sweep++ {
		frozen := view.With(texts).Frozen()
		changed = false
		err := parallel.Map(ctx, jobs, slices.Values(drafts), func(ctx context.Context, d *Draft) (*Draft, error) {
			return l.fixDraft(ctx, frozen, d, unsafe), ctx.Err()
		}, func(d *Draft) error {
			if d != nil {
				texts[d.Path], changed = d.After, true
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return drafts, nil
}

// fixDraft gives the draft if it changed.
func (l *Linter) fixDraft(ctx context.Context, view *workspace.Snapshot, d *Draft, unsafe bool) *Draft {
	if !d.pending {
		return nil
	}
	file, err := view.Check(d.Path)
	// Only a fix in an import can bring out more here.
	if d.pending = err == nil && len(file.Imports()) > 0; err != nil {
		return nil
	}
	if d.Fixes == 0 {
		d.Before, d.After = file.Syntax.Text, file.Syntax.Text
	}
	settings, err := view.Config(d.Path)
	if err != nil {
		return nil
	}
	text, fixes, err := l.FixFile(ctx, view, file, settings, unsafe)
	if err != nil || fixes == 0 {
		return nil
	}
	d.After, d.Fixes = text, d.Fixes+fixes
	return d
}

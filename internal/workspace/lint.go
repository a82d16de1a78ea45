package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// Lint gives a file's final diagnostics: all that the rules find, at the levels of the settings, less what
// the file suppresses. They are shared, and must not be modified. Nil settings stand for the defaults.
//
// It waits for models only until the context ends. If one is not to be had, the error says why, and the
// diagnostics lack only those about unknown words.
func (s *Snapshot) Lint(ctx context.Context, file *analysis.File, settings *config.Config) ([]analysis.Diagnostic, error) {
	if settings == nil {
		settings = s.workspace.defaults
	}
	models, err := s.workspace.vocabularies(ctx, settings)
	return s.linter.Lint(file, &settings.Lint, models), err
}

// Faults gives the errors and warnings among those of [Snapshot.Lint]. It loads no model for the sake of
// hints, and leaves it to others to report one that cannot be loaded.
func (s *Snapshot) Faults(ctx context.Context, file *analysis.File, settings *config.Config) []analysis.Diagnostic {
	own := *cmp.Or(settings, s.workspace.defaults)
	if own.Lint.WordLevel() <= lint.Hint {
		own.Models = nil
	}
	diagnostics, _ := s.Lint(ctx, file, &own)
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d analysis.Diagnostic) bool { return d.Severity == analysis.Hint })
}

func (w *Workspace) vocabularies(ctx context.Context, settings *config.Config) ([]lint.Vocabulary, error) {
	if settings.Lint.WordLevel() == lint.Off {
		return nil, nil
	}
	var models []lint.Vocabulary
	for _, wanted := range settings.Models {
		model, _, err := w.model(ctx, wanted.Path)
		if err != nil {
			return nil, fmt.Errorf("words are not checked: %w", settings.ModelFault(wanted.Path, err))
		}
		if vocabulary, ok := model.(lint.Vocabulary); ok {
			models = append(models, vocabulary)
		}
	}
	return models, nil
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

// Fix applies fixes to a checked file's text until none is left. It writes nothing.
func (s *Snapshot) Fix(ctx context.Context, file *analysis.File, settings *config.Config, unsafe bool) (text string, fixed int, err error) {
	draft := s
	return lint.Fix(file.Syntax.Text, unsafe, func(text string) (*analysis.File, []analysis.Diagnostic, error) {
		if text != file.Syntax.Text {
			draft = s.thawed()
			draft.draftPath, draft.draft = file.Path, &overlay{text: text}
		}
		checked, err := draft.Check(file.Path)
		if err != nil {
			return nil, nil, err
		}
		// No fix that is applied here needs a model.
		diagnostics, _ := draft.Lint(ctx, checked, settings)
		return checked, diagnostics, ctx.Err()
	})
}

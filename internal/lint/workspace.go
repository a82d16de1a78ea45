package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

var defaults = config.Default()

// File is [Linter.Lint] with the models that some settings name. Nil settings stand for the defaults.
//
// It waits for models only until the context ends. If one is not to be had, the error says why, and the
// diagnostics lack only those about unknown words.
func (l *Linter) File(ctx context.Context, view *workspace.Snapshot, file *analysis.File, settings *config.Config) ([]analysis.Diagnostic, error) {
	settings = cmp.Or(settings, defaults)
	models, err := vocabularies(ctx, view.Workspace(), settings)
	return l.Lint(file, &settings.Lint, models), err
}

// Faults gives the errors and warnings among those of [Linter.File]. It loads no model for the sake of
// hints, and leaves it to others to report one that cannot be loaded.
func Faults(ctx context.Context, view *workspace.Snapshot, file *analysis.File, settings *config.Config) []analysis.Diagnostic {
	own := *cmp.Or(settings, defaults)
	if unknownWord.levelUnder(&own.Lint) <= Hint {
		own.Models = nil
	}
	diagnostics, _ := new(Linter).File(ctx, view, file, &own)
	return slices.DeleteFunc(diagnostics, func(d analysis.Diagnostic) bool { return d.Severity == analysis.Hint })
}

func vocabularies(ctx context.Context, w *workspace.Workspace, settings *config.Config) (models []Vocabulary, err error) {
	if unknownWord.levelUnder(&settings.Lint) == Off {
		return nil, nil
	}
	for _, wanted := range settings.Models {
		if wanted.Path == config.Builtin && !template.IsEnglish(settings.Language) {
			continue
		}
		model, _, err := w.Model(ctx, wanted.Path)
		if err != nil {
			return nil, fmt.Errorf("words are not checked: %w", settings.ModelFault(wanted.Path, err))
		}
		if vocabulary, ok := model.(Vocabulary); ok {
			models = append(models, vocabulary)
		}
	}
	return models, nil
}

// Errors gives those of the parser and the analysis that settings and comments leave as errors. No rule that is a
// matter of style is among them, whatever its level.
func Errors(file *analysis.File, settings *config.Config) []analysis.Diagnostic {
	levels, suppressions := &cmp.Or(settings, defaults).Lint, readSuppressions(file)
	return slices.DeleteFunc(slices.Clone(file.Diagnostics), func(d analysis.Diagnostic) bool {
		return !isFatal(d) && (d.Severity != analysis.Error || catalogue[d.Rule].levelUnder(levels) != Error || suppressions.cover(d.Rule, d.Span.Start))
	})
}

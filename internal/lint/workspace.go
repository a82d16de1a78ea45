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
	"github.com/widl-lang/widl/realize"
)

var defaults = config.Default()

// File is [Linter.Lint] with the models that some settings name. Nil settings stand for the defaults.
//
// It waits for models only until the context ends. If one is not to be had, the error says why, and the
// diagnostics lack only those about unknown words and close calls.
func (l *Linter) File(ctx context.Context, view *workspace.Snapshot, file *analysis.File, settings *config.Config) ([]analysis.Diagnostic, error) {
	settings = cmp.Or(settings, defaults)
	models, err := vocabularies(ctx, view.Workspace(), settings)
	return l.Lint(file, &settings.Lint, models, scoringFor(ctx, view.Workspace(), settings)), err
}

// Faults gives the errors and warnings among those of [Linter.File]. It loads no model for the sake of
// hints, and leaves it to others to report one that cannot be loaded.
func Faults(ctx context.Context, view *workspace.Snapshot, file *analysis.File, settings *config.Config) []analysis.Diagnostic {
	own := *cmp.Or(settings, defaults)
	if unknownWord.levelUnder(&own.Lint) <= Hint && closeCall.levelUnder(&own.Lint) <= Hint {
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
		if config.IsEmbedded(wanted.Path) && !template.IsEnglish(settings.Language) || w.IsNeuralModel(wanted.Path) {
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

// scoringFor gives nil if close calls are not to be looked for.
func scoringFor(ctx context.Context, w *workspace.Workspace, settings *config.Config) *realize.Scoring {
	if closeCall.levelUnder(&settings.Lint) == Off || len(settings.Models) == 0 || !template.IsEnglish(settings.Language) {
		return nil
	}
	// A neural model is too slow for a check that runs at each keystroke.
	if slices.ContainsFunc(settings.Models, func(model config.Model) bool { return w.IsNeuralModel(model.Path) }) {
		return nil
	}
	options, _, err := w.Options(ctx, settings)
	if err != nil {
		return nil
	}
	return &options.Scoring
}

// Errors gives those of the parser and the analysis that settings and comments leave as errors. No rule that is a
// matter of style is among them, whatever its level.
func Errors(file *analysis.File, settings *config.Config) []analysis.Diagnostic {
	levels, suppressions := &cmp.Or(settings, defaults).Lint, readSuppressions(file)
	return slices.DeleteFunc(slices.Clone(file.Diagnostics), func(d analysis.Diagnostic) bool {
		return !isFatal(d) && (d.Severity != analysis.Error || catalogue[d.Rule].levelUnder(levels) != Error || suppressions.cover(d.Rule, d.Span.Start))
	})
}

package workspace

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// A modelLoad is the reading of one version of a model's file. Its result is set before done is closed.
type modelLoad struct {
	source   ModelSource
	done     chan struct{}
	model    realize.Model
	warnings []string
	err      error
}

// Options gives the search options of some settings, with their models loaded, and what is odd about
// those models. Each is loaded once, and again if its file changes. A cancelled call returns at once,
// while the load goes on for the next caller.
func (w *Workspace) Options(ctx context.Context, settings *config.Config) (realize.Options, []string, error) {
	options := settings.Options
	options.Models = make([]realize.WeightedModel, len(settings.Models))
	var warnings []string
	for i, wanted := range settings.Models {
		model, oddities, err := w.Model(ctx, wanted.Path)
		if err != nil {
			return realize.Options{}, nil, settings.ModelFault(wanted.Path, err)
		}
		options.Models[i] = realize.WeightedModel{Model: scoring.WithContext(model, settings.Language, settings.Context), Weight: wanted.Weight}
		for _, warning := range oddities {
			warnings = append(warnings, wanted.Path+": "+warning)
		}
	}
	if settings.Context != "" && !slices.ContainsFunc(settings.Models, func(model config.Model) bool { return w.IsNeuralModel(model.Path) }) {
		warnings = append(warnings, "the context has no effect, since only a neural model reads it")
	}
	return options, warnings, nil
}

// Model gives one model and its warnings, as [Workspace.Options] does.
func (w *Workspace) Model(ctx context.Context, path string) (realize.Model, []string, error) {
	switch path {
	case config.Builtin:
		return ngram.English(), ngram.English().Warnings(), nil
	case config.BuiltinSyntax:
		return dependency.English(), nil, nil
	}
	source, err := FindModel(w.disk, path)
	if err != nil {
		return nil, nil, err
	}
	load := w.startLoad(path, source)
	select {
	case <-load.done:
	case <-ctx.Done():
	}
	// A model that is ready is given even to a caller who would not wait.
	select {
	case <-load.done:
		return load.model, load.warnings, load.err
	default:
		return nil, nil, ctx.Err()
	}
}

func (w *Workspace) startLoad(path string, source ModelSource) *modelLoad {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if load := w.models[path]; load != nil && load.source.Path == source.Path && slices.EqualFunc(load.source.files, source.files, sameVersion) {
		return load
	}
	load := &modelLoad{source: source, done: make(chan struct{})}
	w.models[path] = load
	go func() {
		defer close(load.done)
		switch {
		case source.IsNeural:
			load.model, load.err = openNeural(source, path)
		case isWeightsFile(path):
			load.err = fmt.Errorf("%s: name a neural model by its folder, which must hold config.json, tokenizer.json and safetensors", path)
		case coherence.IsModel(w.disk, path):
			load.model, load.err = coherence.Open(w.disk, path)
		case dependency.IsModel(w.disk, path):
			load.model, load.err = dependency.Open(w.disk, path)
		default:
			load.model, load.warnings, load.err = openNGrams(w.disk, path)
		}
	}()
	return load
}

// IsSyntaxModel looks only at the start of a model's file.
func IsSyntaxModel(path string) bool {
	return path == config.BuiltinSyntax || path != config.Builtin && dependency.IsModel(Host, path)
}

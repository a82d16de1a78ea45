// Package lm holds the subcommands of `widl lm`, which make and inspect language models.
package lm

import (
	"errors"
	"fmt"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize/ngram"
)

// Commands lists them.
type Commands struct {
	Train   lmTrainCommand   `cmd:"" help:"Train a model on your own text, or a syntax model on a treebank."`
	Mix     lmMixCommand     `cmd:"" help:"Interpolate several models into one."`
	Use     lmUseCommand     `cmd:"" help:"Name a model in widl.toml, in place of those of its kind."`
	Compile lmCompileCommand `cmd:"" help:"Convert a model to the binary format, which opens at once."`
	Score   lmScoreCommand   `cmd:"" help:"Print the score of each sentence of a text, and its perplexity."`
	Info    lmInfoCommand    `cmd:"" help:"Print a model's order, counts and size."`
}

var errNotNGrams = errors.New("`widl lm` takes n-gram models, and this is a coherence model")

// openModel passes the workspace by, which would keep a compiled copy of a file that is read only once.
func openModel(s *command.Session, path string) (*ngram.Model, error) {
	if path == config.Builtin {
		return ngram.English(), nil
	}
	if workspace.IsSyntaxModel(path) {
		return nil, fmt.Errorf("%s is a syntax model, and only n-gram models can be mixed or compiled; list it beside them with `widl lm use`", path)
	}
	if coherence.IsModel(workspace.Host, path) {
		return nil, errNotNGrams
	}
	model, err := ngram.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load the model: %w", err)
	}
	for _, warning := range model.Warnings() {
		s.Warn("%s: %s", path, warning)
	}
	return model, nil
}

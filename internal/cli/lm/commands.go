// Package lm holds the subcommands of `widl lm`, which make, fetch and inspect language models.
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
	Get     lmGetCommand     `cmd:"" help:"Fetch a neural model from the Hugging Face hub."`
	Use     lmUseCommand     `cmd:"" help:"Name a model in widl.toml, in place of those of its kind."`
	Compile lmCompileCommand `cmd:"" help:"Convert a model to the binary format, which opens at once."`
	Score   lmScoreCommand   `cmd:"" help:"Print the score of each sentence of a text, and its perplexity."`
	Info    lmInfoCommand    `cmd:"" help:"Print a model's order, counts and size."`
}

var errNotNGrams = errors.New("`widl lm` takes n-gram models, and this is a coherence model")

const ngramKind, syntaxKind, neuralKind = "n-gram", "syntax", "neural"

// kindOf looks at no more than the start of a model's file.
func kindOf(s *command.Session, path string) string {
	switch {
	case s.Workspace.IsNeuralModel(path):
		return neuralKind
	case workspace.IsSyntaxModel(path):
		return syntaxKind
	}
	return ngramKind
}

// openModel passes the workspace by, which would keep a compiled copy of a file that is read only once.
func openModel(s *command.Session, path string) (*ngram.Model, error) {
	if path == config.Builtin {
		return ngram.English(), nil
	}
	if kind := kindOf(s, path); kind != ngramKind {
		return nil, fmt.Errorf("%s is a %s model, and only n-gram models can be mixed or compiled; list it beside them with `widl lm use`", path, kind)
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

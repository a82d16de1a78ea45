package application

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/ordering"
	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type orderCommand struct {
	File string `arg:"" help:"A document as text, or several as JSON Lines; - for standard input."`
	coherenceModelFlag
	documentFlags
	batchFlags
	command.AlgorithmFlags
}

type orderJSON struct {
	Line  int             `json:"line"`
	ID    json.RawMessage `json:"id,omitempty"`
	Order []int           `json:"order"`
	Score terminal.Number `json:"score"`
	proofJSON
}

func (c *orderCommand) Run(ctx context.Context, s *command.Session) error {
	model, settings, err := c.open(c.AlgorithmFlags)
	if err != nil {
		return err
	}
	batch := &frontend.Batch[*ordering.Document]{Name: corpus.Name(c.File), Noun: "order", Inputs: c.documents(s, c.File), Settings: settings, Options: settings.Options}
	batch.Options.K, batch.Options.Models = 1, []realize.WeightedModel{{Model: model, Weight: 1}}
	comment := func(int) string {
		return fmt.Sprintf("All orders of each document of %s, which is named after its line.\n"+
			"What follows ## in a sentence is its row of the entity grid.", filepath.Base(batch.Name))
	}
	return runBatch(ctx, s, c.batchFlags, batch, comment, func(o frontend.Outcome[*ordering.Document]) (string, any) {
		line, words := orderJSON{Line: o.Line}, []string{}
		if d := o.Input; o.Fault == nil {
			if d.Unsplit {
				s.Warn("%s: %s", batch.Name, unsplitWarning)
			}
			if isUnspaced(d) {
				s.Warn("%s: %s", batch.Name, corpus.UnspacedWarning)
			}
			line.ID, line.Order = d.ID, d.Order(o.Best().Text)
			for _, index := range line.Order {
				words = append(words, strings.Fields(d.Sentences[index])...)
			}
		}
		line.Score, line.proofJSON = proofOf(s, batch, o)
		return strings.Join(words, " "), line
	})
}

type documentFlags struct {
	Prose bool `help:"Find the sentences of a text file in running prose. Without this, each line is one."`
}

func (f documentFlags) documents(s *command.Session, path string) iter.Seq2[*ordering.Document, error] {
	return corpus.Records(s.Texts(), path, func(file *records.Reader) iter.Seq2[*ordering.Document, error] {
		return ordering.Read(file, f.Prose)
	})
}

const unsplitWarning = "the lines seem not to be sentences; if this is running prose, use --prose"

// allDocuments reads files and folders, of at most so many words. It refuses them for any fault, since a model
// or a score from the rest would mislead.
func (f documentFlags) allDocuments(s *command.Session, arguments []string) ([]*ordering.Document, error) {
	list, err := s.Texts().Open(arguments)
	if err != nil {
		return nil, err
	}
	var all []*ordering.Document
	words, unsplit, unspaced := 0, 0, 0
	for _, path := range list.Paths {
		for d, err := range f.documents(s, path) {
			if err != nil {
				return nil, err
			}
			if words += d.Words(); words > coherence.MostTrainingWords {
				return nil, fmt.Errorf("%s: the documents pass the limit of %s", d.Place, display.Plural(coherence.MostTrainingWords, "word"))
			}
			if all = append(all, d); d.Unsplit {
				unsplit++
			}
			if isUnspaced(d) {
				unspaced++
			}
		}
	}
	if 2*unsplit > len(all) {
		s.Warn(unsplitWarning)
	}
	if 2*unspaced > len(all) {
		s.Warn(corpus.UnspacedWarning)
	}
	return all, nil
}

// isUnspaced reports whether a model would find no words in most of the sentences.
func isUnspaced(d *ordering.Document) bool {
	count := 0
	for _, sentence := range d.Sentences {
		if slices.ContainsFunc(prose.Words(sentence), corpus.LacksSpaces) {
			count++
		}
	}
	return 2*count > len(d.Sentences)
}

type coherenceModelFlag struct {
	Model string `required:"" placeholder:"MODEL" help:"A model from \"widl coherence train\"."`
}

// open gives the model, and settings that name it alone. No widl.toml has a say, since its models, weights and
// word limit are meant for words.
func (f coherenceModelFlag) open(flags ...command.Overrider) (*coherence.Model, *config.Config, error) {
	model, err := coherence.Open(workspace.Host, f.Model)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot load the model: %w", err)
	}
	settings := command.Overridden(config.Default(), flags...)
	settings.Models = []config.Model{{Path: f.Model, Weight: 1}}
	return model, settings, nil
}

package application

import (
	"fmt"
	"iter"
	"slices"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend/ordering"
	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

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

package lm

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/realize/ngram"
)

type lmTrainCommand struct {
	Texts []string `arg:"" name:"text" help:"Files, which may be gzipped, folders of them, or - for standard input."`
	OutputFlag
	Order  *int     `placeholder:"N" help:"The number of words in the longest n-grams, from 1 to 6 (3)."`
	Prune  []int    `placeholder:"N" help:"Drop n-grams seen at most this often: a count for each length, of which the last holds for the rest. 0,0,1 drops those of three words or more that are seen once."`
	Syntax bool     `group:"Syntax:" help:"Train a syntax model. The texts are then treebanks in CoNLL-U."`
	Parse  []string `group:"Syntax:" sep:"none" placeholder:"TEXT" help:"Parse this plain text with the treebanks' model, and train again on both. May be repeated."`
	textFlags
}

func (c *lmTrainCommand) Run(ctx context.Context, s *command.Session) error {
	if err := c.CheckOutput(slices.Concat(c.Texts, c.Parse)); err != nil {
		return err
	}
	if c.Syntax {
		return c.trainSyntax(ctx, s)
	} else if c.Parse != nil {
		return errors.New("--parse needs --syntax")
	}
	const usualOrder = 3
	text, err := c.openCorpus(s, c.Texts)
	if err != nil {
		return err
	}
	text.Lower = true
	var model *ngram.Model
	err = consume(s, text, "training", func(sentences iter.Seq[[]string]) (err error) {
		model, err = ngram.Train(sentences, ngram.TrainOptions{Order: *cmp.Or(c.Order, new(usualOrder)), Prune: c.Prune})
		return err
	})
	if err != nil {
		return err
	}
	s.Note("read %s in %s", display.Plural(text.Words, "word"), display.Plural(text.Sentences, "sentence"))
	for _, warning := range model.Warnings() {
		s.Warn("%s", warning)
	}
	return c.writeModel(s, model)
}

// textFlags say how a text becomes sentences and words.
type textFlags struct {
	Prose    bool `group:"Text:" help:"Find the sentences in running prose. Without this, each line is one."`
	Verbatim bool `group:"Text:" help:"Split at white space only and keep letter case, for text that is already tokenised."`
}

func (f textFlags) openCorpus(s *command.Session, arguments []string) (*corpus.Corpus, error) {
	text, err := s.Texts().Open(arguments)
	if err == nil {
		text.Prose, text.Verbatim = f.Prose, f.Verbatim
	}
	return text, err
}

// consume runs some work on the sentences, with a bar that follows the reading and then a spinner.
func consume(s *command.Session, text *corpus.Corpus, label string, work func(iter.Seq[[]string]) error) error {
	size := max(text.Bytes, 1)
	if text.Piped {
		size = -1
	}
	bar := s.StartByteProgress("reading", size)
	text.Meter = bar
	err := work(func(yield func([]string) bool) {
		text.All(yield)
		bar.Close()
		bar = s.StartSpinner(label)
	})
	bar.Close()
	return text.Finish(err)
}

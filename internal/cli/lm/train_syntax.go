package lm

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/records"
)

func (c *lmTrainCommand) trainSyntax(ctx context.Context, s *command.Session) error {
	switch {
	case c.Order != nil || c.Prune != nil:
		return errors.New("--order and --prune are for n-gram models, and not for --syntax")
	case c.isARPA() || strings.HasSuffix(strings.ToLower(c.Output), ".gz"):
		return errors.New("a syntax model is written to a file in a binary format of its own, not as ARPA and not gzipped; name one such as syntax.wsm")
	}
	var trainer dependency.Trainer
	if err := s.ReadTreebanks(c.Texts, &trainer); errors.As(err, new(*records.Error)) && trainer.Words() == 0 {
		return fmt.Errorf("%w. --syntax learns from a treebank in CoNLL-U, to which --parse adds plain text", err)
	} else if err != nil {
		return err
	}
	s.Note("read %s in trees", display.Plural(trainer.Words(), "word"))
	model, err := train(ctx, s, &trainer)
	if err == nil && c.Parse != nil {
		if err = c.addParsed(ctx, s, &trainer, model); err == nil {
			model, err = train(ctx, s, &trainer)
		}
	}
	if err == nil {
		err = rewrite.Atomically(c.Output, model.Write)
	}
	if err != nil {
		return err
	}
	const fewWords = 20_000
	if trainer.Words() < fewWords {
		s.Warn("a syntax model from under %s words knows little; aim for 100,000 or more", display.Int(fewWords))
	}
	info := model.Info()
	s.Note("wrote %s: %s distinct words, %s categories, %s", c.Output, display.Int(info.Vocabulary), display.Int(info.Categories), display.Plural(info.Relations, "relation"))
	return nil
}

func train(ctx context.Context, s *command.Session, trainer *dependency.Trainer) (*dependency.Model, error) {
	bar := s.StartSpinner("training")
	defer bar.Close()
	return trainer.Train(ctx)
}

func (c *lmTrainCommand) addParsed(ctx context.Context, s *command.Session, trainer *dependency.Trainer, model *dependency.Model) error {
	text, err := c.openCorpus(s, c.Parse)
	if err != nil {
		return err
	}
	before := trainer.Words()
	err = consume(s, text, "parsing", func(sentences iter.Seq[[]string]) error {
		return trainer.AddParsed(ctx, model, func(yield func([]string) bool) {
			sentences(func(words []string) bool { return yield(slices.Clone(words)) })
		})
	})
	if err == nil {
		s.Note("parsed %s more", display.Plural(trainer.Words()-before, "word"))
	}
	return err
}

package application

import (
	"context"
	"errors"
	"iter"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/lm"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/tree"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/records"
)

type treeFlags struct {
	File       string `arg:"" help:"Dependency trees in CoNLL-U; - for standard input."`
	Model      string `placeholder:"MODEL" help:"A tree model from \"widl generate train\". The default is a small table for English."`
	Paraphrase bool   `help:"Also offer other English trees with the same meaning, such as \"the book that is blue\"."`
	generationFlags
}

// open gives the model too.
func (f treeFlags) open(ctx context.Context, s *command.Session, hideForms bool) (batch *frontend.Batch[*tree.Sentence], model tree.Model, err error) {
	if model = (tree.English{}); f.Model != "" {
		if model, err = tree.Open(f.Model); err != nil {
			return nil, nil, err
		}
	}
	read := func(lines *records.Reader) iter.Seq2[*tree.Sentence, error] {
		return tree.Read(lines, tree.Options{Model: model, Paraphrase: f.Paraphrase, HideForms: hideForms})
	}
	batch, err = openGeneration(ctx, s, f.generationFlags, f.File, tree.Defaults(), corpus.Records(s.Texts(), f.File, read))
	if err == nil && !template.IsEnglish(batch.Settings.Language) && (f.Model == "" || f.Paraphrase) {
		err = errors.New("for another language than English, name a --model from `widl generate train`, and leave out --paraphrase")
	}
	return batch, model, err
}

type generateTreeCommand struct {
	treeFlags
	sentenceFlags
}

const treeComment = `Each name that starts with "line-" holds the sentences of the tree at that line. An interleave
has a head and its dependents, in the orders that the tree model proposes.`

func (c *generateTreeCommand) Run(ctx context.Context, s *command.Session) error {
	batch, model, err := c.open(ctx, s, false)
	if err != nil {
		return err
	}
	return generate(ctx, s, c.sentenceFlags, batch, treeComment, model.Contract)
}

type evalTreeCommand struct {
	treeFlags
	comparisonFlags
}

func (c *evalTreeCommand) Run(ctx context.Context, s *command.Session) error {
	batch, _, err := c.open(ctx, s, true)
	if err != nil {
		return err
	}
	const lack = "the tree has no forms to compare with; give a treebank, whose forms and order are then hidden"
	return evalGeneration(ctx, s, c.comparisonFlags, batch, lack, baseline[*tree.Sentence]{"tree-model-alone", (*tree.Sentence).Likeliest})
}

type generateTrainCommand struct {
	Treebanks []string `arg:"" name:"treebank" help:"Files in CoNLL-U, which may be gzipped, folders of them, or - for standard input."`
	Output    string   `short:"o" required:"" placeholder:"MODEL" help:"Write the model here, such as english.wtm."`
}

func (c *generateTrainCommand) Run(ctx context.Context, s *command.Session) error {
	if c.Output == "-" {
		return errors.New("--output needs a file name")
	} else if err := (lm.OutputFlag{Output: c.Output}).CheckOutput(c.Treebanks); err != nil {
		return err
	}
	var trainer tree.Trainer
	if err := s.ReadTreebanks(c.Treebanks, &trainer); err != nil {
		return err
	}
	if trainer.Skipped > 0 {
		s.Warn("leaving out %s with no forms, or with too many words", display.Plural(trainer.Skipped, "tree"))
	}
	bar := s.StartProgress("training", tree.Epochs)
	model, err := trainer.Train(ctx, bar.Step)
	if bar.Close(); err == nil {
		err = rewrite.Atomically(c.Output, model.Write)
	}
	if err == nil {
		s.Note("wrote %s, from %s in %s", c.Output, display.Plural(trainer.Words, "word"), display.Plural(trainer.Sentences, "tree"))
	}
	return err
}

package lm

import (
	"errors"
	"fmt"
	"iter"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize/ngram"
)

type lmMixCommand struct {
	Models []string `arg:"" name:"model[=weight]" help:"Two or more models, of which one may be builtin. Weights are equal unless given or fitted."`
	OutputFlag
	HeldOut []string `sep:"none" placeholder:"TEXT" help:"Fit the weights to this file or folder, which no model should have been trained on. May be repeated."`
	textFlags
}

func (c *lmMixCommand) Run(s *command.Session) error {
	paths, weights, err := c.parseModels()
	if err != nil {
		return err
	}
	if err := c.CheckOutput(append(paths, c.HeldOut...)); err != nil {
		return err
	}
	var heldOut *corpus.Corpus
	if c.HeldOut != nil {
		if heldOut, err = c.openCorpus(s, c.HeldOut); err != nil {
			return err
		}
	}
	models := make([]*ngram.Model, len(paths))
	for i, path := range paths {
		if models[i], err = openModel(s, path); err != nil {
			return err
		}
	}
	if heldOut != nil {
		err := consume(s, heldOut, "fitting", func(sentences iter.Seq[[]string]) (err error) {
			weights, err = ngram.MixWeights(models, sentences)
			return err
		})
		if err != nil {
			return err
		}
	}
	if err := c.printWeights(s, paths, weights); err != nil {
		return err
	}
	bar := s.StartSpinner("mixing")
	mixed, err := ngram.Mix(models, weights)
	if bar.Close(); err != nil {
		return err
	}
	return c.writeModel(s, mixed)
}

// parseModels gives weights that sum to 1.
func (c *lmMixCommand) parseModels() (paths []string, weights []float64, err error) {
	weighted, total := 0, 0.0
	for _, argument := range c.Models {
		var model command.ModelFlag
		if err := model.UnmarshalText([]byte(argument)); err != nil {
			return nil, nil, err
		}
		if model.Weight < 0 {
			return nil, nil, fmt.Errorf("%s: a weight in a mix cannot be negative", argument)
		}
		if model.Path != config.ExpandHome(argument) {
			weighted++
		}
		paths, weights, total = append(paths, model.Path), append(weights, model.Weight), total+model.Weight
	}
	switch {
	case len(paths) < 2:
		err = errors.New("give at least two models to mix")
	case weighted > 0 && c.HeldOut != nil:
		err = errors.New("give weights or --held-out, not both")
	case weighted > 0 && weighted < len(paths):
		err = errors.New("give a weight to every model, or to none")
	case total == 0:
		err = errors.New("at least one weight must be above 0")
	case c.HeldOut == nil && c.textFlags != (textFlags{}):
		err = errors.New("--prose and --verbatim need a text; give one with --held-out")
	}
	for i := range weights {
		weights[i] /= total
	}
	return paths, weights, err
}

func (c *lmMixCommand) printWeights(s *command.Session, paths []string, weights []float64) error {
	for i, path := range paths {
		if line := fmt.Sprintf("%s=%.4f", path, weights[i]); c.toStdout() {
			s.Note("%s", line)
		} else {
			fmt.Fprintln(s.Out, display.Printable(line))
		}
	}
	return s.Out.Flush()
}

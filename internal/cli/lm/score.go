package lm

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint/explain"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type lmScoreCommand struct {
	Texts []string `arg:"" name:"text" help:"Files, which may be gzipped, folders of them, or - for standard input."`
	Model *string  `name:"lm" placeholder:"PATH" help:"Score with this model, in place of the configured one. The embedded English models are called builtin and builtin-syntax, and a fetched one hf:OWNER/NAME."`
	command.FormatFlag
	command.ConfigFlag
	textFlags
}

type sentenceScoreJSON struct {
	Text  string          `json:"text"`
	Log10 terminal.Number `json:"log10"`
}

func (c *lmScoreCommand) Run(ctx context.Context, s *command.Session) error {
	text, err := c.openCorpus(s, c.Texts)
	if err != nil {
		return err
	}
	chosen, err := c.model(ctx, s, text.Paths[0])
	if err != nil {
		return err
	}
	if whole, ok := chosen.(realize.SentenceModel); ok {
		return c.scoreSentences(ctx, s, text, whole)
	}
	model, ok := chosen.(explain.WordModel)
	if !ok {
		return errNotNGrams
	}
	var all, known perplexity
	for words := range text.All {
		sentence, log10 := strings.Join(words, " "), 0.0
		for _, step := range model.Account(sentence, false) {
			score := step.Log10 + step.Backoff
			log10 += score
			if all.add(score); !step.Unknown {
				known.add(score)
			}
		}
		if err = c.print(s, sentence, log10); err != nil {
			break
		}
	}
	if err := text.Finish(err); err != nil || c.JSON() {
		return err
	}
	fmt.Fprintf(s.Out, "\n%s, %s, %s unknown\n", display.Plural(text.Sentences, "sentence"), display.Plural(text.Words, "word"), display.Int(all.steps-known.steps))
	fmt.Fprintf(s.Out, "perplexity %s, or %s without unknown words\n", all, known)
	return nil
}

func (c *lmScoreCommand) print(s *command.Session, sentence string, log10 float64) error {
	if c.JSON() {
		return terminal.WriteJSON(s.Out, sentenceScoreJSON{sentence, terminal.Number(log10)})
	}
	_, err := fmt.Fprintf(s.Out, "%9s  %s\n", display.Score(log10), display.Printable(sentence))
	return err
}

// model gives the one that --lm names, or else the n-gram model that scores expressions beside a text.
func (c *lmScoreCommand) model(ctx context.Context, s *command.Session, text string) (realize.Model, error) {
	var flags command.ModelFlags
	if c.Model != nil {
		flags.Models = []command.ModelFlag{{Path: *c.Model, Weight: 1}}
	}
	options, err := s.Options(ctx, text, flags)
	if err != nil {
		return nil, err
	}
	models := options.Models
	if len(models) > 1 {
		models = slices.DeleteFunc(slices.Clone(models), func(weighted realize.WeightedModel) bool {
			_, isWhole := weighted.Model.(realize.SentenceModel)
			return isWhole
		})
	}
	if len(models) != 1 {
		return nil, fmt.Errorf("%s names %d models; choose one with --lm", config.FileName, len(options.Models))
	}
	return models[0].Model, nil
}

// A perplexity adds up the scores of words and of the ends of sentences.
type perplexity struct {
	log10 float64
	steps int
}

func (p *perplexity) add(log10 float64) { p.log10, p.steps = p.log10+log10, p.steps+1 }

func (p perplexity) String() string {
	switch exponent := -p.log10 / float64(p.steps); {
	case p.steps == 0:
		return "unknown"
	case exponent > 9:
		return display.Power(exponent, 4)
	default:
		return fmt.Sprintf("%.2f", math.Pow(10, exponent))
	}
}

package lm

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint/explain"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace/config"
)

type lmScoreCommand struct {
	Texts []string `arg:"" name:"text" help:"Files, which may be gzipped, folders of them, or - for standard input."`
	Model *string  `name:"lm" placeholder:"PATH" help:"Score with this model, in place of the configured one. The embedded English model is called builtin."`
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
	model, err := c.model(ctx, s, text.Paths[0])
	if err != nil {
		return err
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
		if c.JSON() {
			err = terminal.WriteJSON(s.Out, sentenceScoreJSON{sentence, terminal.Number(log10)})
		} else {
			_, err = fmt.Fprintf(s.Out, "%9s  %s\n", display.Score(log10), display.Printable(sentence))
		}
		if err != nil {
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

// model gives the one that --lm names, or else the one that scores expressions beside a text.
func (c *lmScoreCommand) model(ctx context.Context, s *command.Session, text string) (explain.WordModel, error) {
	var flags command.ModelFlags
	if c.Model != nil {
		flags.Models = []command.ModelFlag{{Path: *c.Model, Weight: 1}}
	}
	options, err := s.Options(ctx, text, flags)
	if err != nil {
		return nil, err
	}
	if len(options.Models) != 1 {
		return nil, fmt.Errorf("%s names %d models; choose one with --lm", config.FileName, len(options.Models))
	}
	model, ok := options.Models[0].Model.(explain.WordModel)
	if !ok {
		return nil, errNotNGrams
	}
	return model, nil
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

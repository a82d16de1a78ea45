package expression

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/template/vary"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type sampleCommand struct {
	sourceFlags
	Count   config.Count `short:"n" default:"10" placeholder:"N" help:"How many to draw from each expression (10)."`
	Seed    uint64       `placeholder:"S" help:"The same seed gives the same sentences (0)."`
	Uniform bool         `help:"Make all derivations equally likely, whatever their probability."`
	Unique  bool         `help:"Give no sentence twice."`
	Format  string       `enum:"text,json,rasa" default:"text" placeholder:"text|json|rasa" help:"Print for people, a line of JSON for each sentence, or Rasa's YAML."`
	command.PrettyFlag
	datasetFlags
	temperatureFlag
	command.ConfigFlag
	command.ScoringFlags
}

type temperatureFlag struct {
	Temperature *float64 `group:"Score:" placeholder:"T" help:"Draw by the whole score, with its models, divided by this: lower is more fluent, and higher more varied (1)."`
}

func (f temperatureFlag) temperature() (float64, error) {
	const least, most = 0.001, 1000.0
	if f.Temperature == nil {
		return 1, nil
	} else if !(least <= *f.Temperature && *f.Temperature <= most) {
		return 0, fmt.Errorf("--temperature must be from %g to %g", least, most)
	}
	return *f.Temperature, nil
}

func (c *sampleCommand) isScored() bool {
	return c.Temperature != nil || c.Models != nil || c.Context != nil || c.ColumnWeights != nil || c.WordWeight != nil || c.PhraseWeight != nil
}

func (c *sampleCommand) Run(ctx context.Context, s *command.Session) error {
	temperature, err := c.temperature()
	if err = cmp.Or(err, c.check()); err != nil {
		return err
	} else if c.Uniform && c.isScored() {
		return errors.New("--uniform takes no account of the score; for more variety under a model, raise --temperature")
	}
	picked, err := c.open(s)
	if err != nil {
		return err
	}
	options := vary.Options{Temperature: temperature, Seed: c.Seed, Unique: c.Unique}
	if c.isScored() {
		if options.Options, err = s.Options(ctx, picked.Path, c.ScoringFlags); err != nil {
			return err
		}
		options.MaxWords = 0
	}
	c.marked = map[string]bool{}
	if c.Spans = c.Spans || c.Entities != nil || c.Format == rasaFormat; c.Spans {
		if picked.expressions, err = c.intents(picked); err != nil {
			return err
		}
	}
	headings := c.Format == "text" && len(picked.expressions)+picked.broken > 1
	if c.Format == rasaFormat {
		fmt.Fprint(s.Out, rasaHeader)
	}
	for i, e := range picked.expressions {
		line, indent := "line "+strconv.Itoa(e.line), ""
		if headings {
			if indent = "  "; i > 0 {
				fmt.Fprintln(s.Out)
			}
			heading := s.OutStyle.Paint(terminal.Bold, cmp.Or(e.name, line))
			if e.name != "" {
				heading += " " + s.OutStyle.Paint(terminal.Faint, "("+line+")")
			}
			fmt.Fprintln(s.Out, heading)
		}
		count, err := c.print(ctx, s, e, options, indent)
		reason := ""
		if errors.Is(err, vary.ErrOnlyRepeats) {
			reason, err = ": "+err.Error(), nil
		}
		if err = cmp.Or(err, s.Out.Flush()); err != nil {
			return err
		} else if e.Empty() {
			s.Warn("%s has nothing to draw: every derivation has probability 0", cmp.Or(e.name, line))
		} else if count < int(c.Count) {
			s.Warn("%s gave only %s%s", cmp.Or(e.name, line), display.Plural(count, "sentence"), reason)
		}
	}
	for _, pattern := range c.Entities {
		if !c.marked[pattern] {
			s.Warn("--entity %s marked nothing", display.Quote(pattern))
		}
	}
	return nil
}

// intents leaves out the private definitions, unless they were asked for by name.
func (c *sampleCommand) intents(picked *selection) ([]expression, error) {
	public := slices.DeleteFunc(slices.Clone(picked.expressions), func(e expression) bool { return c.Names == nil && strings.HasPrefix(e.name, "_") })
	if len(public) == 0 && picked.broken == 0 {
		return nil, errors.New(picked.Name + " has only private definitions, which are no intents; choose one with --name")
	}
	return public, nil
}

func (c *sampleCommand) draws(ctx context.Context, s *command.Session, e expression, options vary.Options) (iter.Seq2[string, error], error) {
	if !c.isScored() && !c.Unique {
		return e.Samples(ctx, analysis.SampleOptions{Seed: c.Seed, Uniform: c.Uniform}), nil
	} else if !c.isScored() {
		options.Options = vary.ByExpression(e.Expr, c.Uniform)
	}
	sampler, err := vary.NewSampler(ctx, e.Expr, options)
	if err != nil {
		return nil, err
	} else if sampler.Caveat != "" {
		s.Note("the draws of %s are not exact: %s", cmp.Or(e.name, "line "+strconv.Itoa(e.line)), sampler.Caveat)
	}
	return sampler.Texts(ctx), nil
}

func (c *sampleCommand) print(ctx context.Context, s *command.Session, e expression, options vary.Options, indent string) (count int, err error) {
	const mostPassedOver = 10_000
	draws, err := c.draws(ctx, s, e, options)
	if errors.Is(err, realize.ErrTooLarge) {
		s.Fail(fmt.Errorf("line %d: %w", e.line, err))
		return int(c.Count), nil
	} else if err != nil {
		return 0, err
	}
	pretty, passedOver := c.Using(e.prose(ctx, s, realize.Options{})), 0
	for text, err := range draws {
		if err == nil && (!c.isInSplit(text) || text == "" && c.Format == rasaFormat) {
			if passedOver++; passedOver < mostPassedOver {
				continue
			}
			break
		}
		line := sampleJSON{Name: e.name, Line: e.line, Text: text}
		if err == nil && c.Spans {
			err = c.addSpans(ctx, e, &line, c.Pretty)
		} else if err == nil {
			line.Pretty = pretty.JSON(text)
		}
		switch {
		case err != nil:
			return count, err
		case c.Format == "json":
			err = terminal.WriteJSON(s.Out, line.inCharacters())
		case c.Format == rasaFormat:
			err = writeRasa(s.Out, line, count == 0)
		default:
			_, err = fmt.Fprintln(s.Out, indent+display.Printable(line.marked(false)))
		}
		if count, passedOver = count+1, 0; err != nil || count == int(c.Count) {
			return count, err
		}
	}
	return count, nil
}

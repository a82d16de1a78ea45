package expression

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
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
	command.FormatFlag
	command.PrettyFlag
}

type sampleJSON struct {
	Name   string  `json:"name"`
	Line   int     `json:"line"`
	Text   string  `json:"text"`
	Pretty *string `json:"pretty,omitempty"`
}

func (c *sampleCommand) Run(ctx context.Context, s *command.Session) error {
	picked, err := c.open(s)
	if err != nil {
		return err
	}
	headings := !c.JSON() && len(picked.expressions)+picked.broken > 1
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
		if err := cmp.Or(c.print(ctx, s, e, indent), s.Out.Flush()); err != nil {
			return err
		}
		if e.Empty() {
			s.Warn("%s has nothing to draw: every derivation has probability 0", cmp.Or(e.name, line))
		}
	}
	return nil
}

func (c *sampleCommand) print(ctx context.Context, s *command.Session, e expression, indent string) error {
	left, pretty := c.Count, c.Using(e.prose(ctx, s, realize.Options{}))
	for text, err := range e.Samples(ctx, analysis.SampleOptions{Seed: c.Seed, Uniform: c.Uniform}) {
		switch {
		case err != nil:
		case c.JSON():
			err = terminal.WriteJSON(s.Out, sampleJSON{e.name, e.line, text, pretty.JSON(text)})
		default:
			_, err = fmt.Fprintln(s.Out, indent+display.Printable(pretty.Shown(text)))
		}
		if left--; err != nil || left == 0 {
			return err
		}
	}
	return nil
}

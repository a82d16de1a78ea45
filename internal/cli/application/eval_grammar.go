package application

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend/eval/grammar"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

type evalGrammarCommand struct {
	Pairs string `arg:"" help:"JSON Lines of {\"good\", \"bad\", \"phenomenon\"}, which may be gzipped, or - for standard input."`
	command.FormatFlag
	command.ConfigFlag
	command.JobsFlag
	command.ScoringFlags
}

type grammarRowJSON struct {
	Phenomenon string  `json:"phenomenon"`
	Pairs      int     `json:"pairs"`
	Accuracy   float64 `json:"accuracy"`
	Ties       int     `json:"ties"`
}

func (c *evalGrammarCommand) Run(ctx context.Context, s *command.Session) error {
	var pairs []grammar.Pair
	for pair, err := range corpus.Records(s.Texts(), c.Pairs, grammar.Read) {
		if err != nil {
			return err
		}
		pairs = append(pairs, pair)
	}
	if len(pairs) == 0 {
		return fmt.Errorf("%s has no pairs", corpus.Name(c.Pairs))
	}
	settings, err := s.Settings(c.Pairs, nil, c.ScoringFlags)
	if err != nil {
		return err
	}
	options, err := s.LoadForWords(ctx, settings)
	if err != nil {
		return err
	}
	table, done, bar := grammar.Table{}, 0, s.StartProgress("pairs", len(pairs))
	err = parallel.Map(ctx, c.JobsFor(len(pairs)), slices.Values(pairs), func(ctx context.Context, pair grammar.Pair) (float64, error) {
		return pair.Margin(ctx, options.Scoring)
	}, func(margin float64) error {
		table.Add(pairs[done], margin)
		done++
		bar.Step()
		return nil
	})
	if bar.Close(); err != nil {
		return err
	}
	return c.print(s, table.Rows())
}

func (c *evalGrammarCommand) print(s *command.Session, rows []grammar.Row) error {
	cells := [][]string{{"phenomenon", "pairs", "right %", "ties"}}
	for _, row := range rows {
		accuracy := 100 * float64(row.Right) / float64(row.Pairs)
		if !c.JSON() {
			cells = append(cells, []string{row.Phenomenon, display.Int(row.Pairs), fmt.Sprintf("%.1f", accuracy), display.Int(row.Ties)})
		} else if err := terminal.WriteJSON(s.Out, grammarRowJSON{row.Phenomenon, row.Pairs, accuracy, row.Ties}); err != nil {
			return err
		}
	}
	if !c.JSON() {
		for _, line := range display.Table(cells, 1) {
			fmt.Fprintln(s.Out, line)
		}
	}
	return nil
}

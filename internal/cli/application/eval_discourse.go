package application

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend/eval"
	"github.com/widl-lang/widl/internal/frontend/eval/discourse"
	"github.com/widl-lang/widl/internal/frontend/ordering"
	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune/metric"
)

type evalDiscourseCommand struct {
	Documents []string `arg:"" help:"Documents in their true order: JSON Lines, text files or folders; - for standard input."`
	coherenceModelFlag
	documentFlags
	comparisonFlags
	Search []eval.Method `group:"Search:" default:"auto,G" placeholder:"ROW" help:"The rows for each model: G, auto, astar, bfs, ksteps[:STEPS], beam[:SIZE or RATIO] (auto,G)."`
	command.LimitFlags
}

func (c *evalDiscourseCommand) Run(ctx context.Context, s *command.Session) error {
	if len(c.Search) == 0 || slices.ContainsFunc(c.Search, func(m eval.Method) bool { return m.Algorithm == eval.Lexicographic }) {
		return errors.New("--search takes one or more of G, auto, astar, bfs, ksteps and beam")
	}
	model, settings, err := c.open(c.LimitFlags)
	if err != nil {
		return err
	}
	bags, err := c.bags(s)
	if err != nil {
		return err
	}
	ctx, jobs := memshare.ForJobs(ctx, settings.Options.Memory, c.JobsFor(len(bags)))
	rows := discourse.Rows(model, c.Search)
	table := comparison{
		noun: "document", metrics: []metric.Metric{metric.Tau, metric.BLEU},
		details: []detailColumn{errorsColumn, provedColumn, timeColumn("median ms")},
	}
	trials, bar := make([][]discourse.Trial, len(rows)), s.StartProgress("documents", len(bags))
	err = parallel.Map(ctx, jobs, slices.Values(bags), func(ctx context.Context, bag *ordering.Bag) ([]discourse.Trial, error) {
		return discourse.Try(ctx, bag, rows, settings.Options)
	}, func(tried []discourse.Trial) error {
		table.references = append(table.references, bags[len(table.references)].Reference())
		for row, trial := range tried {
			trials[row] = append(trials[row], trial)
		}
		bar.Step()
		return nil
	})
	if bar.Close(); err != nil {
		return err
	}
	for i, row := range rows {
		sum := discourse.Summarize(trials[i])
		if row.Method.IsBaseline() {
			sum.Proved = math.NaN()
		}
		table.systems = append(table.systems, comparedSystem{row.Name, sum.Orders, sum.Errors, sum.Proved, sum.MedianMilliseconds})
	}
	return c.printComparison(s, table)
}

// bags leaves out the documents that have only one order.
func (c *evalDiscourseCommand) bags(s *command.Session) ([]*ordering.Bag, error) {
	documents, err := c.allDocuments(s, c.Documents)
	if err != nil {
		return nil, err
	}
	var bags []*ordering.Bag
	for _, d := range documents {
		if len(slices.Compact(d.Written())) < 2 {
			continue
		}
		bag, err := ordering.NewBag(d)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.Place, err)
		}
		bags = append(bags, bag)
	}
	if bags == nil {
		return nil, errors.New("no document has two different sentences")
	}
	if short := len(documents) - len(bags); short > 0 {
		s.Note("leaving out %s of fewer than two different sentences", display.Plural(short, "document"))
	}
	return bags, nil
}

// Package tuning holds the flags and the output of the commands that fit weights.
package tuning

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// Flags are those of each subcommand of `widl tune`.
type Flags struct {
	weightsOutputFlag
	FitFlags
}

// FitFlags control the tuning itself.
type FitFlags struct {
	command.JobsFlag
	Metric   *string           `group:"Tuning:" enum:"bleu,rouge2,tau,exact" placeholder:"NAME" help:"What to raise, if not the command's own metric: bleu, rouge2, tau or exact."`
	K        config.ListLength `group:"Tuning:" name:"k" short:"k" default:"100" placeholder:"N" help:"How many realizations each search adds to the lists (100)."`
	Rounds   config.Count      `group:"Tuning:" default:"15" placeholder:"N" help:"Move the weights at most this often (15)."`
	Restarts uint16            `group:"Tuning:" default:"20" placeholder:"N" help:"Random points to climb from in each round (20)."`
	Seed     uint64            `group:"Tuning:" default:"1" placeholder:"N" help:"Seed the random points and directions (1)."`
}

// A Task is what a subcommand asks to have tuned.
type Task struct {
	Problems []tune.Problem
	// Options hold the weights to start from.
	Options realize.Options
	// Metric holds unless --metric is given.
	Metric metric.Metric
	// Tight is [tune.Options.Tight].
	Tight bool
}

// MetricOr gives the metric of --metric, or else the command's own.
func (f FitFlags) MetricOr(usual metric.Metric) metric.Metric {
	for _, m := range []metric.Metric{metric.BLEU, metric.ROUGE2, metric.Tau, metric.Exact} {
		if f.Metric != nil && *f.Metric == m.Name() {
			return m
		}
	}
	return usual
}

// Fit tunes, with progress and the scores on standard error.
func (f FitFlags) Fit(ctx context.Context, s *command.Session, t Task) (tune.Result, error) {
	m := f.MetricOr(t.Metric)
	options := tune.Options{Search: t.Options, Metric: m, Rounds: int(f.Rounds), Restarts: int(f.Restarts), Seed: f.Seed, Tight: t.Tight}
	options.Search.K = int(f.K)
	ctx, options.Jobs = memshare.ForJobs(ctx, options.Search.Memory, f.JobsFor(len(t.Problems)))

	bar := s.StartProgress("Searching", len(t.Problems))
	options.OnSearch = func() { bar.Step() }
	options.OnRound = func(r tune.Round) {
		bar.Close()
		fmt.Fprintf(s.Stderr, "round %d: %s %s, %s", r.Number, metric.Title(m), m.Format(r.Score), display.Plural(r.Candidates, "candidate"))
		if r.Unproved > 0 {
			fmt.Fprintf(s.Stderr, ", %s not proved", display.Plural(r.Unproved, "list"))
		}
		fmt.Fprintln(s.Stderr)
		bar = s.StartProgress("Searching", len(t.Problems))
	}
	result, err := tune.Run(ctx, t.Problems, options)
	if bar.Close(); err != nil {
		return result, err
	}
	if start, best := m.Format(result.Start.Score), m.Format(result.Best.Score); result.Best.Number == 0 {
		fmt.Fprintf(s.Stderr, "Found no better weights: %s stays at %s.\n", metric.Title(m), start)
	} else {
		fmt.Fprintf(s.Stderr, "Took the weights of round %d: %s was %s and is now %s.\n", result.Best.Number, metric.Title(m), start, best)
	}
	return result, nil
}

// Reweighted gives a copy of some settings with other weights.
func Reweighted(settings *config.Config, weights realize.Scoring) *config.Config {
	tuned := *settings
	tuned.Options.Columns, tuned.Options.Words, tuned.Options.Phrases = weights.Columns, weights.Words, weights.Phrases
	tuned.Models = slices.Clone(settings.Models)
	for i := range tuned.Models {
		tuned.Models[i].Weight = weights.Models[i].Weight
	}
	return &tuned
}

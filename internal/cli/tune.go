package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type tuneFlags struct {
	weightsOutputFlag
	fitFlags
}

type fitFlags struct {
	jobsFlag
	Metric   *string           `group:"Tuning:" enum:"bleu,rouge2,tau,exact" placeholder:"NAME" help:"What to raise, if not the command's own metric: bleu, rouge2, tau or exact."`
	K        config.ListLength `group:"Tuning:" name:"k" short:"k" default:"100" placeholder:"N" help:"How many realizations each search adds to the lists (100)."`
	Rounds   config.Count      `group:"Tuning:" default:"15" placeholder:"N" help:"Move the weights at most this often (15)."`
	Restarts uint16            `group:"Tuning:" default:"20" placeholder:"N" help:"Random points to climb from in each round (20)."`
	Seed     uint64            `group:"Tuning:" default:"1" placeholder:"N" help:"Seed the random points and directions (1)."`
}

// A tuning is what a subcommand asks to have tuned.
type tuning struct {
	problems []tune.Problem
	// options hold the weights to start from.
	options realize.Options
	// metric holds unless --metric is given.
	metric metric.Metric
	// tight is [tune.Options.Tight].
	tight bool
}

func (f fitFlags) metricOr(usual metric.Metric) metric.Metric {
	for _, m := range []metric.Metric{metric.BLEU, metric.ROUGE2, metric.Tau, metric.Exact} {
		if f.Metric != nil && *f.Metric == m.Name() {
			return m
		}
	}
	return usual
}

// fit tunes, with progress and the scores on standard error.
func (f fitFlags) fit(ctx context.Context, s *session, t tuning) (tune.Result, error) {
	m := f.metricOr(t.metric)
	options := tune.Options{Search: t.options, Metric: m, Rounds: int(f.Rounds), Restarts: int(f.Restarts), Seed: f.Seed, Tight: t.tight}
	options.Search.K = int(f.K)
	ctx, options.Jobs = memshare.ForJobs(ctx, options.Search.Memory, f.jobsFor(len(t.problems)))

	bar := s.startProgress("Searching", len(t.problems))
	options.OnSearch = func() { bar.step() }
	options.OnRound = func(r tune.Round) {
		bar.close()
		fmt.Fprintf(s.stderr, "round %d: %s %s, %s", r.Number, metricTitle(m), m.Format(r.Score), display.Plural(r.Candidates, "candidate"))
		if r.Unproved > 0 {
			fmt.Fprintf(s.stderr, ", %s not proved", display.Plural(r.Unproved, "list"))
		}
		fmt.Fprintln(s.stderr)
		bar = s.startProgress("Searching", len(t.problems))
	}
	result, err := tune.Run(ctx, t.problems, options)
	if bar.close(); err != nil {
		return result, err
	}
	if start, best := m.Format(result.Start.Score), m.Format(result.Best.Score); result.Best.Number == 0 {
		fmt.Fprintf(s.stderr, "Found no better weights: %s stays at %s.\n", metricTitle(m), start)
	} else {
		fmt.Fprintf(s.stderr, "Took the weights of round %d: %s was %s and is now %s.\n", result.Best.Number, metricTitle(m), start, best)
	}
	return result, nil
}

// reweighted gives a copy of some settings with other weights.
func reweighted(settings *config.Config, weights realize.Scoring) *config.Config {
	tuned := *settings
	tuned.Options.Columns, tuned.Options.Words, tuned.Options.Phrases = weights.Columns, weights.Words, weights.Phrases
	tuned.Models = slices.Clone(settings.Models)
	for i := range tuned.Models {
		tuned.Models[i].Weight = weights.Models[i].Weight
	}
	return &tuned
}

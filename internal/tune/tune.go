// Package tune fits the weights of a score to reference texts, by minimum error rate training (Och 2003;
// thesis 7.2). Each round searches every problem, merges the k-best lists into those of earlier rounds, and
// moves the weights to where the metric is highest on the merged lists.
package tune

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/realize"
)

// A Problem is an expression with the text that it should give.
type Problem struct {
	// Name says where the problem comes from, such as "dev.txt:12", for errors.
	Name      string
	Expr      *analysis.Expr
	Reference string
	// Models replace, index by index, the models of the options, and take their weights. A nil replaces none.
	Models []realize.Model
	// Search, if set, is called in place of realize.Search on Expr, from any goroutine. It may build its
	// expression from the weights, drop realizations, or respell their texts as the metric should see them.
	// The first realization counts as the answer, and an empty list as an empty text.
	Search func(context.Context, realize.Options) (realize.Result, error)
}

// Options control a tuning.
type Options struct {
	// Search holds the weights to start from, and the length K of each list. A search that meets its time
	// limit makes the tuning unrepeatable, and nothing else does.
	Search realize.Options
	Metric metric.Metric
	// Rounds limits how often the weights move. Each move, and the start, costs a search of every problem.
	Rounds int
	// Restarts is how many random points each round climbs from, besides the weights so far.
	Restarts int
	Seed     uint64
	// Tight takes the best of a round's climbs, for when the problems themselves are what must come out
	// right. Otherwise the better ones are averaged, and drawn back toward the start where the climbs
	// disagree, which carries over better to unseen problems.
	Tight bool
	// Jobs is how many searches or climbs run at once. It has no effect on the result.
	Jobs int
	// OnSearch and OnRound, if set, are called from the caller's goroutine after each search and each round.
	OnSearch func()
	OnRound  func(Round)
}

// A Round is a search of every problem under some weights.
type Round struct {
	// Number is 0 for the weights at the start.
	Number  int
	Scoring realize.Scoring
	// Score is the metric on the texts that the searches found best.
	Score float64
	// Candidates counts the entries of the merged lists, of which this round added Added.
	Candidates, Added int
	// Unproved counts the searches that did not prove their lists.
	Unproved int
}

// A Result holds the first round, and the earliest that scored highest.
type Result struct{ Start, Best Round }

// Run tunes the weights of columns, models, words and phrases, until the lists stop growing or the rounds run
// out. Only ratios matter to a score, so the sizes of the weights keep the sum that they began with. A feature
// that is the same throughout each list keeps its weight. The weight of a column or a model never turns
// negative, which would ask for unlikely texts and slow the search. Weights are rounded before they are
// tried, so those that are written down give the score that is reported.
func Run(ctx context.Context, problems []Problem, options Options) (Result, error) {
	if len(problems) == 0 {
		return Result{}, errors.New("there is nothing to tune on")
	}
	t := &tuner{Options: options, problems: problems, pool: newPool(problems, options.Metric, options.Search.Scoring)}
	random := rand.New(rand.NewPCG(options.Seed, 0))
	round, err := t.searchAll(ctx, 0, options.Search.Scoring)
	if err != nil {
		return Result{}, err
	}
	result := Result{round, round}
	for round.Number < options.Rounds && round.Added > 0 {
		next, err := t.propose(ctx, random, result.Best.Scoring, round.Scoring)
		if err != nil {
			return Result{}, err
		}
		if slices.Equal(t.pool.weights(next), t.pool.weights(round.Scoring)) {
			break
		}
		if round, err = t.searchAll(ctx, round.Number+1, next); err != nil {
			return Result{}, err
		}
		if round.Score > result.Best.Score+leastGain {
			result.Best = round
		}
	}
	return result, nil
}

type tuner struct {
	Options
	problems []Problem
	pool     *pool
}

func (t *tuner) searchAll(ctx context.Context, number int, scoring realize.Scoring) (Round, error) {
	options := t.Search
	options.Scoring = scoring
	search := func(ctx context.Context, p Problem) (realize.Result, error) {
		found, err := p.search(ctx, options)
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%s: %w", p.Name, err)
		}
		return found, err
	}
	round := Round{Number: number, Scoring: scoring}
	var answers []metric.Stats
	err := parallel.Map(ctx, t.Jobs, slices.Values(t.problems), search, func(found realize.Result) error {
		answer, added := t.pool.merge(len(answers), found.Realizations)
		answers, round.Added = append(answers, answer), round.Added+added
		if !found.Settled() {
			round.Unproved++
		}
		if t.OnSearch != nil {
			t.OnSearch()
		}
		return nil
	})
	if err != nil {
		return Round{}, err
	}
	round.Score, round.Candidates = metric.Total(t.Metric, answers), t.pool.size
	if t.OnRound != nil {
		t.OnRound(round)
	}
	return round, nil
}

func (p *Problem) search(ctx context.Context, options realize.Options) (realize.Result, error) {
	if len(p.Models) > len(options.Models) {
		return realize.Result{}, errors.New("the problem has more models than there are weights")
	}
	options.Models = slices.Clone(options.Models)
	for i, model := range p.Models {
		if model != nil {
			options.Models[i].Model = model
		}
	}
	if p.Search != nil {
		return p.Search(ctx, options)
	}
	return realize.Search(ctx, p.Expr, options)
}

package search

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A tokenSearch is for a model that reads a token at a time, and whose every token is slow. The prefixes that it has read form a
// tree (tokens_tree.go), which two searches share.
//
//  1. The usual search lists texts by the rest of the score: all of them if they are few, and otherwise the best few.
//  2. A* reads the listed texts, always going on with the cheapest prefixes (tokens_astar.go). If the list is whole, that is a proof.
//  3. Otherwise a beam search builds texts word by word (tokens_beam.go).
//
// A* takes finished texts because a word can change the tokens before it, so that the cost of some first words bounds nothing.
type tokenSearch struct {
	*lazySearch
	tree *tokenTree
	// rest is the score without the token model.
	rest Scoring
	// others is the most that the other sentence models add, or +Inf if they state no bound that is sure enough.
	others sentenceBound
	// open holds the listed texts that may yet enter the top.
	open []listedText
	// cheapest gives the best derivation that is known of a text.
	cheapest map[string]graph.Path
	// pruned says that a text was passed over on the strength of others.
	pruned bool
}

const (
	// An expression is listed whole if it has at most so many derivations, and so many words in all of them.
	mostListed, mostListedWords = 10_000, 250_000
	// Of any other, the list has so many more texts than are wanted.
	spareListed = 3
	// These are shares of the time that is left when each stage begins.
	listShare, othersShare, proofShare = 0.2, 0.25, 0.75
)

// tokenModel gives the index of the first model that can be searched by tokens, or −1.
func (s *Scoring) tokenModel() int {
	return slices.IndexFunc(s.Models, func(model models.Weighted) bool {
		_, ok := model.Model.(scoring.TokenModel)
		return ok && model.Weight > 0
	})
}

func (s *search) runByTokens(ctx context.Context, plan *graph.Plan, index int) (Result, error) {
	t := &tokenSearch{lazySearch: newLazySearch(s), cheapest: map[string]graph.Path{}}
	t.tree = newTokenTree(s.options.Models[index], s.options.Fragment)
	t.rest = s.options.Scoring
	t.rest.Models = slices.Clone(t.rest.Models)
	t.rest.Models[index].Model = scoring.Null{}
	if t.others = t.statedBound(t.rest.Models); t.others.p < s.options.Confidence {
		t.others = sentenceBound{math.Inf(1), 1}
	}
	size := t.listSize(plan)
	s.UseShare(listShare, func() { s.list(plan, size) })
	if s.first.Edges == nil {
		return s.result(), ctx.Err()
	} else if len(s.best) == 0 {
		s.addPaths(s.first)
	}
	isWhole := s.proved && len(s.best) < size
	unlisted := t.frontier(nil, isWhole)
	s.Resume()
	err := t.search(ctx, plan, unlisted)
	if err != nil && !errors.Is(err, errLate) {
		return Result{}, err
	}
	return t.conclude(unlisted), ctx.Err()
}

func (t *tokenSearch) listSize(plan *graph.Plan) int {
	const widestCounted = 16 // To count the derivations of a wider expression may take long.
	if _, longest := t.graph.Lengths(); plan.Expr.Width() <= widestCounted {
		if size := plan.Expr.Metrics().Size; size.IsInt64() && size.Int64() <= int64(min(mostListed, mostListedWords/max(longest, 1))) {
			return int(size.Int64()) + 1
		}
	}
	return t.k + spareListed
}

// search is given the least cost, without the sentence models, of a text that is not listed.
func (t *tokenSearch) search(ctx context.Context, plan *graph.Plan, unlisted float64) (err error) {
	if err := t.openList(ctx); err != nil {
		return err
	}
	if t.UseShare(othersShare, func() { err = t.askOthers(ctx) }); err != nil && !errors.Is(err, errLate) {
		return err
	}
	t.Resume()
	t.UseShare(proofShare, func() { err = t.runAStar(ctx) })
	if err != nil && !errors.Is(err, errLate) || t.leastCost(unlisted) >= t.upperBound() {
		return err
	}
	t.Resume()
	if err := newTokenBeam(t, plan).run(ctx); err != nil {
		return err
	}
	t.Resume()
	return t.runAStar(ctx)
}

// upperBound is the cost under which a text could still enter the top.
func (t *tokenSearch) upperBound() float64 {
	if len(t.top) < t.k {
		return math.Inf(1)
	}
	cost := t.top[t.k-1].cost
	return cost - graph.Tolerance(cost)
}

// leastCost bounds the whole cost of every text that has not been scored.
func (t *tokenSearch) leastCost(unlisted float64) float64 {
	least := unlisted
	if !math.IsInf(least, 1) {
		least -= t.others.log10
	}
	for i := range t.open {
		least = min(least, t.bound(&t.open[i]))
	}
	return least
}

// read asks the model about the next tokens after some prefixes.
func (t *tokenSearch) read(ctx context.Context, prefixes []*prefix) error {
	return t.ask(ctx, func(ctx context.Context) error {
		work, err := t.tree.read(ctx, prefixes)
		t.states += len(prefixes)
		t.Spend(work)
		return err
	})
}

func (t *tokenSearch) conclude(unlisted float64) Result {
	result, least := Result{States: t.states}, t.leastCost(unlisted)
	for _, one := range t.top {
		result.Realizations = append(result.Realizations, one.Realization)
	}
	isBounded := !math.IsInf(unlisted, 1) || slices.ContainsFunc(t.open, func(l listedText) bool { return !l.wasAsked })
	isSettled, restsOnOthers := least >= t.upperBound(), t.others.p < 1 && (t.pruned || isBounded)
	switch {
	case isSettled && !restsOnOthers:
		result.Optimal = true
	case isSettled:
		result.Confidence, result.Gap = t.others.p, math.Inf(1)
	case restsOnOthers:
		result.Gap = math.Inf(1)
	default:
		result.Gap = max(t.top[0].cost-least, 0)
	}
	return result
}

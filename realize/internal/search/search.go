// Package search finds the cheapest distinct texts of an expression, and the derivations of a given text.
//
// The default algorithm keeps an upper bound, the cost of the K-th best text so far, and a lower bound on all
// derivations. It has an answer after step 2, and works until the bounds meet or the budget runs out.
//
//  1. Compile the expression (package graph) and combine the models (package models).
//  2. Dive: follow one greedy path, for a first text (dive.go).
//  3. Build the relaxation (package bound), which bounds the cost of finishing any hypothesis.
//  4. Sweep: run a beam search over cuts, ranked and pruned by that bound (sweep.go).
//  5. Read the K best distinct texts from the lattice that the sweep kept (lattice.go).
//  6. Stop if the beam pruned nothing under the upper bound. If it did, improve the relaxation and go back to
//     step 4 with a wider beam.
//
// Start with auto.go, which is that loop. A forest's parts are searched by package forest (parts.go). lazy.go adds the
// models that score only finished texts, and tokens.go those that read a token at a time. The thesis's algorithms are in
// thesis.go and events.go, and match.go scores a given text. Only what package realize calls is exported: [Run],
// [Matcher], [SumDerivations] and their types.
package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/forest"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// Options are those of package realize, checked and with their defaults filled in.
type Options struct {
	Scoring
	Algorithm                    string
	K, MaxWords, Steps, BeamSize int
	BeamRatio, Confidence        float64
}

// These are the values of Options.Algorithm. Any other means A*.
const auto, kSteps, beamSearch, breadthFirst = "auto", "ksteps", "beam", "bfs"

// A Result lists distinct texts, best first. Package realize documents its fields.
type Result struct {
	Realizations     []Realization
	Optimal, TooLong bool
	Gap, Confidence  float64
	States           int
}

// Run finds the best texts of an expression that has a derivation. If the budget runs out, it gives the best so far.
func Run(ctx context.Context, b *budget.Budget, plan *graph.Plan, options Options) (Result, error) {
	s := newSearch(b, plan, options)
	if index := options.tokenModel(); index >= 0 && options.Algorithm == auto {
		return s.runByTokens(ctx, plan, index)
	} else if options.weighsSentences() {
		return s.runLazily(ctx, plan)
	}
	s.run()
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	result := s.result()
	// Sentence models of weight 0 are features all the same.
	_, err := options.addSentenceScores(ctx, result.Realizations)
	return result, err
}

// A search holds what all the algorithms share: the problem, and the best that is known of its answer.
type search struct {
	*budget.Budget
	options   Options
	graph     *graph.Graph
	product   *models.Product
	atomGuide *atomGuide
	sweeper   sweeper
	detail    bound.Detail
	firstBeam int
	// relaxation is kept for a longer list, until it is tightened to one list's upper bound.
	relaxation *bound.Relaxation
	// chart is nil unless the graph has parts, or wide choices and only narrow interleaves.
	chart *forest.Chart
	// narrow says that the chart takes the whole expression, and not only its parts.
	narrow         bool
	firstChartBeam int

	// first is the dive's path, which is the answer if the algorithm finds no other.
	first graph.Path
	// best holds up to K distinct texts, cheapest first.
	best []candidate
	// lowerBound is the least that any derivation can cost.
	lowerBound float64
	proved     bool
	states     int
}

type candidate struct {
	graph.Path
	text string
}

func newSearch(b *budget.Budget, plan *graph.Plan, options Options) *search {
	s := &search{Budget: b, options: options, detail: bound.DefaultDetail, firstBeam: max(8, 2*options.K), lowerBound: math.Inf(-1)}
	s.graph = graph.Compile(plan, options.Weights, graph.ForSearch)
	// The thesis's bound takes each word's own probability, so its algorithms need itemized scores.
	request := scoring.Request{Atoms: s.graph.Atoms, Fragment: options.Fragment, Itemized: options.Algorithm != auto}
	s.product = models.NewProduct(b, s.graph, options.Models, request, options.MaxWords)
	s.atomGuide = newAtomGuide(s.graph, s.product)
	s.sweeper = sweeper{Graph: s.graph, Budget: s.Budget, product: s.product, keepsRecombined: options.K > 1}
	s.prepareChart(plan)
	return s
}

func (s *search) run() {
	if s.chart != nil {
		s.runWithChart()
		return
	}
	if s.first.Edges == nil {
		s.findFirst()
	}
	if s.first.Edges == nil {
		return
	}
	if s.options.Algorithm == auto {
		s.runAuto()
	} else {
		s.runThesisAlgorithm()
	}
}

// upperBound is the cost under which a derivation could still change the K-best list.
func (s *search) upperBound() float64 {
	if len(s.best) < s.options.K {
		return math.Inf(1)
	}
	cost := s.best[len(s.best)-1].Cost
	return cost - graph.Tolerance(cost)
}

func (s *search) raiseLowerBound(lowerBound float64) { s.lowerBound = max(s.lowerBound, lowerBound) }

// addPaths merges paths into the K-best list.
func (s *search) addPaths(paths ...graph.Path) {
	for _, p := range paths {
		s.best = append(s.best, candidate{p, s.graph.Text(p.Edges)})
	}
	slices.SortStableFunc(s.best, func(a, b candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	seen := make(map[string]bool, len(s.best))
	s.best = slices.DeleteFunc(s.best, func(c candidate) bool {
		repeated := seen[c.text]
		seen[c.text] = true
		return repeated
	})
	s.best = s.best[:min(len(s.best), s.options.K)]
}

// conclude records that every derivation cheaper than unexplored has been considered. That raises the lower bound,
// and proves the list if unexplored reaches the upper bound.
func (s *search) conclude(unexplored float64) {
	if len(s.best) > 0 {
		if s.chart == nil || !s.chart.Pruned {
			s.raiseLowerBound(min(unexplored, s.best[0].Cost))
		}
		s.proved = s.proved || unexplored >= s.upperBound()
	}
}

// sweep runs one beam search, and adds what it finds to the list.
func (s *search) sweep(guide guide, beam beam) {
	s.addOutcome(s.sweeper.run(guide, beam, s.upperBound()))
}

func (s *search) addOutcome(outcome *outcome) {
	s.states += outcome.states
	if !outcome.finished {
		return
	}
	paths, complete := s.bestDistinct(&outcome.lattice)
	s.addPaths(s.graph.WithSwaps(paths, s.options.K)...)
	if complete {
		s.conclude(outcome.leastDiscarded)
	}
}

func (s *search) result() Result {
	if len(s.best) == 0 {
		if s.first.Edges == nil {
			return Result{Optimal: s.proved, States: s.states, TooLong: true}
		}
		s.addPaths(s.first)
	}
	result := Result{Realizations: make([]Realization, 0, len(s.best)), Optimal: s.proved, States: s.states}
	if gap := s.best[0].Cost - s.lowerBound; !s.proved && gap > 2*graph.Tolerance(s.lowerBound) {
		result.Gap = gap
	}
	reader := newFeatureReader(s.graph, &s.options.Scoring)
	for _, c := range s.best {
		result.Realizations = append(result.Realizations, reader.realization(c.Edges))
	}
	// Scores are summed afresh from their features, and rounding may differ from the search's own.
	slices.SortStableFunc(result.Realizations, func(a, b Realization) int { return cmp.Compare(b.Score, a.Score) })
	return result
}

package realize

import (
	"cmp"
	"math"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

// A path is a derivation, as the edges that it takes.
type path struct {
	edges []int32
	cost  float64
}

// A search holds what all the algorithms share: the problem, and the best that is known of its answer.
type search struct {
	*budget
	options   Options
	graph     *graph
	contexts  *contextTable
	outlook   *outlookGuide
	sweeper   sweeper
	detail    detail
	firstBeam int

	// firstGuess is the answer if the algorithm finds no other.
	firstGuess path
	// best holds up to K distinct texts, cheapest first.
	best []candidate
	// floor is the least that any derivation can cost.
	floor  float64
	proved bool
	states int
}

type candidate struct {
	path
	text string
}

// What some steps count for in a budget, where following one arc of a relaxation counts for 1.
const (
	moveWork  = 16
	modelWork = 32
)

func newSearch(b *budget, expr *analysis.Expr, options Options) *search {
	s := &search{budget: b, options: options, detail: usualDetail, firstBeam: max(8, 2*options.K), floor: math.Inf(-1)}
	s.graph = compile(expr, &s.options.Scoring, forSearch)
	// The thesis's bound takes each word's own probability, so its algorithms need scores left in place.
	s.contexts = newContextTable(s.graph, &s.options.Scoring, options.Algorithm != Auto, int(b.memory/transitionsShare))
	s.contexts.remembered = &b.remembered
	s.contexts.limit = newWordLimit(s.graph, options.MaxWords)
	s.outlook = newOutlookGuide(s.graph, s.contexts)
	s.sweeper = sweeper{graph: s.graph, budget: s.budget, contexts: s.contexts, keepsRivals: options.K > 1}
	return s
}

func (s *search) run() {
	if s.guess(); s.firstGuess.edges == nil {
		return
	}
	if s.options.Algorithm == Auto {
		s.improveAndProve()
	} else {
		s.runThesisAlgorithm()
	}
}

// tolerance is how far apart two costs may be and still tie. It covers rounding in long sums.
func tolerance(cost float64) float64 { return 1e-6 + 1e-11*math.Abs(cost) }

func compareCosts(a, b float64) int { return cmp.Compare(a, b) }

// ceiling is the cost under which a derivation could still change the list.
func (s *search) ceiling() float64 {
	if len(s.best) < s.options.K {
		return math.Inf(1)
	}
	cost := s.best[len(s.best)-1].cost
	return cost - tolerance(cost)
}

func (s *search) raiseFloor(floor float64) { s.floor = max(s.floor, floor) }

// adopt merges paths into the list.
func (s *search) adopt(paths ...path) {
	for _, p := range paths {
		s.best = append(s.best, candidate{p, s.graph.text(p.edges)})
	}
	slices.SortStableFunc(s.best, func(a, b candidate) int { return compareCosts(a.cost, b.cost) })
	seen := make(map[string]bool, len(s.best))
	s.best = slices.DeleteFunc(s.best, func(c candidate) bool {
		repeated := seen[c.text]
		seen[c.text] = true
		return repeated
	})
	s.best = s.best[:min(len(s.best), s.options.K)]
}

// conclude takes in that every derivation cheaper than unexplored has been weighed against the list.
func (s *search) conclude(unexplored float64) {
	if len(s.best) > 0 {
		s.raiseFloor(min(unexplored, s.best[0].cost))
		s.proved = s.proved || unexplored >= s.ceiling()
	}
}

// sweep runs one beam search, and adopts what it finds.
func (s *search) sweep(guide guide, beam beam) {
	s.adoptOutcome(s.sweeper.run(guide, beam, s.ceiling()))
}

func (s *search) adoptOutcome(outcome *outcome) {
	s.states += outcome.states
	if !outcome.finished {
		return
	}
	paths, complete := outcome.lattice.bestDistinct(s.graph, s.options.K, s.budget)
	if s.adopt(s.graph.withSwaps(paths, s.options.K)...); complete {
		s.conclude(outcome.leastDiscarded)
	}
}

func (s *search) result() Result {
	if len(s.best) == 0 {
		if s.firstGuess.edges == nil {
			return Result{Optimal: s.proved, States: s.states, TooLong: true}
		}
		s.adopt(s.firstGuess)
	}
	result := Result{Optimal: s.proved, States: s.states}
	if gap := s.best[0].cost - s.floor; !s.proved && gap > 2*tolerance(s.floor) {
		result.Gap = gap
	}
	reader := newPathReader(s.graph, &s.options.Scoring)
	for _, c := range s.best {
		result.Realizations = append(result.Realizations, reader.realization(c.edges))
	}
	// Scores are summed afresh from their features, and rounding may differ from the search's own.
	slices.SortStableFunc(result.Realizations, func(a, b Realization) int { return compareCosts(b.Score, a.Score) })
	return result
}

package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// findFirst finds one derivation, so that a search has an answer however early it is stopped.
func (s *search) findFirst() {
	if s.product.NoTextFits() {
		s.proved = true
		return
	}
	s.first = s.dive(false)
	if s.first.Edges == nil {
		s.findWithinLimit()
		return
	}
	// Under a movement penalty, a jump ahead looks cheap but adds to the cost of every later step. So the
	// arguments' own order is tried too.
	if s.graph.Penalized {
		if inOrder := s.dive(true); inOrder.Cost < s.first.Cost {
			s.first = inOrder
		}
	}
}

// dive takes the edge with the best estimate at each cut. With inOrder it considers only the first argument that
// can move. Once the budget is exhausted it takes the first edge that it meets, which finishes in linear time. It
// gives no edges if the word limit stops it.
func (s *search) dive(inOrder bool) graph.Path {
	guide := *s.atomGuide
	guide.entersParts = true
	g, at, walker := s.graph, guide.Start(), s.graph.Walk()
	var successors []bound.Successor
	var edges []int32
	s.raiseLowerBound(at.Bound)
	for len(edges) == 0 || g.Edges[edges[len(edges)-1]].Kind != graph.FinishEdge {
		successors = successors[:0]
		here := walker.Cut()
		g.EachMove(here, walker.Thread(), func(id int32, charge float64) bool {
			if inOrder && len(successors) > 0 && g.Edges[id].Thread != g.Edges[successors[0].Edge].Thread {
				return false
			}
			successors = guide.follow(&at, here, id, charge, math.Inf(1), successors)
			return s.Spend(budget.ModelWork) && s.Hold(s.product.Bytes(), budget.Contexts) || len(successors) == 0
		})
		if len(successors) == 0 {
			return graph.Path{Cost: math.Inf(1)}
		}
		best := slices.MinFunc(successors, func(a, b bound.Successor) int { return cmp.Compare(a.Estimate, b.Estimate) })
		edges, at = append(edges, best.Edge), best.Hypothesis
		walker.Take(best.Edge)
	}
	return graph.Path{Edges: edges, Cost: at.Cost}
}

// findWithinLimit looks for any text within the word limit, where a dive could not. That happens only when an
// interleave must shuffle and the shortest choices leave no argument long enough to split.
func (s *search) findWithinLimit() {
	for size := 8 * s.options.K; len(s.best) == 0 && s.unfinished(); size = widen(size, 4) {
		outcome := s.sweeper.run(s.atomGuide, beamOf(size), s.upperBound())
		s.addOutcome(outcome)
		if outcome.finished && math.IsInf(outcome.leastDiscarded, 1) && len(s.best) == 0 {
			s.proved = true
		}
	}
	if len(s.best) > 0 {
		s.first = s.best[0].Path
	}
}

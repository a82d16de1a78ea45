package realize

import (
	"math"
	"slices"
)

// guess finds a first derivation, so that a search has an answer however early it is stopped.
func (s *search) guess() {
	if limit := s.contexts.limit; limit != nil && limit.spare < 0 {
		s.proved = true
		return
	}
	if s.firstGuess = s.dive(false); s.firstGuess.edges == nil {
		s.findFit()
		return
	}
	// A greedy jump under a movement penalty looks cheap, and is paid for at every later step.
	if s.graph.penalized {
		if inOrder := s.dive(true); inOrder.cost < s.firstGuess.cost {
			s.firstGuess = inOrder
		}
	}
}

// dive takes the most promising edge at each cut, or of the first argument that can move. Once the
// budget is spent it takes the first edge that it meets, which finishes in linear time. It gives no
// edges if the word limit stops it.
func (s *search) dive(inOrder bool) path {
	g, at := s.graph, s.outlook.start()
	here := make(cut, g.cutSize)
	var successors []successor
	var edges []int32
	for s.raiseFloor(at.bound); len(edges) == 0 || g.edges[edges[len(edges)-1]].kind != finishEdge; {
		successors = successors[:0]
		g.eachMove(here, 0, func(id int32, charge float64) bool {
			if inOrder && len(successors) > 0 && g.edges[id].thread != g.edges[successors[0].edge].thread {
				return false
			}
			successors = s.outlook.follow(&at, here, id, charge, math.Inf(1), successors)
			return s.spend(modelWork) && s.hold(s.contexts.bytes(), heldContexts) || len(successors) == 0
		})
		if len(successors) == 0 {
			return path{cost: math.Inf(1)}
		}
		best := slices.MinFunc(successors, func(a, b successor) int { return compareCosts(a.promise, b.promise) })
		edges, at = append(edges, best.edge), best.hypothesis
		g.advance(here, &g.edges[best.edge])
	}
	return path{edges, at.cost}
}

package realize

import (
	"math"
	"slices"
)

// dive finds a first derivation greedily, so that a search has an answer however early it is stopped.
// Once the budget is spent it takes the first edge that it meets, which finishes in linear time.
func (s *search) dive() {
	g, at := s.graph, s.outlook.start()
	here := make(cut, g.cutSize)
	var successors []successor
	var edges []int32
	for s.raiseFloor(at.bound); len(edges) == 0 || g.edges[edges[len(edges)-1]].kind != finishEdge; {
		successors = successors[:0]
		g.eachMove(here, 0, func(id int32, charge float64) bool {
			successors = s.outlook.follow(&at, here, id, charge, math.Inf(1), successors)
			return s.spend(modelWork) && s.hold(s.contexts.bytes(), contextsShare)
		})
		best := slices.MinFunc(successors, func(a, b successor) int { return compareCosts(a.promise, b.promise) })
		edges, at = append(edges, best.edge), best.hypothesis
		g.advance(here, &g.edges[best.edge])
	}
	s.firstGuess = path{edges, at.cost}
}

package realize

import (
	"math"
	"slices"
)

// dive finds a first derivation greedily, so that a search has an answer however early it is stopped.
// Once the budget is spent it takes the first edge that it meets, which finishes in linear time.
func (s *search) dive() {
	type step struct {
		before hypothesis
		edge   int32
	}
	var (
		g          = s.graph
		steps      []step
		successors []successor
		deadEnds   = stateTable{cutSize: g.cutSize}
		here, next = make(cut, g.cutSize), make(cut, g.cutSize)
		at         = s.outlook.start()
	)
	s.raiseFloor(at.bound)
	for len(steps) == 0 || g.edges[steps[len(steps)-1].edge].kind != finishEdge {
		successors = successors[:0]
		g.eachMove(here, 0, func(id int32, charge float64) bool {
			if deadEnds.len() > 0 {
				copy(next, here)
				if g.advance(next, &g.edges[id]); deadEnds.contains(next, 0) {
					return true
				}
			}
			successors = s.outlook.follow(&at, here, id, charge, math.Inf(1), successors)
			return s.spend(modelWork) && s.hold(s.contexts.bytes(), contextsShare)
		})
		if len(successors) > 0 {
			best := slices.MinFunc(successors, func(a, b successor) int { return compareCosts(a.promise, b.promise) })
			steps, at = append(steps, step{at, best.edge}), best.hypothesis
			g.advance(here, &g.edges[best.edge])
			continue
		}
		// Only an interleave that must shuffle has dead ends, so they are rare enough to replay the path.
		if s.cancelled() {
			return
		}
		deadEnds.intern(here, 0)
		at, steps = steps[len(steps)-1].before, steps[:len(steps)-1]
		clear(here)
		for _, taken := range steps {
			g.advance(here, &g.edges[taken.edge])
		}
	}
	edges := make([]int32, len(steps))
	for i, taken := range steps {
		edges[i] = taken.edge
	}
	s.firstGuess = path{edges, at.cost}
}

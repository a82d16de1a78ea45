package graph

import (
	"slices"
)

// A distribution weights shuffles and permutations differently, so a path chooses between them on entering the
// interleave. This file makes a path that chose to shuffle split some argument. It forbids any move after which
// that would be impossible, so that the unfolding has no dead end.

// noteInterruptions updates the interleaves around t that must shuffle. If this move splits one of their
// arguments, they have shuffled, and any merge is allowed from then on.
func (g *Graph) noteInterruptions(c Cut, t *Thread) {
	for m := t.Owner; m != nil; m = t.Owner {
		if MergeMode(c.get(m.mode)) == MustShuffle {
			own := uint32(t.Index) + 1
			if current := c.get(m.current); current != 0 && current != own {
				c.set(m.mode, uint32(merging))
				own = 0
			}
			c.set(m.current, own)
		}
		t = &g.Threads[m.thread]
	}
}

// leavesRoomToShuffle reports whether all the interleaves around an edge that must shuffle still can after it.
func (g *Graph) leavesRoomToShuffle(before Cut, e *Edge) bool {
	c := g.scratch
	copy(c, before)
	g.Advance(c, e)
	// Nothing can come between entering an interleave and its first unit.
	unitIsDue := e.Kind == EnterEdge && !g.Points[e.To].Locked
	for m := g.Threads[e.Thread].Owner; m != nil; m = g.Threads[m.thread].Owner {
		if MergeMode(c.get(m.mode)) == MustShuffle && !g.canShuffle(c, m, unitIsDue) {
			return false
		}
		unitIsDue = unitIsDue && !g.Points[m.Point].Locked
	}
	return true
}

// canShuffle asks whether an argument that has not begun can come between two units of another.
func (g *Graph) canShuffle(c Cut, m *Interleave, unitIsDue bool) bool {
	waiting := m.Total - c.get(m.finished)
	if current := c.get(m.current); current != 0 {
		units := g.unitsAhead(c, &g.Threads[m.Args[current-1]])
		waiting--
		if waiting > 0 && (units > 1 || units == 1 && !unitIsDue) {
			return true
		}
	}
	for i := 0; waiting > 1 && i < len(m.Args); i++ {
		if t := &g.Threads[m.Args[i]]; c.get(t.placed) == 0 && g.Points[t.Start].unitsAhead > 1 {
			return true
		}
	}
	return false
}

// unitsAhead gives the most units that a thread which is under way can still begin.
func (g *Graph) unitsAhead(c Cut, t *Thread) int32 {
	at := &g.Points[t.Points[c.get(t.position)]]
	units := at.unitsAhead
	if m := at.Within; m != nil && !at.Locked {
		for _, arg := range m.Args {
			inner := &g.Threads[arg]
			units += int32(inner.Copies-c.get(inner.placed)) * g.Points[inner.Start].unitsAhead
			if g.isUnderWay(c, inner) {
				units += g.unitsAhead(c, inner)
			}
		}
	}
	return units
}

// isUnderWay reports whether an argument of an open interleave has begun and not ended.
func (g *Graph) isUnderWay(c Cut, t *Thread) bool {
	return c.get(t.position) != 0 && (t.Owner.CanShuffle || c.get(t.Owner.current) == uint32(t.Index)+1)
}

func (g *Graph) countUnitsAhead() {
	for id := range slices.Backward(g.Threads) {
		for _, edge := range slices.Backward(g.Threads[id].Edges) {
			e := &g.Edges[edge]
			from, to := &g.Points[e.From], &g.Points[e.To]
			units := to.unitsAhead
			switch {
			case from.Locked || e.Kind == LeaveEdge:
			case e.Kind == EnterEdge && !to.Locked:
				for _, arg := range to.Within.Args {
					units += int32(g.Threads[arg].Copies) * g.Points[g.Threads[arg].Start].unitsAhead
				}
			default:
				units++
			}
			from.unitsAhead = max(from.unitsAhead, units)
		}
	}
}

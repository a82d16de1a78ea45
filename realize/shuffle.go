package realize

import "slices"

// A distribution weighs shuffles apart from permutations, so a path says on entering the interleave
// which it will be. This file holds a path to its promise to shuffle, early enough to leave no dead end.

// noteInterruptions tells the interleaves around t that must shuffle whether this move splits an argument.
func (g *graph) noteInterruptions(c cut, t *thread) {
	for m := t.owner; m != nil; m = t.owner {
		if mergeMode(c.get(m.mode)) == mustShuffle {
			own := uint32(t.index) + 1
			if current := c.get(m.current); current != 0 && current != own {
				c.set(m.mode, uint32(merging))
				own = 0
			}
			c.set(m.current, own)
		}
		t = &g.threads[m.thread]
	}
}

// leavesRoomToShuffle reports whether all the interleaves around an edge that must shuffle still can after it.
func (g *graph) leavesRoomToShuffle(before cut, e *edge) bool {
	c := g.trial
	copy(c, before)
	g.advance(c, e)
	// Nothing can come between entering an interleave and its first unit.
	unitIsDue := e.kind == enterEdge && !g.points[e.to].held
	for m := g.threads[e.thread].owner; m != nil; m = g.threads[m.thread].owner {
		if mergeMode(c.get(m.mode)) == mustShuffle && !g.canShuffle(c, m, unitIsDue) {
			return false
		}
		unitIsDue = unitIsDue && !g.points[m.point].held
	}
	return true
}

// canShuffle asks whether an argument that has not begun can come between two units of another.
func (g *graph) canShuffle(c cut, m *interleave, unitIsDue bool) bool {
	waiting := m.total - c.get(m.finished)
	if current := c.get(m.current); current != 0 {
		units := g.unitsAhead(c, &g.threads[m.args[current-1]])
		if waiting--; waiting > 0 && (units > 1 || units == 1 && !unitIsDue) {
			return true
		}
	}
	for i := 0; waiting > 1 && i < len(m.args); i++ {
		if t := &g.threads[m.args[i]]; c.get(t.placed) == 0 && g.points[t.start].unitsAhead > 1 {
			return true
		}
	}
	return false
}

// unitsAhead gives the most units that a thread which is under way can still begin.
func (g *graph) unitsAhead(c cut, t *thread) int32 {
	at := &g.points[t.points[c.get(t.position)]]
	units := at.unitsAhead
	if m := at.within; m != nil && !at.held {
		for _, arg := range m.args {
			inner := &g.threads[arg]
			if units += int32(inner.copies-c.get(inner.placed)) * g.points[inner.start].unitsAhead; g.isUnderWay(c, inner) {
				units += g.unitsAhead(c, inner)
			}
		}
	}
	return units
}

// isUnderWay reports whether an argument of an open interleave has begun and not ended.
func (g *graph) isUnderWay(c cut, t *thread) bool {
	return c.get(t.position) != 0 && (t.owner.canShuffle || c.get(t.owner.current) == uint32(t.index)+1)
}

func (g *graph) countUnitsAhead() {
	for id := range slices.Backward(g.threads) {
		for _, edge := range slices.Backward(g.threads[id].edges) {
			e := &g.edges[edge]
			from, to := &g.points[e.from], &g.points[e.to]
			units := to.unitsAhead
			switch {
			case from.held || e.kind == leaveEdge:
			case e.kind == enterEdge && !to.held:
				for _, arg := range to.within.args {
					units += int32(g.threads[arg].copies) * g.points[g.threads[arg].start].unitsAhead
				}
			default:
				units++
			}
			from.unitsAhead = max(from.unitsAhead, units)
		}
	}
}

package graph

import (
	"math"
)

// This file is the thesis's UNFOLD relation: which edges a cut can take, and the cut that results.
// Each derivation is exactly one path, except where the compiler joined equivalent ones, and every cut
// that can be reached can reach the end.

// EachMove visits the edges that a cut can take, with the charge that each adds to its own cost, until
// visit returns false. Only edges of the given thread and its descendants count.
func (g *Graph) EachMove(c Cut, within int32, visit func(edge int32, charge float64) bool) {
	t := &g.Threads[max(within, int32(c.get(g.pin)))]
	g.movesFrom(c, &g.Points[t.Points[c.get(t.position)]], visit)
}

func (g *Graph) movesFrom(c Cut, p *Point, visit func(int32, float64) bool) bool {
	if p.Within != nil && !g.movesInside(c, p.Within, visit) {
		return false
	}
	for _, id := range p.Out {
		if charge, ok := g.CanTake(c, &g.Edges[id]); ok && !visit(id, charge) {
			return false
		}
	}
	return true
}

func (g *Graph) movesInside(c Cut, m *Interleave, visit func(int32, float64) bool) bool {
	if current := c.get(m.current); current != 0 && MergeMode(c.get(m.mode)) == Permuting {
		t := &g.Threads[m.Args[current-1]]
		return g.movesFrom(c, &g.Points[t.Points[c.get(t.position)]], visit)
	}
	// Arguments are often placed in order, so starting at this index finds a free one at once. That keeps a dive
	// that takes the first move linear in time.
	index := int(c.get(m.finished)) % len(m.Args)
	for range m.Args {
		t := &g.Threads[m.Args[index]]
		if mark := c.get(t.position); mark != 0 || c.get(t.placed) < t.Copies {
			if !g.movesFrom(c, &g.Points[t.Points[mark]], visit) {
				return false
			}
		}
		index++
		if index == len(m.Args) {
			index = 0
		}
	}
	return true
}

// CanTake reports whether a cut can take any given edge. The charge is the cost that depends on the cut, such as a
// movement penalty, and adds to the edge's own.
func (g *Graph) CanTake(c Cut, e *Edge) (charge float64, ok bool) {
	t, from := &g.Threads[e.Thread], &g.Points[e.From]
	m := t.Owner
	starts := m != nil && from.Mark == 0
	if starts && (c.get(t.placed) == t.Copies || t.placedAfter != nil && c.get(t.placedAfter.placed) < t.placedAfter.Copies) {
		return 0, false
	}
	if !g.standsAt(c, t, from.Mark) {
		return 0, false
	}
	if pin := int32(c.get(g.pin)); pin != 0 && (e.Thread < pin || e.Thread > g.Threads[pin].last) {
		return 0, false
	}
	if e.Kind == LeaveEdge {
		charge, ok = g.canLeave(c, from.Within)
		if !ok {
			return 0, false
		}
	}
	if m == nil {
		return charge, true
	}
	if g.hasMustShuffle && !g.leavesRoomToShuffle(c, e) {
		return 0, false
	}
	if starts && g.Summing {
		charge -= math.Log10(float64(t.Copies - c.get(t.placed)))
	}
	if starts && MergeMode(c.get(m.mode)) == Permuting && m.ordersMatter() {
		_, _, cost := g.placement(c, t)
		return charge + cost, !math.IsInf(cost, 1)
	}
	return charge, true
}

func (m *Interleave) ordersMatter() bool { return m.Order.trie != nil || m.Order.perMove != 0 }

// standsAt reports whether a thread is at a mark and free to move. Threads share bits, so a position
// means something only if all the interleaves around it are open.
func (g *Graph) standsAt(c Cut, t *Thread, mark uint32) bool {
	for c.get(t.position) == mark {
		m := t.Owner
		if m == nil {
			return true
		}
		if MergeMode(c.get(m.mode)) == Permuting {
			wanted := uint32(0)
			if mark != 0 {
				wanted = uint32(t.Index) + 1
			}
			if c.get(m.current) != wanted {
				return false
			}
		}
		t, mark = &g.Threads[m.thread], g.Points[m.Point].Mark
	}
	return false
}

func (g *Graph) canLeave(c Cut, m *Interleave) (charge float64, ok bool) {
	finished := c.get(m.finished)
	if finished < m.Required || MergeMode(c.get(m.mode)) == MustShuffle {
		return 0, false
	}
	if finished == m.Total {
		return 0, true
	}
	started := uint32(0)
	for _, arg := range m.Args {
		t := &g.Threads[arg]
		placed := c.get(t.placed)
		started += placed
		if t.Dropped == nil && placed < t.Copies {
			return 0, false
		}
	}
	// Each dropped argument could have stood in any place.
	for places := finished + 1; g.Summing && places <= m.Total; places++ {
		charge -= math.Log10(float64(places))
	}
	return charge, started == finished
}

// placement works out what starting t does to its interleave's permutation.
func (g *Graph) placement(c Cut, t *Thread) (prefix, gaps uint32, cost float64) {
	m := t.Owner
	if m.Order.perMove != 0 {
		isLast := int(t.Index) == len(m.Args)-1
		previousPlaced := t.Index == 0 || c.get(g.Threads[m.Args[t.Index-1]].placed) != 0
		nextPlaced := !isLast && c.get(g.Threads[m.Args[t.Index+1]].placed) != 0
		distance, gapsAfter := movement(int(c.get(m.gaps)), previousPlaced, nextPlaced, isLast)
		cost, gaps = m.Order.moveCost(distance), uint32(gapsAfter)
	}
	prefix, cost = m.Order.Place(c.get(m.prefix), t.Index, cost)
	return prefix, gaps, cost
}

// Advance changes a cut by an edge that [Graph.CanTake] allows.
func (g *Graph) Advance(c Cut, e *Edge) {
	t, to := &g.Threads[e.Thread], &g.Points[e.To]
	m := t.Owner
	if m != nil && e.From == t.Start {
		g.startArgument(c, t)
	}
	pin := t.outerPin
	if to.Locked || e.Kind == EnterEdge {
		pin = e.Thread
	}
	if g.hasMustShuffle {
		g.noteInterruptions(c, t)
	}
	if e.Kind == LeaveEdge {
		g.close(c, g.Points[e.From].Within)
	}
	c.set(t.position, to.Mark)
	if e.Kind == EnterEdge {
		g.open(c, e)
	}
	if m != nil && e.To == t.End {
		c.set(m.current, 0)
		finished := c.get(m.finished) + 1
		c.set(m.finished, finished)
		if finished == m.Total {
			pin = m.thread // leaving is not a unit, so no other thread may move first
		}
	}
	c.set(g.pin, uint32(pin))
}

func (g *Graph) startArgument(c Cut, t *Thread) {
	m := t.Owner
	if MergeMode(c.get(m.mode)) == Permuting {
		c.set(m.current, uint32(t.Index)+1)
		if m.ordersMatter() {
			prefix, gaps, _ := g.placement(c, t)
			c.set(m.prefix, prefix)
			c.set(m.gaps, gaps)
		}
	}
	c.set(t.placed, c.get(t.placed)+1)
}

func (g *Graph) open(c Cut, enter *Edge) {
	m := g.Points[enter.To].Within
	c.set(m.mode, uint32(enter.Mode))
	c.set(m.gaps, 1)
}

func (g *Graph) close(c Cut, m *Interleave) {
	for _, f := range [...]field{m.mode, m.finished, m.prefix, m.gaps} {
		c.set(f, 0)
	}
	for _, arg := range m.Args {
		c.set(g.Threads[arg].placed, 0)
	}
}

// EachDropped visits the arguments that an edge drops from a cut, with how many copies of each.
func (g *Graph) EachDropped(c Cut, e *Edge, visit func(t *Thread, copies uint32)) {
	if e.Kind != LeaveEdge {
		return
	}
	m := g.Points[e.From].Within
	if c.get(m.finished) == m.Total {
		return
	}
	for _, arg := range m.Args {
		if t := &g.Threads[arg]; c.get(t.placed) < t.Copies {
			visit(t, t.Copies-c.get(t.placed))
		}
	}
}

package realize

import "math"

// This file is the thesis's UNFOLD relation: which edges a cut can take, and the cut that results.
// Each derivation is exactly one path, except where the compiler joined equivalent ones, and every cut
// that can be reached can reach the end.

// eachMove visits the edges that a cut can take, with the charge that each adds to its own cost, until
// visit returns false. Only edges of the given thread and its descendants count.
func (g *graph) eachMove(c cut, within int32, visit func(edge int32, charge float64) bool) {
	t := &g.threads[max(within, int32(c.get(g.pin)))]
	g.movesFrom(c, &g.points[t.points[c.get(t.position)]], visit)
}

func (g *graph) movesFrom(c cut, p *point, visit func(int32, float64) bool) bool {
	if p.within != nil && !g.movesInside(c, p.within, visit) {
		return false
	}
	for _, id := range p.out {
		if charge, ok := g.quote(c, &g.edges[id]); ok && !visit(id, charge) {
			return false
		}
	}
	return true
}

func (g *graph) movesInside(c cut, m *interleave, visit func(int32, float64) bool) bool {
	if current := c.get(m.current); current != 0 && mergeMode(c.get(m.mode)) == permuting {
		t := &g.threads[m.args[current-1]]
		return g.movesFrom(c, &g.points[t.points[c.get(t.position)]], visit)
	}
	// Starting after as many arguments as have finished finds a free one soon, for a caller in a hurry.
	index := int(c.get(m.finished)) % len(m.args)
	for range m.args {
		t := &g.threads[m.args[index]]
		if mark := c.get(t.position); mark != 0 || c.get(t.placed) < t.copies {
			if !g.movesFrom(c, &g.points[t.points[mark]], visit) {
				return false
			}
		}
		if index++; index == len(m.args) {
			index = 0
		}
	}
	return true
}

// quote says whether a cut can take any given edge, and what that adds to the edge's own cost.
func (g *graph) quote(c cut, e *edge) (charge float64, ok bool) {
	t, from := &g.threads[e.thread], &g.points[e.from]
	m := t.owner
	starts := m != nil && from.mark == 0
	if starts && (c.get(t.placed) == t.copies || t.waitsFor != nil && c.get(t.waitsFor.placed) < t.waitsFor.copies) {
		return 0, false
	}
	if !g.standsAt(c, t, from.mark) {
		return 0, false
	}
	if pin := int32(c.get(g.pin)); e.thread < pin || e.thread > g.threads[pin].last {
		return 0, false
	}
	if e.kind == leaveEdge {
		if charge, ok = g.quoteLeaving(c, from.within); !ok {
			return 0, false
		}
	}
	if m == nil {
		return charge, true
	}
	if g.mustShuffle && !g.leavesRoomToShuffle(c, e) {
		return 0, false
	}
	if starts && g.summing {
		charge -= math.Log10(float64(t.copies - c.get(t.placed)))
	}
	if starts && mergeMode(c.get(m.mode)) == permuting && m.ordersMatter() {
		_, _, cost := g.placement(c, t)
		return charge + cost, !math.IsInf(cost, 1)
	}
	return charge, true
}

func (m *interleave) ordersMatter() bool { return m.order.trie != nil || m.order.perMove != 0 }

// standsAt reports whether a thread is at a mark and free to move. Threads share bits, so a position
// means something only if all the interleaves around it are open.
func (g *graph) standsAt(c cut, t *thread, mark uint32) bool {
	for c.get(t.position) == mark {
		m := t.owner
		if m == nil {
			return true
		}
		if mergeMode(c.get(m.mode)) == permuting {
			wanted := uint32(0)
			if mark != 0 {
				wanted = uint32(t.index) + 1
			}
			if c.get(m.current) != wanted {
				return false
			}
		}
		t, mark = &g.threads[m.thread], g.points[m.point].mark
	}
	return false
}

func (g *graph) quoteLeaving(c cut, m *interleave) (charge float64, ok bool) {
	finished := c.get(m.finished)
	if finished < m.required || mergeMode(c.get(m.mode)) == mustShuffle {
		return 0, false
	}
	if finished == m.total {
		return 0, true
	}
	started := uint32(0)
	for _, arg := range m.args {
		t := &g.threads[arg]
		placed := c.get(t.placed)
		if started += placed; t.dropped == nil && placed < t.copies {
			return 0, false
		}
	}
	// Each dropped argument could have stood in any place.
	for places := finished + 1; g.summing && places <= m.total; places++ {
		charge -= math.Log10(float64(places))
	}
	return charge, started == finished
}

// placement works out what starting t does to its interleave's permutation.
func (g *graph) placement(c cut, t *thread) (prefix, gaps uint32, cost float64) {
	m := t.owner
	if m.order.perMove != 0 {
		isLast := int(t.index) == len(m.args)-1
		previousPlaced := t.index == 0 || c.get(g.threads[m.args[t.index-1]].placed) != 0
		nextPlaced := !isLast && c.get(g.threads[m.args[t.index+1]].placed) != 0
		distance, gapsAfter := movement(int(c.get(m.gaps)), previousPlaced, nextPlaced, isLast)
		cost, gaps = m.order.moveCost(distance), uint32(gapsAfter)
	}
	prefix, cost = m.order.place(c.get(m.prefix), t.index, cost)
	return prefix, gaps, cost
}

// advance takes an edge that quote allows.
func (g *graph) advance(c cut, e *edge) {
	t, to := &g.threads[e.thread], &g.points[e.to]
	m := t.owner
	if m != nil && e.from == t.start {
		g.startArgument(c, t)
	}
	pin := t.outerPin
	if to.held || e.kind == enterEdge {
		pin = e.thread
	}
	if g.mustShuffle {
		g.noteInterruptions(c, t)
	}
	if e.kind == leaveEdge {
		g.close(c, g.points[e.from].within)
	}
	c.set(t.position, to.mark)
	if e.kind == enterEdge {
		g.open(c, e)
	}
	if m != nil && e.to == t.end {
		c.set(m.current, 0)
		finished := c.get(m.finished) + 1
		if c.set(m.finished, finished); finished == m.total {
			pin = m.thread // leaving is no unit, so nothing may come before it
		}
	}
	c.set(g.pin, uint32(pin))
}

func (g *graph) startArgument(c cut, t *thread) {
	m := t.owner
	if mergeMode(c.get(m.mode)) == permuting {
		c.set(m.current, uint32(t.index)+1)
		if m.ordersMatter() {
			prefix, gaps, _ := g.placement(c, t)
			c.set(m.prefix, prefix)
			c.set(m.gaps, gaps)
		}
	}
	c.set(t.placed, c.get(t.placed)+1)
}

func (g *graph) open(c cut, enter *edge) {
	m := g.points[enter.to].within
	c.set(m.mode, uint32(enter.mode))
	c.set(m.gaps, 1)
}

func (g *graph) close(c cut, m *interleave) {
	for _, f := range [...]field{m.mode, m.finished, m.prefix, m.gaps} {
		c.set(f, 0)
	}
	for _, arg := range m.args {
		c.set(g.threads[arg].placed, 0)
	}
}

// eachDropped visits the arguments that an edge drops from a cut, with how many copies of each.
func (g *graph) eachDropped(c cut, e *edge, visit func(t *thread, copies uint32)) {
	if e.kind != leaveEdge {
		return
	}
	m := g.points[e.from].within
	if c.get(m.finished) == m.total {
		return
	}
	for _, arg := range m.args {
		if t := &g.threads[arg]; c.get(t.placed) < t.copies {
			visit(t, t.copies-c.get(t.placed))
		}
	}
}

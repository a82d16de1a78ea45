package realize

import "math"

// A template is the exact unfolding of a small interleave, which a skeleton copies in place of a relaxed one.
type template struct {
	states int
	arcs   []templateArc
}

// A templateArc leads to state -1 if it leaves the interleave.
type templateArc struct {
	from, to, edge int32
	charge         float64
}

// An unfoldedSize estimates an interleave's cuts, and the edges that each can take.
type unfoldedSize struct{ cuts, fanOut float64 }

// A detail says how much of an interleave a skeleton follows exactly.
type detail struct {
	// An interleave is unfolded if it has at most so many cuts, or would give at most so many arcs. Free
	// merges are allowed more, since their relaxation also forgets the order within each argument.
	cuts, permutingArcs, mergingArcs float64
	// arguments is the most of which the skeleton remembers the set placed, and not just its size.
	arguments int
}

var usualDetail = detail{cuts: 12, permutingArcs: 1 << 12, mergingArcs: 1 << 17, arguments: 3}

func (k *skeleton) worthUnfolding(m *interleave, mode mergeMode, copies float64) bool {
	size, most := k.sizeOf(m), k.detail.mergingArcs
	if mode == permuting {
		most = k.detail.permutingArcs
	}
	// Each cut has about as many contexts as edges.
	return size.cuts <= k.detail.cuts || copies*size.cuts*size.fanOut*size.fanOut <= most
}

func (k *skeleton) sizeOf(m *interleave) unfoldedSize {
	if size, known := k.sizes[m]; known {
		return size
	}
	size, interior := unfoldedSize{cuts: 1}, 0.0
	for _, arg := range m.args {
		t := &k.threads[arg]
		inside, fanOut := float64(len(t.points)-1), 0.0
		for _, id := range t.points {
			p := &k.points[id]
			if fanOut = max(fanOut, float64(len(p.out))); p.within != nil {
				inner := k.sizeOf(p.within)
				inside, fanOut = inside+inner.cuts, max(fanOut, inner.fanOut)
			}
		}
		if size.fanOut += fanOut; m.canShuffle {
			size.cuts *= float64(t.copies+1) + float64(t.copies)*inside
		} else {
			size.cuts, interior = size.cuts*float64(t.copies+1), interior+inside
		}
	}
	size.cuts = size.cuts*(1+interior/2) + float64(len(m.order.trie))
	k.sizes[m] = size
	return size
}

func (k *skeleton) copyTemplate(enter int32, p passage) {
	if k.templates[enter] == nil {
		k.templates[enter] = k.unfoldAlone(&k.edges[enter])
	}
	t := k.templates[enter]
	base := k.newStates(t.states-1) - 1
	stateOf := func(state int32) int32 {
		switch state {
		case 0:
			return p.from
		case -1:
			return p.to
		}
		return base + state
	}
	for _, a := range t.arcs {
		k.addArc(stateOf(a.from), stateOf(a.to), a.edge, a.charge)
	}
}

// unfoldAlone unfolds one interleave, from the edge that enters it.
func (g *graph) unfoldAlone(enter *edge) *template {
	m := g.points[enter.to].within
	here, next := g.cutWithin(m), make(cut, g.cutSize)
	g.open(here, enter)
	cuts, unfolded := stateTable{cutSize: g.cutSize}, &template{}
	cuts.intern(here, 0)
	for from := int32(0); int(from) < cuts.len(); from++ {
		copy(here, cuts.cut(from))
		g.eachMove(here, m.thread, func(id int32, charge float64) bool {
			to := int32(-1)
			if id != m.leave {
				copy(next, here)
				g.advance(next, &g.edges[id])
				to, _ = cuts.intern(next, 0)
			}
			unfolded.arcs = append(unfolded.arcs, templateArc{from, to, id, charge})
			return true
		})
	}
	unfolded.states = cuts.len()
	return unfolded
}

// cutWithin makes a cut that stands in an interleave, and in which those around it hinder nothing.
func (g *graph) cutWithin(m *interleave) cut {
	c := make(cut, g.cutSize)
	for {
		t := &g.threads[m.thread]
		c.set(t.position, g.points[m.point].mark)
		if m = t.owner; m == nil {
			return c
		}
		c.set(m.mode, uint32(merging))
		c.set(m.current, uint32(t.index)+1)
	}
}

func isInfinite(cost float64) bool { return cost > math.MaxFloat64 }

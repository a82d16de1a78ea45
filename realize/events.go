package realize

import "math"

// An eventGuide bounds the rest of a path by the thesis's Equation 3.4: each future event at its
// cheapest over all the contexts that the future events and the present context can form.
type eventGuide struct {
	*graph
	*budget
	contexts *contextTable

	known  stateTable
	bounds []float64 // by state in known

	next     cut
	future   []int32   // edges
	isFuture []bool    // by edge
	cheapest []float64 // by edge
	rest     priceList
	reached  []int32 // contexts
	visit    []int   // by context: the last state for which it was reached
}

func newEventGuide(s *search) *eventGuide {
	g := s.graph
	return &eventGuide{
		graph: g, budget: s.budget, contexts: s.contexts, known: stateTable{cutSize: g.cutSize},
		next: make(cut, g.cutSize), isFuture: make([]bool, len(g.edges)), cheapest: make([]float64, len(g.edges)),
	}
}

func (v *eventGuide) start() hypothesis {
	clear(v.next)
	context := v.contexts.start()
	bound := v.restOf(v.next, context)
	return hypothesis{bound: bound, promise: bound, context: context}
}

func (v *eventGuide) expand(from *hypothesis, c cut, ceiling float64, into []successor) []successor {
	v.eachMove(c, 0, func(id int32, charge float64) bool {
		e := &v.edges[id]
		copy(v.next, c)
		v.advance(v.next, e)
		for _, way := range v.contexts.after(from.context, e) {
			cost := from.cost + e.cost + charge + way.cost
			if bound := cost + v.restOf(v.next, way.to); bound < ceiling {
				into = append(into, successor{hypothesis{cost: cost, bound: bound, promise: bound, context: way.to}, id})
			}
		}
		return !v.spent
	})
	return into
}

func (v *eventGuide) restOf(c cut, context int32) float64 {
	id, isNew := v.known.intern(c, context)
	if isNew {
		v.findFuture(c)
		v.priceFuture(context)
		v.rest = v.restPrices(func(edge int32) float64 { return v.edges[edge].cost + v.cheapest[edge] }, v.rest)
		sum := 0.0
		v.eachHeld(c, &v.threads[0], func(p int32, times uint32) { sum += float64(times) * v.rest[p] })
		v.bounds = append(v.bounds, sum)
		v.hold(2*v.known.bytes(), heldBounds)
	}
	return v.bounds[id]
}

// eachHeld visits the points at which a cut stands within an active thread, and the starts of the
// arguments that it has yet to place.
func (g *graph) eachHeld(c cut, t *thread, visit func(point int32, times uint32)) {
	at := t.points[c.get(t.position)]
	visit(at, 1)
	m := g.points[at].within
	if m == nil {
		return
	}
	for _, arg := range m.args {
		inner := &g.threads[arg]
		if left := inner.copies - c.get(inner.placed); left > 0 {
			visit(inner.start, left)
		}
		if g.isUnderWay(c, inner) {
			g.eachHeld(c, inner, visit)
		}
	}
}

func (v *eventGuide) findFuture(c cut) {
	clear(v.isFuture)
	v.future = v.future[:0]
	reach := func(p int32, _ uint32) {
		for _, id := range v.points[p].out {
			if !v.isFuture[id] {
				v.isFuture[id], v.future = true, append(v.future, id)
			}
		}
	}
	v.eachHeld(c, &v.threads[0], reach)
	for pending := 0; pending < len(v.future); {
		e := &v.edges[v.future[pending]]
		pending++
		if reach(e.to, 1); e.kind == enterEdge {
			for _, arg := range v.points[e.to].within.args {
				reach(v.threads[arg].start, 1)
			}
		}
	}
}

func (v *eventGuide) priceFuture(context int32) {
	for id := range v.cheapest {
		v.cheapest[id] = math.Inf(1)
	}
	v.reached = v.reached[:0]
	v.reach(context)
	for i := 0; i < len(v.reached) && (v.spend(4*len(v.future)) || i == 0); i++ {
		for _, id := range v.future {
			e := &v.edges[id]
			for _, way := range v.contexts.after(v.reached[i], e) {
				if v.cheapest[id] = min(v.cheapest[id], way.cost); e.kind != finishEdge {
					v.reach(way.to)
				}
			}
		}
		v.hold(v.contexts.bytes(), heldContexts)
	}
}

func (v *eventGuide) reach(context int32) {
	for int(context) >= len(v.visit) {
		v.visit = append(v.visit, 0)
	}
	if v.visit[context] != v.known.len() {
		v.visit[context], v.reached = v.known.len(), append(v.reached, context)
	}
}

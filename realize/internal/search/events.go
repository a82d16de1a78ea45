package search

import (
	"math"

	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// An eventGuide bounds the rest of a path by the thesis's Equation 3.4: each future event at its
// cheapest over all the contexts that the future events and the present context can form.
type eventGuide struct {
	*graph.Graph
	*budget.Budget
	product *models.Product

	known  graph.StateTable
	bounds []float64 // by state in known

	next     graph.Cut
	future   []int32   // edges
	isFuture []bool    // by edge
	cheapest []float64 // by edge
	rest     graph.Potentials
	reached  []int32 // contexts
	visit    []int   // by context: the last state for which it was reached
}

func newEventGuide(s *search) *eventGuide {
	g := s.graph
	return &eventGuide{
		Graph: g, Budget: s.Budget, product: s.product, known: graph.StateTable{CutSize: g.CutSize},
		next: make(graph.Cut, g.CutSize), isFuture: make([]bool, len(g.Edges)), cheapest: make([]float64, len(g.Edges)),
	}
}

func (v *eventGuide) Start() bound.Hypothesis {
	clear(v.next)
	context := v.product.Start()
	least := v.restOf(v.next, context)
	return bound.Hypothesis{Bound: least, Estimate: least, Context: context}
}

func (v *eventGuide) Expand(from *bound.Hypothesis, c graph.Cut, upperBound float64, into []bound.Successor) []bound.Successor {
	v.EachMove(c, 0, func(id int32, charge float64) bool {
		e := &v.Edges[id]
		copy(v.next, c)
		v.Advance(v.next, e)
		for _, way := range v.product.After(from.Context, e) {
			cost := from.Cost + e.Cost + charge + way.Cost
			if least := cost + v.restOf(v.next, way.To); least < upperBound {
				into = append(into, bound.Successor{Hypothesis: bound.Hypothesis{Cost: cost, Bound: least, Estimate: least, Context: way.To}, Edge: id})
			}
		}
		return !v.Exhausted
	})
	return into
}

func (v *eventGuide) restOf(c graph.Cut, context int32) float64 {
	id, isNew := v.known.Intern(c, context)
	if isNew {
		v.findFuture(c)
		v.costFuture(context)
		v.rest = v.CostsToEnd(func(edge int32) float64 { return v.Edges[edge].Cost + v.cheapest[edge] }, v.rest)
		sum := 0.0
		v.EachPending(c, &v.Threads[0], func(p int32, times uint32) { sum += float64(times) * v.rest[p] })
		v.bounds = append(v.bounds, sum)
		v.Hold(2*v.known.Bytes(), budget.Bounds)
	}
	return v.bounds[id]
}

func (v *eventGuide) findFuture(c graph.Cut) {
	clear(v.isFuture)
	v.future = v.future[:0]
	reach := func(p int32, _ uint32) {
		for _, id := range v.Points[p].Out {
			if !v.isFuture[id] {
				v.isFuture[id], v.future = true, append(v.future, id)
			}
		}
	}
	v.EachPending(c, &v.Threads[0], reach)
	for pending := 0; pending < len(v.future); {
		e := &v.Edges[v.future[pending]]
		pending++
		reach(e.To, 1)
		if e.Kind == graph.EnterEdge {
			for _, arg := range v.Points[e.To].Within.Args {
				reach(v.Threads[arg].Start, 1)
			}
		}
	}
}

// costFuture finds the least model cost of each future edge, over the contexts that future edges can reach.
func (v *eventGuide) costFuture(context int32) {
	for id := range v.cheapest {
		v.cheapest[id] = math.Inf(1)
	}
	v.reached = v.reached[:0]
	v.reach(context)
	for i := 0; i < len(v.reached) && (v.Spend(4*len(v.future)) || i == 0); i++ {
		for _, id := range v.future {
			e := &v.Edges[id]
			for _, way := range v.product.After(v.reached[i], e) {
				v.cheapest[id] = min(v.cheapest[id], way.Cost)
				if e.Kind != graph.FinishEdge {
					v.reach(way.To)
				}
			}
		}
		v.Hold(v.product.Bytes(), budget.Contexts)
	}
}

func (v *eventGuide) reach(context int32) {
	for int(context) >= len(v.visit) {
		v.visit = append(v.visit, 0)
	}
	if v.visit[context] != v.known.Len() {
		v.visit[context], v.reached = v.known.Len(), append(v.reached, context)
	}
}

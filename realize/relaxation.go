package realize

import (
	"cmp"
	"math"
	"slices"
)

// A relaxation bounds the rest of a path by the cheapest way through a network, plus what the path's cut
// owes. Any prices give a true bound, whatever the signs of the weights and back-offs. Subgradient steps
// move them so that the cheapest way uses each argument about once (Lagrangian relaxation).
type relaxation struct {
	*network
	graph *graph
	steps []step
	// forgotten marks the points that have prices, which are also listed in priced, in topological order.
	forgotten []bool
	priced    []int32

	prices     priceList
	surcharges []float64 // by step
	rest       []float64 // by vertex

	heading, scratch []float64 // by point
	stride           float64
	memory           memory
}

func newRelaxation(k *skeleton, n *network) *relaxation {
	g := k.graph
	r := &relaxation{
		network: n, graph: g, steps: k.steps, forgotten: k.forgotten, stride: 1,
		surcharges: make([]float64, len(k.steps)), heading: make([]float64, len(g.points)), scratch: make([]float64, len(g.points)),
	}
	// The first prices are the cheapest that each point's future could be, as in the thesis's own bound.
	cheapest := slices.Repeat([]float64{math.Inf(1)}, len(g.edges))
	for _, a := range n.arcs {
		if edge := k.steps[a.step].edge; a.cost < cheapest[edge] {
			cheapest[edge] = a.cost
		}
	}
	r.prices = g.restPrices(func(id int32) float64 { return cheapest[id] }, nil)
	for id, forgotten := range k.forgotten {
		if forgotten {
			r.priced = append(r.priced, int32(id))
		}
		if !forgotten || isInfinite(r.prices[id]) {
			r.prices[id] = 0
		}
	}
	slices.SortStableFunc(r.priced, func(a, b int32) int {
		return cmp.Or(cmp.Compare(g.points[a].thread, g.points[b].thread), cmp.Compare(g.points[a].level, g.points[b].level))
	})
	orderLookalikes(r.findLookalikes())
	r.update()
	return r
}

// update brings the surcharges and the rests in line with the prices and the network.
func (r *relaxation) update() {
	edges := r.graph.edges
	for id := range edges {
		r.surcharges[id] = r.prices.shift(r.graph, &edges[id])
	}
	for id := len(edges); id < len(r.steps); id++ {
		r.surcharges[id] = r.surcharges[r.steps[id].edge]
	}
	r.rest = slices.Grow(r.rest[:0], r.vertices())[:r.vertices()]
	r.relax(r.surcharges, r.rest)
}

// floor is the least that any path of the network can truly cost.
func (r *relaxation) floor() float64 { return r.rest[0] }

func (r *relaxation) start() hypothesis {
	return hypothesis{bound: r.floor(), promise: r.floor(), context: r.contexts[0]}
}

func (r *relaxation) expand(from *hypothesis, c cut, ceiling float64, into []successor) []successor {
	g, behind := r.graph, from.bound-r.rest[from.vertex]
	for _, a := range r.from(from.vertex) {
		bound := behind + a.cost + r.surcharges[a.step] + r.rest[a.to]
		if bound >= ceiling {
			continue
		}
		step := &r.steps[a.step]
		e := &g.edges[step.edge]
		charge, ok := g.quote(c, e)
		if !ok {
			continue
		}
		charge -= step.assumed
		if bound += charge; e.kind == leaveEdge {
			bound += r.prices.forgiven(g, c, e)
		}
		if bound < ceiling {
			into = append(into, successor{hypothesis{from.cost + a.cost + charge, bound, bound, r.contexts[a.to], a.to}, step.edge})
		}
	}
	return into
}

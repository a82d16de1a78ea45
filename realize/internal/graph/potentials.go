package graph

import (
	"math"
	"slices"
)

// Potentials give each point a number, as in the reweighting of shortest-path algorithms. A cut's potential is the
// sum over the points at which it stands and the starts of the arguments that it has yet to place. The end of a
// thread has potential 0, so along any whole path the changes add up to minus the potential of the start.
// Heuristics and Lagrange multipliers are both potentials, and every bound in search rests on that.
//
// The start of a droppable argument must not have a positive potential. Dropping it would then lower the cut's
// potential, which a bound that uses only [Potentials.Delta] would miss.
type Potentials []float64

// Delta gives the change in a cut's potential along an edge, apart from the arguments that the edge drops.
func (p Potentials) Delta(g *Graph, e *Edge) float64 {
	shift := p[e.To] - p[e.From]
	if e.Kind == EnterEdge {
		shift += p.ofArguments(g, g.Points[e.To].Within)
	}
	return shift
}

func (p Potentials) ofArguments(g *Graph, m *Interleave) float64 {
	sum := 0.0
	for _, arg := range m.Args {
		sum += float64(g.Threads[arg].Copies) * p[g.Threads[arg].Start]
	}
	return sum
}

// DroppedDelta gives the change from the arguments that the edge drops. It is never negative.
func (p Potentials) DroppedDelta(g *Graph, c Cut, e *Edge) float64 {
	sum := 0.0
	g.EachDropped(c, e, func(t *Thread, copies uint32) { sum -= float64(copies) * p[t.Start] })
	return sum
}

// CostsToEnd gives each point the cost of the cheapest way from it to the end of its thread. A cut's potential is
// then a lower bound on the cost of finishing. It reuses costs unless that is nil.
func (g *Graph) CostsToEnd(costOf func(edge int32) float64, costs Potentials) Potentials {
	if costs == nil {
		costs = make(Potentials, len(g.Points))
	}
	for id := range slices.Backward(g.Threads) {
		t := &g.Threads[id]
		for _, p := range t.Points {
			costs[p] = math.Inf(1)
		}
		costs[t.End] = 0
		if t.Dropped != nil {
			costs[t.Start] = 0
		}
		for _, edge := range slices.Backward(t.Edges) {
			e := &g.Edges[edge]
			rest := costOf(edge) + costs[e.To]
			if e.Kind == EnterEdge {
				rest += costs.ofArguments(g, g.Points[e.To].Within)
			}
			costs[e.From] = min(costs[e.From], rest)
		}
	}
	return costs
}

// EachPending visits the points at which a cut stands within an active thread, and the starts of the
// arguments that it has yet to place.
func (g *Graph) EachPending(c Cut, t *Thread, visit func(point int32, times uint32)) {
	at := t.Points[c.get(t.position)]
	visit(at, 1)
	m := g.Points[at].Within
	if m == nil {
		return
	}
	for _, arg := range m.Args {
		inner := &g.Threads[arg]
		if left := inner.Copies - c.get(inner.placed); left > 0 {
			visit(inner.Start, left)
		}
		if g.isUnderWay(c, inner) {
			g.EachPending(c, inner, visit)
		}
	}
}

// EachOpened visits the points that an edge adds to a cut's potential: its target and, if it enters an interleave,
// the start of each argument.
func (g *Graph) EachOpened(e *Edge, visit func(p int32, times float64)) {
	visit(e.To, 1)
	if e.Kind == EnterEdge {
		for _, arg := range g.Points[e.To].Within.Args {
			visit(g.Threads[arg].Start, float64(g.Threads[arg].Copies))
		}
	}
}

// StartsDroppable reports whether a point is the start of an argument that can be dropped.
func (g *Graph) StartsDroppable(p int32) bool {
	t := &g.Threads[g.Points[p].Thread]
	return t.Dropped != nil && t.Start == p
}

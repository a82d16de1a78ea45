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
// then a lower bound on the cost of finishing. A call also costs the cheapest way through its part. It
// reuses costs unless that is nil.
func (g *Graph) CostsToEnd(costOf func(edge int32) float64, costs Potentials) Potentials {
	if costs == nil {
		costs = make(Potentials, len(g.Points))
	}
	costs.fill(g, 0, costOf, make([]bool, len(g.Threads)-g.RootThreads))
	return costs
}

// fill does the threads of the whole expression or of one part, and those of each part that it is the first to call.
func (p Potentials) fill(g *Graph, top int32, costOf func(edge int32) float64, done []bool) {
	for id := g.Threads[top].last; id >= top; id-- {
		t := &g.Threads[id]
		for _, point := range t.Points {
			p[point] = math.Inf(1)
		}
		p[t.End] = 0
		if t.Dropped != nil {
			p[t.Start] = 0
		}
		for _, edge := range slices.Backward(t.Edges) {
			e := &g.Edges[edge]
			rest := costOf(edge) + p[e.To]
			if e.Kind == EnterEdge {
				rest += p.ofArguments(g, g.Points[e.To].Within)
			} else if e.Callee != 0 {
				if index := int(e.Callee) - g.RootThreads; !done[index] {
					done[index] = true
					p.fill(g, e.Callee, costOf, done)
				}
				rest += p.OfCallee(g, e)
			}
			p[e.From] = min(p[e.From], rest)
		}
	}
}

// OfCallee gives the potential at the start of the part that an edge calls. [Potentials.Delta] passes over the part,
// so a path that enters it adds this.
func (p Potentials) OfCallee(g *Graph, e *Edge) float64 { return p[g.Threads[e.Callee].Start] }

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

// WordsToEnd is [Graph.CostsToEnd] where each word has the same cost.
func (g *Graph) WordsToEnd(cost float64) Potentials {
	return g.CostsToEnd(func(id int32) float64 { return cost * float64(len(g.RunWords[g.Edges[id].Run])) }, nil)
}

// Lengths counts the words of the shortest text and of the longest.
func (g *Graph) Lengths() (shortest, longest int) {
	start := g.Threads[0].Start
	return int(min(g.WordsToEnd(1)[start], math.MaxInt32)), int(min(-g.WordsToEnd(-1)[start], math.MaxInt32))
}

// Package bound gives a lower bound on the cost of finishing a derivation, by Lagrangian relaxation (Chang and
// Collins 2011). It drops the constraint that each argument of an interleave is used exactly once, which is what
// makes the number of cuts exponential.
//
//  1. The skeleton (skeleton.go) is a small automaton that accepts every derivation, and more.
//  2. A [Composition] of the skeleton with the models gives the network (network.go). One backward pass over it
//     gives the cheapest completion from every vertex.
//  3. [Relaxation.Optimize] adjusts Lagrange multipliers to raise that bound (multipliers.go).
//  4. [Relaxation.Tighten] prunes the network and forbids its short cycles (tighten.go).
//
// Start with [Relaxation]. Only what package search uses is exported: the skeleton and the network are private,
// and a search sees them through [Relaxation.Expand].
package bound

import (
	"cmp"
	"math"
	"slices"

	"github.com/widl-lang/widl/realize/internal/graph"
)

// A Hypothesis is a path from the start, with a bound on its completions.
type Hypothesis struct {
	Cost float64
	// Bound is the least that any whole path through it can cost.
	Bound float64
	// Estimate is a heuristic estimate of that cost, which ranks hypotheses within a beam. It need not be a bound.
	Estimate float64
	// Context is the state of the models. Hypotheses with the same cut and context can be recombined.
	Context int32
	// vertex is its place in the network, if a relaxation made it.
	vertex int32
}

// A Successor is a hypothesis with the edge that it took last.
type Successor struct {
	Hypothesis
	Edge int32
}

// A Relaxation bounds the cost of finishing a hypothesis by the cheapest path from its vertex through the network,
// adjusted by Lagrange multipliers. The multipliers are potentials, which cancel along every true derivation. So
// any values give a true bound, whatever the signs of the weights and back-offs.
type Relaxation struct {
	*network
	graph  *graph.Graph
	labels []label
	// looksAhead marks the edges that start an argument whose movement penalty is bounded by the cut, and not the network.
	looksAhead []bool
	// relaxed marks the points that have multipliers. RelaxedPoints lists them in topological order.
	relaxed       []bool
	RelaxedPoints []int32

	// Multipliers may be set by a caller that then calls Update, as the test of the bound does.
	Multipliers graph.Potentials
	deltas      []float64 // by label: the change in the multipliers' potential
	toEnd       []float64 // by vertex: the cheapest cost to the end, deltas included

	direction, scratch []float64 // by point
	stepSize           float64
	routes             ngRoutes
}

func newRelaxation(k *skeleton, n *network) *Relaxation {
	g := k.Graph
	r := &Relaxation{
		network: n, graph: g, labels: k.labels, relaxed: k.relaxed, looksAhead: k.edgesThatLookAhead(), stepSize: 1,
		deltas: make([]float64, len(k.labels)), direction: make([]float64, len(g.Points)), scratch: make([]float64, len(g.Points)),
	}
	// Each multiplier starts as the least cost from its point to the end of its thread, as in the thesis's bound.
	cheapest := slices.Repeat([]float64{math.Inf(1)}, len(g.Edges))
	for _, a := range n.arcs {
		if edge := k.labels[a.label].edge; a.cost < cheapest[edge] {
			cheapest[edge] = a.cost
		}
	}
	clear(cheapest[g.RootEdges:]) // The arc of a call includes its part.
	r.Multipliers = g.CostsToEnd(func(id int32) float64 { return cheapest[id] }, nil)
	for id, relaxed := range k.relaxed {
		if relaxed {
			r.RelaxedPoints = append(r.RelaxedPoints, int32(id))
		}
		if !relaxed || math.IsInf(r.Multipliers[id], 1) {
			r.Multipliers[id] = 0
		}
	}
	slices.SortStableFunc(r.RelaxedPoints, func(a, b int32) int {
		return cmp.Or(cmp.Compare(g.Points[a].Thread, g.Points[b].Thread), cmp.Compare(g.Points[a].Level, g.Points[b].Level))
	})
	graph.BreakSymmetry(r.symmetryClasses())
	r.Update()
	return r
}

// Update recomputes the bounds after a change to the multipliers or the network.
func (r *Relaxation) Update() {
	edges := r.graph.Edges
	for id := range edges {
		r.deltas[id] = r.Multipliers.Delta(r.graph, &edges[id])
	}
	for id := len(edges); id < len(r.labels); id++ {
		r.deltas[id] = r.deltas[r.labels[id].edge]
	}
	r.toEnd = slices.Grow(r.toEnd[:0], r.vertices())[:r.vertices()]
	r.backward(r.deltas, r.toEnd)
}

// LowerBound is the least that any derivation in the network can cost.
func (r *Relaxation) LowerBound() float64 { return r.toEnd[0] }

// LooksAhead reports whether the bounds of hypotheses include a cost that the network lacks. The multipliers then
// cannot close the gap.
func (r *Relaxation) LooksAhead() bool { return slices.Contains(r.looksAhead, true) }

// Start gives the empty hypothesis.
func (r *Relaxation) Start() Hypothesis {
	return Hypothesis{Bound: r.LowerBound(), Estimate: r.LowerBound(), Context: r.contexts[0]}
}

// Expand appends those successors of a hypothesis whose bound lies under upperBound. It follows the network's
// arcs, and keeps those that the hypothesis's cut can really take.
func (r *Relaxation) Expand(from *Hypothesis, c graph.Cut, upperBound float64, into []Successor) []Successor {
	g, fromStart := r.graph, from.Bound-r.toEnd[from.vertex]
	var open *graph.Interleave
	var unplaced uint64
	var ahead float64
	for _, a := range r.from(from.vertex) {
		least := fromStart + a.cost + r.deltas[a.label] + r.toEnd[a.to]
		if least >= upperBound {
			continue
		}
		label := &r.labels[a.label]
		e := &g.Edges[label.edge]
		charge, ok := g.CanTake(c, e)
		if !ok {
			continue
		}
		charge -= label.assumed
		least += charge
		if e.Kind == graph.LeaveEdge {
			least += r.Multipliers.DroppedDelta(g, c, e)
		}
		if r.looksAhead[label.edge] {
			t := &g.Threads[e.Thread]
			if t.Owner != open {
				open, unplaced = t.Owner, g.Unplaced(c, t.Owner)
				ahead = open.LeastCostAhead(unplaced)
			}
			least += open.LeastCostAhead(unplaced&^(1<<t.Index)) - ahead
		}
		if least < upperBound {
			into = append(into, Successor{Hypothesis{from.Cost + a.cost + charge, least, least, r.contexts[a.to], a.to}, label.edge})
		}
	}
	return into
}

// symmetryClasses groups the arguments whose arcs differ only by a constant cost. The network must be unpruned.
func (r *Relaxation) symmetryClasses() (classes [][]*graph.Thread) {
	g := r.graph
	type signature struct {
		owner *graph.Interleave
		hash  uint64
	}
	swappable := g.SwappableEdges()
	hashes, firstCosts := make([]uint64, len(g.Edges)), make([]float64, len(g.Edges))
	for v := range int32(r.vertices()) {
		for _, a := range r.from(v) {
			if id := r.labels[a.label].edge; swappable[id] {
				if hashes[id] == 0 {
					firstCosts[id] = a.cost
				}
				hashes[id] = graph.MixHash(graph.MixHash(hashes[id], uint64(v)<<32|uint64(a.to)), uint64(int64(math.Round(1e9*(a.cost-firstCosts[id])))))
			}
		}
	}
	var signatures []signature
	ids := map[signature]int32{}
	for id, hash := range hashes {
		if t := &g.Threads[g.Edges[id].Thread]; hash != 0 {
			class, isNew := graph.Intern(ids, &signatures, signature{t.Owner, hash})
			if isNew {
				classes = append(classes, nil)
			}
			classes[class] = append(classes[class], t)
		}
	}
	return slices.DeleteFunc(classes, func(class []*graph.Thread) bool { return len(class) < 2 })
}

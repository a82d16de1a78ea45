package bound

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// Multipliers cannot stop the cheapest path from going round a short cycle of words that suit each other, as in
// "new york new york". So the network remembers a point for as long as a path stays among the points with which it
// has been seen to cycle, and forbids a second use meanwhile. These are the "ng-routes" of vehicle routing
// (Baldacci, Mingozzi and Roberti 2011).
type ngRoutes struct {
	// A path remembers a set of points, as a bit mask. bit is a point's own bit, and keeps has the bits that stay
	// set when a path uses the point.
	bit, keeps []uint64
	bits       int
	cycles     map[cycle]int // how often each was seen
	found      []cycle       // in the order in which they were first seen
	used       []int32
}

// A cycle is forbidden once it has been seen cycleThreshold times, unless it is longer than longestCycle.
const (
	cycleThreshold = 2
	longestCycle   = 4
)

// A cycle is the points that a path uses from one up to its next use, padded with zeros.
type cycle [longestCycle]int32

func (m *ngRoutes) countCycles(r *Relaxation, labels []int32) {
	m.used = m.used[:0]
	for _, id := range labels {
		p := r.graph.Edges[r.labels[id].edge].From
		if !r.relaxed[p] {
			continue
		}
		recent := m.used[max(0, len(m.used)-longestCycle):]
		for i, earlier := range slices.Backward(recent) {
			if earlier == p {
				if r.graph.UsedOnce(p) && r.graph.Threads[r.graph.Points[p].Thread].SymmetryClass == nil {
					m.count(recent[i:])
				}
				break
			}
		}
		m.used = append(m.used, p)
	}
}

func (m *ngRoutes) count(points []int32) {
	var c cycle
	copy(c[:], points)
	if m.cycles == nil {
		m.cycles = map[cycle]int{}
	}
	m.cycles[c]++
	if m.cycles[c] == cycleThreshold {
		m.found = append(m.found, c)
	}
}

// forbidFound adds to the masks the cycles found since its last call.
func (m *ngRoutes) forbidFound(points int) {
	if m.bit == nil {
		m.bit, m.keeps = make([]uint64, points), make([]uint64, points)
	}
	for _, c := range m.found {
		if m.bit[c[0]] == 0 && m.bits < 64 {
			m.bit[c[0]], m.bits = 1<<m.bits, m.bits+1
		}
		for _, p := range c[1:] {
			if p != 0 {
				m.keeps[p] |= m.bit[c[0]]
			}
		}
	}
	m.found = m.found[:0]
	clear(m.cycles)
}

// Tighten rebuilds the network without the cycles that Optimize found, and without the arcs that no path under
// upperBound can take. It leaves the network as it was if the budget does not allow the new one.
func (r *Relaxation) Tighten(upperBound float64, b *budget.Budget) {
	r.routes.forbidFound(len(r.graph.Points))
	bit, keeps := make([]uint64, len(r.labels)), slices.Repeat([]uint64{math.MaxUint64}, len(r.labels))
	for id, label := range r.labels {
		if e := &r.graph.Edges[label.edge]; r.relaxed[e.From] {
			bit[id], keeps[id] = r.routes.bit[e.From], r.routes.keeps[e.From]
		} else if e.Kind == graph.FinishEdge {
			keeps[id] = 0
		}
	}
	s, last := newSplitter(r.vertices()), int32(r.vertices()-1)
	s.arcs = make([]arc, 0, len(r.arcs)/2)
	s.find(0, 0)
	fromStart := []float64{0} // by split: the cheapest way from the start
	for v := range last {
		for id := s.latest[v] - 1; id >= 0; id = s.splits[id].previous - 1 {
			s.begin(id, r.contexts[v])
			remembered, sofar, kept := s.splits[id].tag, fromStart[id], len(s.arcs)
			for _, a := range r.from(v) {
				cost := sofar + a.cost + r.deltas[a.label]
				if cost+r.toEnd[a.to] >= upperBound || remembered&bit[a.label] != 0 {
					continue
				}
				to := s.find(a.to, remembered&keeps[a.label]|bit[a.label])
				if int(to) == len(fromStart) {
					fromStart = append(fromStart, cost)
				} else if cost < fromStart[to] {
					fromStart[to] = cost
				}
				s.arcs = graph.Push(s.arcs, arc{to, a.label, a.cost})
			}
			mayGoOn := b.Spend(len(r.from(v))+budget.MoveWork*(len(s.arcs)-kept)) && b.FitsRelaxation(s.bytes())
			if !mayGoOn {
				r.routes = ngRoutes{}
				return
			}
		}
	}
	r.network = s.finish(s.find(last, 0))
	r.Update()
}

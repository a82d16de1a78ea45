package realize

import (
	"math"
	"slices"
)

// Prices cannot stop the cheapest path from going round a short cycle of words that suit each other, as
// in "new york new york". So the network learns to remember a point for as long as a path stays among
// the points with which it has been seen to cycle, and bars a second use meanwhile. These are the
// "ng-routes" of vehicle routing (Baldacci, Mingozzi and Roberti 2011).
type memory struct {
	// bit is a point's own bit in a path's memory; keeps is what using the point leaves of that memory.
	bit, keeps []uint64
	bits       int
	cycles     map[cycle]int // how often each was seen
	found      []cycle       // in the order in which they were first seen
	used       []int32
}

// A cycle is barred once it has been seen so many times, unless it is longer than longestCycle.
const (
	cycleVotes   = 2
	longestCycle = 4
)

// A cycle is the points that a path uses from one up to its next use, padded with zeros.
type cycle [longestCycle]int32

func (m *memory) noteCycles(r *relaxation, steps []int32) {
	m.used = m.used[:0]
	for _, id := range steps {
		p := r.graph.edges[r.steps[id].edge].from
		if !r.forgotten[p] {
			continue
		}
		recent := m.used[max(0, len(m.used)-longestCycle):]
		for i, earlier := range slices.Backward(recent) {
			if earlier == p {
				if r.graph.usedOnce(p) && r.graph.threads[r.graph.points[p].thread].lookalikes == nil {
					m.note(recent[i:])
				}
				break
			}
		}
		m.used = append(m.used, p)
	}
}

func (m *memory) note(points []int32) {
	var c cycle
	copy(c[:], points)
	if m.cycles == nil {
		m.cycles = map[cycle]int{}
	}
	if m.cycles[c]++; m.cycles[c] == cycleVotes {
		m.found = append(m.found, c)
	}
}

// usedOnce reports whether no derivation passes a point twice.
func (g *graph) usedOnce(p int32) bool {
	t := &g.threads[g.points[p].thread]
	for t.owner != nil && t.copies == 1 {
		t = &g.threads[t.owner.thread]
	}
	return t.owner == nil
}

// learn makes the memory bar the cycles found since it last did.
func (m *memory) learn(points int) {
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

// tighten rebuilds the network without the cycles that it has learnt, and without the arcs that no path
// under the ceiling can take. It leaves the network as it was if the new one would not fit.
func (r *relaxation) tighten(ceiling float64, b *budget) {
	r.memory.learn(len(r.graph.points))
	bit, keeps := make([]uint64, len(r.steps)), slices.Repeat([]uint64{math.MaxUint64}, len(r.steps))
	for id, step := range r.steps {
		if e := &r.graph.edges[step.edge]; r.forgotten[e.from] {
			bit[id], keeps[id] = r.memory.bit[e.from], r.memory.keeps[e.from]
		} else if e.kind == finishEdge {
			keeps[id] = 0
		}
	}
	s, last := newSplitter(r.vertices()), int32(r.vertices()-1)
	s.arcs = make([]arc, 0, len(r.arcs)/2)
	s.find(0, 0)
	behind := []float64{0} // by split: the cheapest way from the start
	for v := range last {
		for id := s.latest[v] - 1; id >= 0; id = s.splits[id].previous - 1 {
			s.begin(id, r.contexts[v])
			remembered, sofar, kept := s.splits[id].tag, behind[id], len(s.arcs)
			for _, a := range r.from(v) {
				cost := sofar + a.cost + r.surcharges[a.step]
				if cost+r.rest[a.to] >= ceiling || remembered&bit[a.step] != 0 {
					continue
				}
				to := s.find(a.to, remembered&keeps[a.step]|bit[a.step])
				if int(to) == len(behind) {
					behind = append(behind, cost)
				} else if cost < behind[to] {
					behind[to] = cost
				}
				s.arcs = push(s.arcs, arc{to, a.step, a.cost})
			}
			if !b.spend(len(r.from(v))+moveWork*(len(s.arcs)-kept)) || !b.fitsRelaxation(s.bytes()) {
				r.memory = memory{}
				return
			}
		}
	}
	r.network = s.finish(s.find(last, 0))
	r.update()
}

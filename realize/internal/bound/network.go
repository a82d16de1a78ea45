package bound

import (
	"math"

	"github.com/widl-lang/widl/realize/internal/graph"
)

// A network is the composition of a skeleton with the models: an acyclic graph whose vertices are in topological
// order, from the start at 0 to the end at the last. Every derivation that could still enter the K-best list is
// one of its paths, at no more than its true cost.
type network struct {
	// Vertex v's arcs are arcs[first[v]:first[v+1]].
	first    []int32
	arcs     []arc
	contexts []int32
}

type arc struct {
	to, label int32
	cost      float64
}

func (n *network) vertices() int { return len(n.contexts) }

func (n *network) from(vertex int32) []arc { return n.arcs[n.first[vertex]:n.first[vertex+1]] }

// backward is the Viterbi backward pass. It fills toEnd with the cheapest cost from each vertex to the end, where
// each arc also costs its label's delta. Nearly all the time of a hard search is spent here.
func (n *network) backward(deltas, toEnd []float64) {
	last := n.vertices() - 1
	toEnd[last] = 0
	for v := last - 1; v >= 0; v-- {
		// With two minima, neither waits for the other.
		even, odd, arcs := math.Inf(1), math.Inf(1), n.arcs[n.first[v]:n.first[v+1]]
		for ; len(arcs) > 1; arcs = arcs[2:] {
			a, b := &arcs[0], &arcs[1]
			even, odd = min(even, a.cost+deltas[a.label]+toEnd[a.to]), min(odd, b.cost+deltas[b.label]+toEnd[b.to])
		}
		if len(arcs) > 0 {
			even = min(even, arcs[0].cost+deltas[arcs[0].label]+toEnd[arcs[0].to])
		}
		toEnd[v] = min(even, odd)
	}
}

// cheapestPath appends the labels of the path that backward found.
func (n *network) cheapestPath(deltas, toEnd []float64, labels []int32) []int32 {
	for v, last := int32(0), int32(n.vertices()-1); v != last; {
		best, least := arc{}, math.Inf(1)
		for _, a := range n.from(v) {
			if cost := a.cost + deltas[a.label] + toEnd[a.to]; cost < least {
				best, least = a, cost
			}
		}
		v, labels = best.to, append(labels, best.label)
	}
	return labels
}

// A splitter builds a network by splitting each state of an acyclic automaton into one vertex for each
// tag with which it is reached. The caller takes the states in topological order.
type splitter struct {
	network
	splits []split
	latest []int32 // by state: 1 + its newest split
	slots  []int32 // 1 + a split, by hash
}

type split struct {
	tag      uint64
	state    int32
	previous int32 // 1 + the state's split before this one
	vertex   int32
}

func newSplitter(states int) *splitter {
	return &splitter{latest: make([]int32, states), slots: make([]int32, 1024)}
}

func (s *splitter) bytes() int { return 16*len(s.arcs) + 64*len(s.splits) }

// find numbers splits in the order in which they are first reached. Arcs hold these numbers until finish.
func (s *splitter) find(state int32, tag uint64) int32 {
	slot := s.slotOf(state, tag)
	if *slot != 0 {
		return *slot - 1
	}
	s.splits = graph.Push(s.splits, split{tag: tag, state: state, previous: s.latest[state]})
	*slot, s.latest[state] = int32(len(s.splits)), int32(len(s.splits))
	if 2*len(s.splits) > len(s.slots) {
		s.slots = make([]int32, 4*len(s.slots))
		for i, known := range s.splits {
			*s.slotOf(known.state, known.tag) = int32(i) + 1
		}
	}
	return int32(len(s.splits) - 1)
}

func (s *splitter) slotOf(state int32, tag uint64) *int32 {
	hash := (tag*0x9e3779b97f4a7c15 ^ tag>>29 + uint64(state)) * 0xd6e8feb86659fd93 >> 32
	for mask := uint64(len(s.slots) - 1); ; hash++ {
		slot := &s.slots[hash&mask]
		if *slot == 0 || s.splits[*slot-1].tag == tag && s.splits[*slot-1].state == state {
			return slot
		}
	}
}

// begin makes a split the next vertex. The arcs appended from now on are its own.
func (s *splitter) begin(id, context int32) {
	s.splits[id].vertex = int32(len(s.contexts))
	s.first, s.contexts = append(s.first, int32(len(s.arcs))), append(s.contexts, context)
}

// finish makes the given split, which must not have begun, the end.
func (s *splitter) finish(end int32) *network {
	s.begin(end, 0)
	s.first = append(s.first, int32(len(s.arcs)))
	for i := range s.arcs {
		s.arcs[i].to = s.splits[s.arcs[i].to].vertex
	}
	built := s.network
	return &built
}

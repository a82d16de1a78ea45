package forest

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/widl-lang/widl/realize/internal/graph"
)

// A recombiner finds the node of a level that has some vertex and context. It is an open hash table of node numbers.
// No level has node 0, so that marks an empty slot.
type recombiner []int32

func (r recombiner) slotOf(nodes []node, l *link) *int32 {
	for hash := graph.MixHash(uint64(l.vertex)<<32, uint64(l.context)); ; hash++ {
		slot := &r[hash&uint64(len(r)-1)]
		if *slot == 0 || nodes[*slot].vertex == l.vertex && nodes[*slot].context == l.context {
			return slot
		}
	}
}

// recombine turns the links that are pending at a level into its nodes, and applies the beam.
func (c *Chart) recombine(p *part, level int) nodeRange {
	first, count := int32(len(c.nodes)), 0
	for id := p.pending[level]; id != 0; id = c.links[id].next {
		count++
	}
	size := 2 << bits.Len(uint(count))
	c.recombiner = slices.Grow(c.recombiner[:0], size)[:size]
	clear(c.recombiner)
	for id := p.pending[level]; id != 0; {
		l := &c.links[id]
		slot := c.recombiner.slotOf(c.nodes, l)
		switch {
		case *slot == 0:
			*slot = int32(len(c.nodes))
			c.nodes = graph.Push(c.nodes, node{cost: l.cost, vertex: l.vertex, context: l.context})
		case c.graph.Summing:
			c.nodes[*slot].cost = graph.AddProbabilities(c.nodes[*slot].cost, l.cost)
		default:
			c.nodes[*slot].cost = min(c.nodes[*slot].cost, l.cost)
		}
		id, l.next, c.nodes[*slot].links = l.next, c.nodes[*slot].links, id
	}
	p.pending[level] = 0
	if kept := c.nodes[first:]; len(kept)/p.breadth > c.beam {
		estimate := func(n node) float64 { return n.cost + c.vertices[n.vertex].estimate }
		slices.SortStableFunc(kept, func(a, b node) int { return cmp.Compare(estimate(a), estimate(b)) })
		c.nodes, c.Pruned = c.nodes[:int(first)+c.beam*p.breadth], true
	}
	return nodeRange{first, int32(len(c.nodes))}
}

// Package forest searches a graph whose edges call shared parts, without expanding them (Langkilde 2000).
//
//  1. A part is searched once for each context in which it can start. That gives an item: the contexts in which the
//     part can end, each with its cost. The two contexts are the left and the right state of a chart decoder. For an
//     n-gram model they hold only the words that can still affect a score, so most parts have few items (chart.go).
//  2. Within an item, search is Viterbi over the part's cuts, and a call reads the callee's item. A long list of
//     words is read from all contexts at once, through their back-offs (wide.go).
//  3. The links that all this leaves form a hypergraph, from which the best distinct texts are read (kbest.go).
//
// Start with [Chart.Parse].
package forest

import (
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A Reader is an automaton over a graph's edges, whose states are contexts. [models.Product] documents the methods.
type Reader interface {
	After(context int32, e *graph.Edge) []models.Transition
	Call(context int32, e *graph.Edge) (inner, carried int32, ok bool)
	Return(inner, carried int32) (context int32, ok bool)
	BackOff(context int32, except []int32) (shorter int32, cost float64, atoms []int32)
	Bytes() int
}

// A Chart holds the items that have been searched.
type Chart struct {
	unfolding
	budget *budget.Budget
	reader Reader
	k      int
	// beam is how many contexts a point may have.
	beam int
	// Pruned says that some derivation may be missing, because of the beam or the budget.
	Pruned bool

	items map[itemKey]nodeRange
	// Nodes are in topological order. Link 0 is unused, and ends a list.
	nodes []node
	links []link

	recombiner recombiner
	ways       []models.Transition
}

type itemKey struct{ thread, context int32 }

// A nodeRange holds the nodes from first to before last. Those of an item are where its part ends.
type nodeRange struct{ first, last int32 }

// A node is a cut and a context within one item. Its cost is the least from the item's start, which has no links.
type node struct {
	cost                   float64
	vertex, context, links int32
}

// A link is a way into a node: from another by an edge and, if that is a call, through one end of the callee's item.
type link struct {
	// cost is the least from the item's start by this link.
	cost             float64
	from, edge, next int32
	callee           int32
	// vertex and context say where it leads.
	vertex, context int32
}

const noNode = -1

// NewChart prepares for lists of k texts. Call [Chart.Reset] next.
func NewChart(g *graph.Graph, b *budget.Budget, reader Reader, h Heuristics, k int) *Chart {
	return &Chart{unfolding: newUnfolding(g, h), budget: b, reader: reader, k: k, items: map[itemKey]nodeRange{}}
}

// Reset forgets all items, and sets the beam.
func (c *Chart) Reset(beam int) {
	clear(c.items)
	c.beam, c.Pruned, c.nodes, c.links = beam, false, c.nodes[:0], append(c.links[:0], link{})
}

// States counts the nodes.
func (c *Chart) States() int { return len(c.nodes) }

// Cost gives that of a node's best derivation or, in a graph for summing, that of all of them together.
func (c *Chart) Cost(node int32) float64 { return c.nodes[node].cost }

// Parse searches the whole expression from a context, for the derivations that cost less than upperBound. It finds no
// final node if there are none, or the budget runs out.
func (c *Chart) Parse(context int32, upperBound float64) (final int32, found bool) {
	c.partOf(0).upperBound = upperBound
	ends := c.item(0, context)
	return ends.first, ends.first < ends.last
}

// ReadCall gives the contexts in which a call can end, with the part's costs. They are valid until it is next called.
func (c *Chart) ReadCall(context int32, e *graph.Edge) []models.Transition {
	c.ways = c.ways[:0]
	c.eachEnd(context, e, func(end, after int32) { c.ways = append(c.ways, models.Transition{To: after, Cost: c.nodes[end].cost}) })
	return c.ways
}

// eachEnd visits the nodes at which a call can end, each with the caller's context after it.
func (c *Chart) eachEnd(context int32, e *graph.Edge, visit func(end, after int32)) {
	inner, carried, ok := c.reader.Call(context, e)
	if !ok {
		return
	}
	ends := c.item(e.Callee, inner)
	for end := ends.first; end < ends.last; end++ {
		after, fits := c.nodes[end].context, true
		if carried != 0 {
			after, fits = c.reader.Return(after, carried)
		}
		if fits {
			visit(end, after)
		}
	}
}

func (c *Chart) item(thread, context int32) nodeRange {
	key := itemKey{thread, context}
	ends, known := c.items[key]
	if !known {
		ends = c.search(c.partOf(thread), context)
		c.items[key] = ends
	}
	return ends
}

// search goes through a part level by level. No part calls itself, so it can keep its pending links in the part.
func (c *Chart) search(p *part, context int32) nodeRange {
	here := nodeRange{int32(len(c.nodes)), int32(len(c.nodes)) + 1}
	c.nodes = graph.Push(c.nodes, node{vertex: p.start, context: context})
	for level := 1; level < len(p.pending); level++ {
		c.extend(p, here)
		if !c.withinBudget() {
			clear(p.pending)
			c.Pruned = true
			return nodeRange{}
		}
		here = c.recombine(p, level)
	}
	return here
}

func (c *Chart) withinBudget() bool {
	bytes := 24*cap(c.nodes) + 32*cap(c.links) + 32*len(c.items) + c.bytes()
	return c.budget.Spend(1) && c.budget.Hold(bytes, budget.Chart) && c.budget.Hold(c.reader.Bytes(), budget.Contexts)
}

// extend adds the links that leave the nodes of one level.
func (c *Chart) extend(p *part, level nodeRange) {
	var wide []int32
	for from := level.first; from < level.last && c.withinBudget(); from++ {
		v := c.nodes[from].vertex
		moves := c.movesOf(p, v)
		// Grouping pays only if it can leave some contexts out.
		grouped := c.vertices[v].wide != nil && int(level.last-level.first) > c.k
		if grouped {
			wide = c.vertices[v].wide.wait(from, v, wide)
			moves = moves[len(c.vertices[v].wide.atoms):]
		}
		for i := range moves {
			c.follow(p, from, &moves[i])
		}
	}
	for _, v := range wide {
		c.extendWide(p, v)
	}
}

func (c *Chart) follow(p *part, from int32, m *move) {
	e, n := &c.graph.Edges[m.edge], c.nodes[from]
	add := func(callee, context int32, cost float64) {
		if m.to == noVertex {
			c.resolve(p, n.vertex, m)
		}
		if to, cost := &c.vertices[m.to], n.cost+m.cost+cost; cost+to.bound < p.upperBound {
			c.links = graph.Push(c.links, link{cost, from, m.edge, p.pending[to.level], callee, m.to, context})
			p.pending[to.level] = int32(len(c.links) - 1)
		}
		c.budget.Work += budget.MoveWork
	}
	if e.Callee != 0 {
		c.eachEnd(n.context, e, func(end, after int32) { add(end, after, c.nodes[end].cost) })
		return
	}
	c.budget.Work += budget.MoveWork
	for _, way := range c.reader.After(n.context, e) {
		add(noNode, way.To, way.Cost)
	}
}

// AddNode starts a node that belongs to no item. With [Chart.AddLink] it lets [Chart.BestDistinct] read a lattice
// that was searched elsewhere, with [Chart.ReadCall].
func (c *Chart) AddNode(context int32) int32 {
	c.nodes = graph.Push(c.nodes, node{context: context})
	return int32(len(c.nodes) - 1)
}

// AddLink adds a way into the last node. The cheapest must come first.
func (c *Chart) AddLink(from, edge int32, cost float64) {
	to := &c.nodes[len(c.nodes)-1]
	l := link{cost: cost, from: from, edge: edge, next: to.links, callee: noNode}
	if e := &c.graph.Edges[edge]; e.Callee != 0 {
		c.eachEnd(c.nodes[from].context, e, func(end, after int32) {
			if after == to.context {
				l.callee = end
			}
		})
	}
	if to.links == 0 {
		to.cost = cost
	}
	c.links = graph.Push(c.links, l)
	to.links = int32(len(c.links) - 1)
}

// RemoveFrom takes back an added node, and all that came after it.
func (c *Chart) RemoveFrom(first int32) {
	kept := int32(len(c.links))
	for _, n := range c.nodes[first:] {
		for id := n.links; id != 0; id = c.links[id].next {
			kept = min(kept, id)
		}
	}
	c.nodes, c.links = c.nodes[:first], c.links[:kept]
}

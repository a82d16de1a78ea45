package graph

import (
	"slices"

	"github.com/widl-lang/widl/analysis"
)

// A part is a subexpression that a forest compiles once. Its phrases are counted only outside a lock.
type part struct {
	expr   *analysis.Expr
	inLock bool
}

// call adds an edge that stands for a whole derivation of a part. Until compileParts, its callee is the part's number.
func (c *compiler) call(t term, from, to int32, carried pending) {
	id, _ := Intern(c.partIDs, &c.parts, part{t.part, t.inLock})
	edge := c.addEdge(Edge{From: from, To: to, Callee: id + 1}, carried)
	if c.origins != nil {
		c.origins.ofEdge[edge] = []int32{t.origin}
	}
}

// compileParts gives each part a thread with no owner, as the whole expression has.
func (c *compiler) compileParts() {
	c.RootEdges, c.RootThreads = len(c.Edges), len(c.Threads)
	threads := []int32{0}
	// Compiling a part may add others.
	for len(threads) <= len(c.parts) {
		id, p := c.newThread(Thread{Copies: 1}), c.parts[len(threads)-1]
		c.expression(p.expr, c.Threads[id].Start, c.Threads[id].End, nothingPending, scope{thread: id, inLock: p.inLock})
		c.closeThread(id)
		threads = append(threads, id)
	}
	for id := 0; id < len(c.Edges) && c.HasParts(); id++ {
		c.Edges[id].Callee = threads[c.Edges[id].Callee]
	}
}

// HasParts reports whether any edge is a call.
func (g *Graph) HasParts() bool { return len(g.Threads) > g.RootThreads }

// A Walker follows a path, in which each call is followed by the edges of a derivation of its part.
type Walker struct {
	graph *Graph
	// calls are those that are open, and cuts has one for the whole expression and one for each of them.
	calls []int32
	cuts  []uint64
}

// Walk starts at the beginning of the whole expression.
func (g *Graph) Walk() *Walker { return &Walker{graph: g, cuts: make([]uint64, g.CutSize)} }

// Clone gives a walker that goes on by itself.
func (w *Walker) Clone() *Walker {
	return &Walker{w.graph, slices.Clone(w.calls), slices.Clone(w.cuts)}
}

// Hash is the same for walkers that stand in the same place.
func (w *Walker) Hash() (hash uint64) {
	for _, id := range w.calls {
		hash = MixHash(hash, uint64(id)+1)
	}
	for _, word := range w.cuts {
		hash = MixHash(hash+1, word)
	}
	return hash
}

// Cut is that of the innermost open part.
func (w *Walker) Cut() Cut { return w.cuts[len(w.cuts)-w.graph.CutSize:] }

// Thread is that of the innermost open part, or 0.
func (w *Walker) Thread() int32 {
	if len(w.calls) == 0 {
		return 0
	}
	return w.graph.Edges[w.calls[len(w.calls)-1]].Callee
}

// Take follows an edge into the part that it calls, or else out of all the parts that it ends.
func (w *Walker) Take(id int32) {
	g := w.graph
	g.Advance(w.Cut(), &g.Edges[id])
	if g.Edges[id].Callee != 0 {
		w.calls, w.cuts = append(w.calls, id), append(w.cuts, make([]uint64, g.CutSize)...)
		return
	}
	for len(w.calls) > 0 && g.Edges[id].To == g.Threads[w.Thread()].End {
		id, w.calls, w.cuts = w.calls[len(w.calls)-1], w.calls[:len(w.calls)-1], w.cuts[:len(w.cuts)-g.CutSize]
	}
}

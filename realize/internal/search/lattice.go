package search

import (
	"slices"

	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// A lattice is the part of the unfolding that a sweep kept, read backward. Node 0 is the start.
type lattice struct {
	// Node n's links are links[ends[n-1]:ends[n]], the cheapest first.
	ends  []int32
	links []link
	// final is 0 if no path reached the end.
	final int32
	// contexts has that of each node, if the graph has parts.
	contexts []int32
}

// A link leads into a node. Its cost is that of the cheapest path from the start that arrives by it.
type link struct {
	from, edge int32
	cost       float64
}

func (l *lattice) emptied() lattice { return lattice{ends: l.ends[:0], links: l.links[:0]} }

func (l *lattice) bytes() int { return 4*cap(l.ends) + 16*cap(l.links) }

func (l *lattice) add(e *entry, recombined []recombination) (node int32) {
	l.links = graph.Push(l.links, link{e.from, e.edge, e.Cost})
	for i := e.lastRecombined; i != 0; i = recombined[i-1].previous {
		l.links = graph.Push(l.links, recombined[i-1].link)
	}
	l.ends = graph.Push(l.ends, int32(len(l.links)))
	return int32(len(l.ends) - 1)
}

func (l *lattice) linksInto(node int32) []link { return l.links[l.ends[node-1]:l.ends[node]] }

// A suffix is a path from some node to the end, which has yet to be extended back to the start.
type suffix struct {
	link
	tail int32 // in the trail
	text int32
}

// bestDistinct finds the k cheapest paths with distinct texts, by A* from the end. The heuristic is exact, so each
// suffix is extended straight to the start, unless it meets a node that was already reached with the same words.
// complete is false if the budget ran out first; even then the best path is given.
func (l *lattice) bestDistinct(g *graph.Graph, k int, b *budget.Budget) (paths []graph.Path, complete bool) {
	if l.final == 0 {
		return nil, true
	}
	var (
		queue   graph.MinQueue[suffix]
		steps   trail
		texts   = textTable{}
		visited = map[[2]int32]bool{}
	)
	branch := func(node, tail, text int32, total float64) suffix {
		links := l.linksInto(node)
		for _, other := range links[1:] {
			queue.Push(total+other.cost-links[0].cost, suffix{other, tail, text})
		}
		return suffix{links[0], tail, text}
	}
	total := l.linksInto(l.final)[0].cost
	for at := branch(l.final, -1, 0, total); ; {
		tail, text, isNew := steps.extend(at.tail, at.edge), at.text, true
		if k > 1 {
			for _, word := range slices.Backward(g.RunWords[g.Edges[at.edge].Run]) {
				text = texts.extend(text, word)
			}
			isNew = !visited[[2]int32{at.from, text}]
			visited[[2]int32{at.from, text}] = true
		}
		mayGoOn := len(paths) == 0 || b.Spend(4*budget.MoveWork) && b.Hold(l.bytes()+40*len(queue)+48*len(visited)+32*len(texts), budget.States)
		if !mayGoOn {
			return paths, false
		}
		if isNew && at.from != 0 {
			at = branch(at.from, tail, text, total)
			continue
		}
		if isNew {
			paths = append(paths, graph.Path{Edges: steps.edges(tail), Cost: total})
		}
		if len(paths) == k || len(queue) == 0 {
			return paths, true
		}
		total, at = queue.Pop()
	}
}

// A trail holds lists of edges that share their tails.
type trail []struct{ edge, previous int32 }

func (t *trail) extend(previous, edge int32) int32 {
	*t = append(*t, struct{ edge, previous int32 }{edge, previous})
	return int32(len(*t) - 1)
}

// edges lists a trail's edges, the last added first.
func (t *trail) edges(id int32) []int32 {
	var edges []int32
	for ; id >= 0; id = (*t)[id].previous {
		edges = append(edges, (*t)[id].edge)
	}
	return edges
}

// A textTable gives each list of words one number. The empty list is 0.
type textTable map[[2]int32]int32

func (t textTable) extend(text, word int32) int32 {
	id := t[[2]int32{text, word}]
	if id == 0 {
		id = int32(len(t)) + 1
		t[[2]int32{text, word}] = id
	}
	return id
}

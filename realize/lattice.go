package realize

import "slices"

// A lattice is the part of the unfolding that a sweep kept, read backward. Node 0 is the start.
type lattice struct {
	// Node n's links are links[ends[n-1]:ends[n]], the cheapest first.
	ends  []int32
	links []link
	// final is 0 if no path reached the end.
	final int32
}

// A link leads into a node. Its cost is that of the cheapest path from the start that arrives by it.
type link struct {
	from, edge int32
	cost       float64
}

func (l *lattice) emptied() lattice { return lattice{ends: l.ends[:0], links: l.links[:0]} }

func (l *lattice) bytes() int { return 4*cap(l.ends) + 16*cap(l.links) }

func (l *lattice) add(e *entry, rivals []rival) (node int32) {
	l.links = push(l.links, link{e.from, e.edge, e.cost})
	for i := e.rival; i != 0; i = rivals[i-1].previous {
		l.links = push(l.links, rivals[i-1].link)
	}
	l.ends = push(l.ends, int32(len(l.links)))
	return int32(len(l.ends) - 1)
}

func (l *lattice) linksInto(node int32) []link { return l.links[l.ends[node-1]:l.ends[node]] }

// A detour is a path from some node to the end that has yet to be followed back to the start.
type detour struct {
	link
	tail int32 // in the trail
	text int32
}

// bestDistinct finds the k cheapest paths with distinct texts, by A* from the end. Its bound is exact,
// so each detour runs straight to the start, unless it meets a node that was already reached with the
// same words. complete is false if the budget ran out first; even then the best path is given.
func (l *lattice) bestDistinct(g *graph, k int, b *budget) (paths []path, complete bool) {
	if l.final == 0 {
		return nil, true
	}
	var (
		queue   minQueue[detour]
		steps   trail
		texts   = textTable{}
		visited = map[[2]int32]bool{}
	)
	branch := func(node, tail, text int32, total float64) detour {
		links := l.linksInto(node)
		for _, other := range links[1:] {
			queue.push(total+other.cost-links[0].cost, detour{other, tail, text})
		}
		return detour{links[0], tail, text}
	}
	total := l.linksInto(l.final)[0].cost
	for at := branch(l.final, -1, 0, total); ; {
		tail, text, isNew := steps.extend(at.tail, at.edge), at.text, true
		if k > 1 {
			for _, word := range slices.Backward(g.runWords[g.edges[at.edge].run]) {
				text = texts.extend(text, word)
			}
			isNew = !visited[[2]int32{at.from, text}]
			visited[[2]int32{at.from, text}] = true
		}
		if len(paths) > 0 && (!b.spend(4*moveWork) || !b.hold(l.bytes()+40*len(queue)+48*len(visited)+32*len(texts), heldStates)) {
			return paths, false
		}
		if isNew && at.from != 0 {
			at = branch(at.from, tail, text, total)
			continue
		}
		if isNew {
			paths = append(paths, path{steps.edges(tail), total})
		}
		if len(paths) == k || len(queue) == 0 {
			return paths, true
		}
		total, at = queue.pop()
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

package forest

import (
	"cmp"
	"math"
	"slices"

	"github.com/widl-lang/widl/realize/internal/graph"
)

// Between two lists of 3,000 names there are nine million pairs, but the model knows few of them. For all the rest
// it backs off, and so gives the second name the same score and context whatever the first was. Of the contexts that
// back off in the same way for a word, only the k cheapest can then be part of a k-best list: each has another text,
// and whatever can follow one can follow the others.

// A wideVertex is one with many moves that read a word.
type wideVertex struct {
	// atoms has the first atom of each such move, and is sorted.
	atoms []int32
	// waiting holds the nodes of this vertex that are yet to be extended.
	waiting []int32
}

// newWideVertex gives nil if there are few such moves. Otherwise it sorts them first.
func newWideVertex(g *graph.Graph, moves []move) *wideVertex {
	if len(moves) < graph.WideFanOut {
		return nil
	}
	firstAtom := func(m move) int32 {
		if run := g.Runs[g.Edges[m.edge].Run]; len(run) > 0 {
			return run[0]
		}
		return math.MaxInt32
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(firstAtom(a), firstAtom(b)) })
	w := &wideVertex{}
	for i := 0; i < len(moves) && firstAtom(moves[i]) != math.MaxInt32; i++ {
		w.atoms = append(w.atoms, firstAtom(moves[i]))
	}
	return w
}

// wait adds a node, and lists the vertex among others if that is its first.
func (w *wideVertex) wait(node, vertex int32, vertices []int32) []int32 {
	w.waiting = append(w.waiting, node)
	if len(w.waiting) == 1 {
		return append(vertices, vertex)
	}
	return vertices
}

// A backOffGroup is a context, with the nodes whose contexts are it or back off to it.
type backOffGroup struct {
	// shorter is nil for a context that does not back off, and so reads every atom itself.
	shorter *backOffGroup
	cost    float64
	// atoms are those that it reads itself, sorted.
	atoms   []int32
	members []member
}

type member struct {
	node int32
	// own is the group of the node's context, and cost includes the back-offs from there.
	own  *backOffGroup
	cost float64
}

// reaches reports whether the member backs off as far as a group to read an atom.
func (m *member) reaches(group *backOffGroup, atom int32) bool {
	for g := m.own; g != group; g = g.shorter {
		if _, own := slices.BinarySearch(g.atoms, atom); own {
			return false
		}
	}
	return true
}

// extendWide follows each move that reads a word from the waiting nodes that can matter to it.
func (c *Chart) extendWide(p *part, v int32) {
	w, moves := c.vertices[v].wide, c.vertices[v].moves
	for _, group := range c.groupByBackOff(w.waiting) {
		slices.SortStableFunc(group.members, func(a, b member) int { return cmp.Compare(a.cost, b.cost) })
		read := func(move int) {
			for i, taken := 0, 0; i < len(group.members) && taken < c.k; i++ {
				if group.members[i].reaches(group, w.atoms[move]) {
					c.follow(p, group.members[i].node, &moves[move])
					taken++
				}
			}
		}
		for move := 0; group.shorter == nil && move < len(w.atoms) && c.withinBudget(); move++ {
			read(move)
		}
		for i := 0; i < len(group.atoms) && c.withinBudget(); i++ {
			for move, _ := slices.BinarySearch(w.atoms, group.atoms[i]); move < len(w.atoms) && w.atoms[move] == group.atoms[i]; move++ {
				read(move)
			}
		}
	}
	w.waiting = w.waiting[:0]
}

func (c *Chart) groupByBackOff(nodes []int32) (groups []*backOffGroup) {
	byContext := make(map[int32]*backOffGroup, len(nodes))
	var groupOf func(context int32) *backOffGroup
	groupOf = func(context int32) *backOffGroup {
		group := byContext[context]
		if group == nil {
			shorter, cost, atoms := c.reader.BackOff(context, nil)
			slices.Sort(atoms)
			group = &backOffGroup{cost: cost, atoms: slices.Compact(atoms)}
			if shorter != context {
				group.shorter = groupOf(shorter)
			}
			byContext[context], groups = group, append(groups, group)
		}
		return group
	}
	for _, id := range nodes {
		own := groupOf(c.nodes[id].context)
		for g, cost := own, c.nodes[id].cost; g != nil; g, cost = g.shorter, cost+g.cost {
			g.members = append(g.members, member{id, own, cost})
		}
	}
	return groups
}

package graph

import (
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
)

// A Path is a derivation, as the edges that it takes. A call is followed by the edges of its part.
type Path struct {
	Edges []int32
	Cost  float64
}

// Text spells a path.
func (g *Graph) Text(edges []int32) string {
	var text strings.Builder
	for _, id := range edges {
		for _, atom := range g.Runs[g.Edges[id].Run] {
			if text.Len() > 0 {
				text.WriteByte(' ')
			}
			text.WriteString(g.Atoms[atom])
		}
	}
	return text.String()
}

// A mergeRecord is how a path has gone through an interleave so far.
type mergeRecord struct {
	mode  MergeMode
	order []int32
}

// Features gives the unweighted terms of a path's score, apart from the models. Columns are log10 probabilities.
func (g *Graph) Features(edges []int32) (columns []float64, words, phrases int) {
	columns = make([]float64, g.columns)
	addWeights := func(weights analysis.Weights, times float64) {
		for column := range columns {
			columns[column] += times * weights.Column(column)
		}
	}
	addEdge := func(e *Edge, times uint32) {
		words += int(times) * len(g.RunWords[e.Run])
		phrases += int(times) * int(e.phrases)
		for id := e.choice; id >= 0; id = g.choices[id].outer {
			addWeights(g.choices[id].weights, float64(times))
		}
	}
	records, w := map[*Interleave]*mergeRecord{}, g.Walk()
	for _, id := range edges {
		e := &g.Edges[id]
		addEdge(e, 1)
		g.EachDropped(w.Cut(), e, func(t *Thread, copies uint32) { addEdge(t.Dropped, copies) })
		if t := &g.Threads[e.Thread]; t.Owner != nil && e.From == t.Start {
			records[t.Owner].order = append(records[t.Owner].order, t.Index)
		}
		if e.Kind == EnterEdge {
			records[g.Points[e.To].Within] = &mergeRecord{mode: e.Mode}
		}
		if e.Kind == LeaveEdge {
			m := g.Points[e.From].Within
			weights, distance := m.weightOf(records[m])
			addWeights(weights, 1)
			addWeights(analysis.Weights{-math.Log10E}, float64(distance))
		}
		w.Take(id)
	}
	return columns, words, phrases
}

// weightOf gives the log10 weights of a merge, and the distance for which it is further penalized.
func (m *Interleave) weightOf(record *mergeRecord) (weights analysis.Weights, distance int) {
	if record.mode != Permuting {
		return m.merges.Shuffle, 0
	}
	prefix := uint32(0)
	for _, arg := range record.order {
		prefix, _ = m.Order.Place(prefix, arg, 0)
	}
	if prefix != m.Order.offTrie() {
		return m.Order.trie[prefix].listed, 0
	}
	if m.merges.Penalized {
		places := make([]int, len(record.order)+1)
		for place, arg := range record.order {
			places[arg+1] = place + 1
		}
		for arg := 1; arg < len(places); arg++ {
			jump := places[arg] - places[arg-1] - 1
			distance += max(jump, -jump)
		}
	}
	return m.merges.Other, distance
}

// Origins gives, for each atom of a path, the indices of the arguments that lead to it from the root of the
// expression. The graph must be compiled [ForTracing]. It gives false if there would be more than so many indices in all.
func (g *Graph) Origins(edges []int32, most int) (origins [][]int, ok bool) {
	w := g.Walk()
	for _, id := range edges {
		for i := 0; g.Edges[id].Callee == 0 && i < len(g.origins.ofEdge[id]); i++ {
			indices := []int{}
			for _, call := range w.calls {
				indices = g.origins.appendIndices(indices, g.origins.ofEdge[call][0])
			}
			indices = g.origins.appendIndices(indices, g.origins.ofEdge[id][i])
			origins, most = append(origins, indices), most-len(indices)
			if most < 0 {
				return nil, false
			}
		}
		w.Take(id)
	}
	return origins, true
}

// An originTable numbers the subexpressions, with a separate number for each use of a name; 0 is the whole, or a whole part. A nil
// table records nothing.
type originTable struct {
	parents []struct{ origin, index int32 }
	ofEdge  map[int32][]int32
}

func newOriginTable() *originTable { return &originTable{ofEdge: map[int32][]int32{}} }

func (t *originTable) argument(origin int32, index int) int32 {
	if t == nil {
		return 0
	}
	t.parents = append(t.parents, struct{ origin, index int32 }{origin, int32(index)})
	return int32(len(t.parents))
}

func (t *originTable) record(edge int32, terms []term) {
	for i := 0; t != nil && i < len(terms); i++ {
		if terms[i].expr.Kind == analysis.Atom {
			t.ofEdge[edge] = append(t.ofEdge[edge], terms[i].origin)
		}
	}
}

func (t *originTable) appendIndices(indices []int, origin int32) []int {
	start := len(indices)
	for ; origin != 0; origin = t.parents[origin-1].origin {
		indices = append(indices, int(t.parents[origin-1].index))
	}
	slices.Reverse(indices[start:])
	return indices
}

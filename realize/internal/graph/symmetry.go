package graph

import (
	"slices"
)

// Words that the models cannot tell apart, such as unknown and rare ones, can swap places at no cost, and n of
// them multiply the cuts by 2^n. So search places each such symmetry class in one order only, and the other orders
// are made from its answers.

// SwappableEdges marks the edges that are a whole argument whose place has no weight. Their first word must occur
// nowhere else, so that each swap gives a different text.
func (g *Graph) SwappableEdges() []bool {
	uses := make([]int32, len(g.Words))
	for id := range g.Edges {
		for _, word := range g.RunWords[g.Edges[id].Run] {
			uses[word]++
		}
	}
	swappable := make([]bool, len(g.Edges))
	// A part may hold any word, in a path that has no place for a swap.
	for id := 0; id+1 < len(g.Threads) && !g.HasParts(); id++ {
		t := &g.Threads[id+1]
		if len(t.Edges) == 1 && t.Dropped == nil && !t.Owner.ordersMatter() && g.UsedOnce(t.Owner.Point) {
			words := g.RunWords[g.Edges[t.Edges[0]].Run]
			swappable[t.Edges[0]] = len(words) > 0 && uses[words[0]] == 1
		}
	}
	return swappable
}

// BreakSymmetry allows each member of a class to be placed only after the one before it.
func BreakSymmetry(classes [][]*Thread) {
	for _, class := range classes {
		for i, t := range class {
			t.SymmetryClass = class
			if i > 0 {
				t.placedAfter = class[i-1]
			}
		}
	}
}

// WithSwaps follows each path with those that permute its symmetry classes, until there are k. The paths must come
// cheapest first.
func (g *Graph) WithSwaps(paths []Path, k int) (all []Path) {
	for _, p := range paths {
		swaps, seen := g.symmetricPairs(p.Edges), map[string]bool{}
		next := len(all)
		all = append(all, p)
		if len(swaps) > 0 {
			seen[g.Text(p.Edges)] = true
		}
		for ; next < len(all); next++ {
			for _, swap := range swaps {
				if len(all) >= k {
					return all
				}
				edges := slices.Clone(all[next].Edges)
				edges[swap[0]], edges[swap[1]] = edges[swap[1]], edges[swap[0]]
				if text := g.Text(edges); !seen[text] {
					seen[text], all = true, append(all, Path{Edges: edges, Cost: p.Cost})
				}
			}
		}
	}
	return all
}

// symmetricPairs pairs each place of a path that holds a member of a symmetry class with the previous such place.
func (g *Graph) symmetricPairs(edges []int32) (pairs [][2]int) {
	latest := map[*Thread]int{}
	for place, id := range edges {
		if class := g.Threads[g.Edges[id].Thread].SymmetryClass; class != nil {
			if before, seen := latest[class[0]]; seen {
				pairs = append(pairs, [2]int{before, place})
			}
			latest[class[0]] = place
		}
	}
	return pairs
}

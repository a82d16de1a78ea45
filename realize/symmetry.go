package realize

import (
	"math"
	"slices"
)

// Words that the models cannot tell apart, such as unknown and rare ones, can swap places at no cost,
// and n of them multiply the cuts by 2^n. So search places them in one order only, and the other orders
// are made from its answers.

// findLookalikes gives the classes of arguments whose arcs in a whole network differ only by a constant.
func (r *relaxation) findLookalikes() (classes [][]*thread) {
	g := r.graph
	type signature struct {
		owner *interleave
		hash  uint64
	}
	swappable := g.swappableEdges()
	hashes, firstCosts := make([]uint64, len(g.edges)), make([]float64, len(g.edges))
	for v := range int32(r.vertices()) {
		for _, a := range r.from(v) {
			if id := r.steps[a.step].edge; swappable[id] {
				if hashes[id] == 0 {
					firstCosts[id] = a.cost
				}
				hashes[id] = mix(mix(hashes[id], uint64(v)<<32|uint64(a.to)), uint64(int64(math.Round(1e9*(a.cost-firstCosts[id])))))
			}
		}
	}
	var signatures []signature
	ids := map[signature]int32{}
	for id, hash := range hashes {
		if t := &g.threads[g.edges[id].thread]; hash != 0 {
			class, isNew := intern(ids, &signatures, signature{t.owner, hash})
			if isNew {
				classes = append(classes, nil)
			}
			classes[class] = append(classes[class], t)
		}
	}
	return slices.DeleteFunc(classes, func(class []*thread) bool { return len(class) < 2 })
}

// swappableEdges marks the edges that are a whole argument whose place has no weight. Their first word
// must stand nowhere else, so that a text shows where they are.
func (g *graph) swappableEdges() []bool {
	uses := make([]int32, len(g.words))
	for id := range g.edges {
		for _, word := range g.runWords[g.edges[id].run] {
			uses[word]++
		}
	}
	swappable := make([]bool, len(g.edges))
	for id := range g.threads[1:] {
		t := &g.threads[id+1]
		if len(t.edges) == 1 && t.dropped == nil && !t.owner.ordersMatter() && g.usedOnce(t.owner.point) {
			words := g.runWords[g.edges[t.edges[0]].run]
			swappable[t.edges[0]] = len(words) > 0 && uses[words[0]] == 1
		}
	}
	return swappable
}

// orderLookalikes makes each member of a class wait for the one before it.
func orderLookalikes(classes [][]*thread) {
	for _, class := range classes {
		for i, t := range class {
			if t.lookalikes = class; i > 0 {
				t.waitsFor = class[i-1]
			}
		}
	}
}

// withSwaps adds to paths, cheapest first, those that swap their lookalikes, until there are k.
func (g *graph) withSwaps(paths []path, k int) (all []path) {
	for _, p := range paths {
		swaps, seen := g.neighbouringLookalikes(p.edges), map[string]bool{}
		next := len(all)
		if all = append(all, p); len(swaps) > 0 {
			seen[g.text(p.edges)] = true
		}
		for ; next < len(all); next++ {
			for _, swap := range swaps {
				if len(all) >= k {
					return all
				}
				edges := slices.Clone(all[next].edges)
				edges[swap[0]], edges[swap[1]] = edges[swap[1]], edges[swap[0]]
				if text := g.text(edges); !seen[text] {
					seen[text], all = true, append(all, path{edges, p.cost})
				}
			}
		}
	}
	return all
}

// neighbouringLookalikes pairs each place of a path that holds a lookalike with the last of its class before it.
func (g *graph) neighbouringLookalikes(edges []int32) (pairs [][2]int) {
	latest := map[*thread]int{}
	for place, id := range edges {
		if class := g.threads[g.edges[id].thread].lookalikes; class != nil {
			if before, seen := latest[class[0]]; seen {
				pairs = append(pairs, [2]int{before, place})
			}
			latest[class[0]] = place
		}
	}
	return pairs
}

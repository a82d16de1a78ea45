package graph

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

// OrderCosts gives the cost of a permutation one argument at a time, in place of the thesis's order stacks. Listed
// permutations need only a trie of their prefixes, and the movement penalty only the set placed so far. Entering
// the interleave costs the least that any permutation does, so no later charge is negative.
type OrderCosts struct {
	trie []prefixNode
	// other is the least that an unlisted permutation costs; infinite if there is none.
	other float64
	// A placement that moves by d adds perMove·d − leastMove.
	perMove, leastMove float64
}

type prefixNode struct {
	next map[int32]uint32
	// least bounds the cost of the permutations with this prefix, and is infinite if none exists.
	least float64
	// unlisted is what a permutation that leaves the trie here has cost so far.
	unlisted float64
	listed   analysis.Weights // at a leaf
}

func (c *compiler) orderCosts(merges analysis.Merges, n int) OrderCosts {
	o := OrderCosts{other: c.costOf(merges.Other)}
	if merges.Penalized && merges.Other != nil {
		o.perMove = c.costOf(analysis.Weights{-math.Log10E})
		o.leastMove = min(0, o.perMove*float64(n+2))
		o.other += float64(n) * o.leastMove
	}
	if len(merges.Listed) > 0 {
		o.trie = []prefixNode{{unlisted: o.other}}
		for _, permutation := range merges.Listed {
			o.insert(permutation)
		}
		c.boundTrie(o.trie, n)
	}
	return o
}

func (o *OrderCosts) insert(permutation analysis.Permutation) {
	n := len(permutation.Order)
	placed, gaps, at := make([]bool, n+1), 1, uint32(0)
	for _, arg := range permutation.Order {
		var distance int
		distance, gaps = movement(gaps, arg == 0 || placed[arg-1], placed[arg+1], arg == n-1)
		placed[arg] = true
		if o.trie[at].next == nil {
			o.trie[at].next = map[int32]uint32{}
		}
		if o.trie[at].next[int32(arg)] == 0 {
			o.trie[at].next[int32(arg)] = uint32(len(o.trie))
			o.trie = append(o.trie, prefixNode{unlisted: o.trie[at].unlisted + o.moveCost(distance)})
		}
		at = o.trie[at].next[int32(arg)]
	}
	o.trie[at].listed = permutation.Weights
}

func (c *compiler) boundTrie(trie []prefixNode, n int) {
	remaining := make([]int, len(trie))
	remaining[0] = n
	for i, node := range trie {
		for _, child := range node.next {
			remaining[child] = remaining[i] - 1
		}
	}
	for i := range slices.Backward(trie) {
		node := &trie[i]
		node.least = c.costOf(node.listed)
		if len(node.next) < remaining[i] {
			node.least = node.unlisted
		}
		for _, child := range node.next {
			node.least = min(node.least, trie[child].least)
		}
	}
}

func (o *OrderCosts) least() float64 {
	if o.trie != nil {
		return o.trie[0].least
	}
	return o.other
}

// Prefixes counts the prefixes of the listed permutations.
func (o *OrderCosts) Prefixes() int { return len(o.trie) }

func (o *OrderCosts) offTrie() uint32 { return uint32(len(o.trie)) }

func (o *OrderCosts) moveCost(distance int) float64 { return o.perMove*float64(distance) - o.leastMove }

// Place gives the prefix after an argument and the charge for it, which is infinite if no permutation
// goes on that way.
func (o *OrderCosts) Place(prefix uint32, arg int32, moveCost float64) (next uint32, cost float64) {
	if prefix == o.offTrie() {
		return prefix, moveCost
	}
	node := &o.trie[prefix]
	if child := node.next[arg]; child != 0 {
		return child, o.trie[child].least - node.least
	}
	return o.offTrie(), node.unlisted + moveCost - node.least
}

// movement gives one placement's share of the distance D of exp_mov_pen. A gap is a pair of neighbouring
// arguments of which exactly one is placed, where an argument before the first counts as placed.
func movement(gaps int, previousPlaced, nextPlaced, isLast bool) (distance, gapsAfter int) {
	opened := 0
	if previousPlaced {
		gaps--
	} else {
		distance, opened = 2, 1
	}
	if nextPlaced {
		gaps--
	} else if !isLast {
		opened++
	}
	return distance + gaps, gaps + opened
}

// LeastMoveCost bounds the cost of putting an argument in a place, whichever others came before it.
func (o *OrderCosts) LeastMoveCost(arg, place, n int) float64 {
	switch {
	case o.perMove <= 0 || arg == place || place == n-1:
		return 0
	case arg < place:
		return o.moveCost(1)
	}
	return o.moveCost(2)
}

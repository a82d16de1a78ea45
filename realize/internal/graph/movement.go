package graph

import (
	"math/bits"
	"slices"
)

// Under a movement penalty, the arguments placed so far commit a path to much of its later cost. Those that remain
// form runs of neighbours. Every placement pays 1 for each open gap (see movement), and a run keeps a gap open on
// each side until it is finished, or on one side if it reaches the last argument. So the least that remains is the
// weighted completion time of jobs on one machine, which Smith's rule gives: the shortest run per gap goes first.

// MostTrackedArguments is the size of the largest interleave for which [Unplaced] works.
const MostTrackedArguments = 64

// Unplaced has a bit for each argument of an open interleave that has not started. It must have a movement penalty.
func (g *Graph) Unplaced(c Cut, m *Interleave) (set uint64) {
	for i, arg := range m.Args {
		set |= uint64(1-c.get(g.Threads[arg].placed)) << i
	}
	return set
}

// Penalizes reports whether moving an argument has a cost, and no listed permutation is spared it.
func (o *OrderCosts) Penalizes() bool { return o.perMove > 0 && o.trie == nil }

// LeastCostAhead bounds the penalty for placing the arguments in a set, after all the others.
func (m *Interleave) LeastCostAhead(unplaced uint64) float64 {
	last := bits.LeadingZeros64(^(unplaced << (64 - len(m.Args))))
	unplaced &= 1<<(len(m.Args)-last) - 1
	var buffer [MostTrackedArguments / 2]int
	runs := buffer[:0]
	for unplaced != 0 {
		unplaced >>= bits.TrailingZeros64(unplaced)
		length := bits.TrailingZeros64(^unplaced)
		runs, unplaced = append(runs, length), unplaced>>length
	}
	slices.Sort(runs)
	distance, elapsed := 0, 0
	for _, length := range runs {
		if last > 0 && 2*last < length {
			distance, elapsed, last = distance+elapsed, elapsed+last, 0
		}
		// While a run is placed from its left, only its right gap stays open.
		distance, elapsed = distance+2*elapsed+length-1, elapsed+length
	}
	if last > 0 {
		distance += elapsed
	}
	return m.Order.perMove * float64(distance)
}

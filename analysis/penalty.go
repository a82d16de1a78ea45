package analysis

import "math"

// This file sums exp(-D) over permutations, for exp_mov_pen.
//
// The positions pos(0) = 0, pos(1), …, pos(n) form a path, and D is its length, less the number of
// forward edges, plus the number of backward ones. Sweep the positions from left to right. What lies
// behind is the piece that starts the path, m middle pieces, and perhaps (e = 1) the piece that ends it.
// Their 2m+1+e loose edges each add 1 to D on crossing a gap. A loose edge out of a position will run
// forward and takes 1 off, and a loose edge into it will run backward and adds 1.

// mostPieces makes the sweep linear. Reaching m middle pieces costs about exp(-2m²), which is by now
// below the smallest float64.
const mostPieces = 20

const sweepStates = 2 * (mostPieces + 1)

// A sweepMove takes in one position. A state's number is 2m+e.
type sweepMove struct {
	from, to int
	ways     float64
	penalty  int
}

func sweepMoves(n int) []sweepMove {
	var moves []sweepMove
	pieces := min(n/2, mostPieces)
	for from := range 2 * (pieces + 1) {
		m, e := from/2, from%2
		move := func(toM, toE, ways, newEdges int) {
			if ways > 0 && toM <= pieces {
				moves = append(moves, sweepMove{from, 2*toM + toE, float64(ways), 2*m + 1 + e + newEdges})
			}
		}
		move(m+1, e, 1, 0)       // starts a middle piece
		move(m, e, m+1, -1)      // follows a piece
		move(m, e, m+e, 1)       // precedes a piece
		move(m-1, e, m*(m+e), 0) // joins two pieces
		move(m, 1, 1-e, 1)       // ends the path, alone for now
		move(m-1, 1, m*(1-e), 0) // ends the path after a middle piece
	}
	return moves
}

// logAllPenalties gives the logarithm of the sum over all n! permutations. The last position must
// leave one piece, so it follows state 0, at no cost, or state 1, at a cost of 1.
func logAllPenalties(n int) float64 {
	moves := sweepMoves(n)
	factors := make([]float64, len(moves))
	for i, move := range moves {
		factors[i] = move.ways * math.Exp(-float64(move.penalty))
	}
	const rescaleAt = 1e100
	sums, rescalings := [sweepStates]float64{1}, 0.0
	for range n - 1 {
		var next [sweepStates]float64
		for i, move := range moves {
			// Arithmetic on subnormal numbers is slow, and they add nothing.
			if sums[move.from] > 1e-200 {
				next[move.to] += sums[move.from] * factors[i]
			}
		}
		if sums = next; sums[0] > rescaleAt {
			for state := range sums {
				sums[state] /= rescaleAt
			}
			rescalings++
		}
	}
	return rescalings*math.Log(rescaleAt) + math.Log(sums[0]+sums[1]/math.E)
}

// countByPenalty gives the number of permutations for each value of D.
func countByPenalty(n int) []float64 {
	size := n*(n+1) + 1
	table := func() (t [sweepStates][]float64) {
		for state := range t {
			t[state] = make([]float64, size)
		}
		return t
	}
	moves, counts := sweepMoves(n), table()
	counts[0][0] = 1
	for range n - 1 {
		next := table()
		for _, move := range moves {
			for d := move.penalty; d < size; d++ {
				next[move.to][d] += move.ways * counts[move.from][d-move.penalty]
			}
		}
		counts = next
	}
	for d := 1; d < size; d++ {
		counts[0][d] += counts[1][d-1]
	}
	return counts[0]
}

func penalty(order []int) int {
	positions := make([]int, len(order)+1)
	for i, argument := range order {
		positions[argument+1] = i + 1
	}
	d := 0
	for v := 1; v < len(positions); v++ {
		jump := positions[v-1] + 1 - positions[v]
		d += max(jump, -jump)
	}
	return d
}

// logUnlistedPenalties gives the logarithm of the sum over the permutations not listed.
func logUnlistedPenalties(n int, listed []listedPermutation) float64 {
	all, listedShare := logAllPenalties(n), 0.0
	for _, permutation := range listed {
		listedShare += math.Exp(-float64(penalty(permutation.order)) - all)
	}
	if listedShare < 1-1e-4 {
		return all + math.Log1p(-listedShare)
	}
	// The difference would be mostly rounding error, so subtract whole counts instead. That takes cubic
	// time, but no file can list so large a share unless n is small.
	counts := countByPenalty(n)
	for _, permutation := range listed {
		counts[penalty(permutation.order)]--
	}
	for d, count := range counts {
		counts[d] = math.Log(count) - float64(d)
	}
	return logSum(counts)
}

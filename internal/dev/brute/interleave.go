package brute

import (
	"math"
	"slices"
)

// A merge is a derivation of an interleave that still lacks the merge's own weight.
type merge struct {
	derivation
	// permutation is nil for a shuffle.
	permutation []int
}

func (e *Expr) interleavings(columns int) []derivation {
	var merges []merge
	// Each combination of the arguments' derivations adds its probability once, once for each of its
	// merges, and once for each of its shuffles. The ratios are the expected numbers.
	mass, mergeMass, shuffleMass := make(weights, columns), make(weights, columns), make(weights, columns)
	shuffleCount := 0
	for _, parts := range e.combinations(columns) {
		whole := concatenate(parts)
		mass.add(whole.probability)
		for _, m := range mergesOf(parts, whole) {
			merges = append(merges, m)
			mergeMass.add(whole.probability)
			if m.permutation == nil {
				shuffleMass.add(whole.probability)
				shuffleCount++
			}
		}
	}
	o, unlistedShares := e.order, 0.0
	if o != nil {
		for _, arguments := range arrangements(slices.Repeat([]int{1}, len(e.args))) {
			if o.find(arguments) == nil {
				unlistedShares += o.share(arguments)
			}
		}
	}
	all := make([]derivation, len(merges))
	for i, m := range merges {
		weight := make(weights, columns)
		for c := range weight {
			switch {
			case o == nil:
				weight[c] = 1 / (mergeMass[c] / mass[c])
			case m.permutation == nil && o.proportional:
				weight[c] = o.shuffles.column(c) / (shuffleMass[c] / mass[c])
			case m.permutation == nil:
				weight[c] = o.shuffles.column(c) / float64(shuffleCount)
			case o.find(m.permutation) != nil:
				weight[c] = o.find(m.permutation).column(c)
			default:
				weight[c] = o.other.column(c) * o.share(m.permutation) / unlistedShares
			}
		}
		all[i] = m.times(weight)
	}
	return all
}

func (w weights) add(other weights) {
	for i := range w {
		w[i] += other[i]
	}
}

func mergesOf(parts []derivation, whole derivation) []merge {
	counts := make([]int, len(parts))
	for i, part := range parts {
		counts[i] = len(part.units)
	}
	var merges []merge
	for _, sources := range arrangements(counts) {
		m, taken := merge{derivation: whole}, make([]int, len(parts))
		m.units = nil
		for _, source := range sources {
			m.units = append(m.units, parts[source].units[taken[source]])
			taken[source]++
		}
		if runs := slices.Compact(sources); len(runs) == len(parts) {
			m.permutation = runs
		}
		merges = append(merges, m)
	}
	return merges
}

// arrangements lists the sequences that hold each number i exactly counts[i] times.
func arrangements(counts []int) [][]int {
	if slices.Max(counts) == 0 {
		return [][]int{nil}
	}
	var all [][]int
	for i := range counts {
		if counts[i] > 0 {
			counts[i]--
			for _, before := range arrangements(counts) {
				all = append(all, append(before, i))
			}
			counts[i]++
		}
	}
	return all
}

// find gives the weights of a listed permutation, or nil.
func (o *order) find(arguments []int) weights {
	for _, p := range o.listed {
		if slices.Equal(p.arguments, arguments) {
			return p.weights
		}
	}
	return nil
}

// share is an unlisted permutation's part of their weight, before it is normalised.
func (o *order) share(arguments []int) float64 {
	if !o.penalized {
		return 1
	}
	distance, previous := 0.0, 0
	for v := range arguments {
		position := slices.Index(arguments, v) + 1
		distance += math.Abs(float64(previous + 1 - position))
		previous = position
	}
	return math.Exp(-distance)
}

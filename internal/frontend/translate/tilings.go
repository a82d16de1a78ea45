package translate

import (
	"math"
	"slices"
)

func (c chart) bounds() (from, to int) {
	for _, s := range c {
		to = max(to, s.to)
	}
	return c[0].from, to
}

// chunks cuts a chart wherever no span crosses.
func (c chart) chunks() []chart {
	var chunks []chart
	start, reach := 0, 0
	for i, s := range c {
		if reach = max(reach, s.to); i+1 == len(c) || c[i+1].from == reach {
			chunks, start = append(chunks, c[start:i+1]), i+1
		}
	}
	return chunks
}

// bestThrough estimates, for each span, the best tiling from one position to another that uses it.
func (c chart) bestThrough(from, to int) []float64 {
	before := slices.Repeat([]float64{math.Inf(-1)}, to+1)
	after := slices.Clone(before)
	before[from], after[to] = 0, 0
	for _, s := range c {
		before[s.to] = max(before[s.to], before[s.from]+s.estimate)
	}
	best := make([]float64, len(c))
	for i, s := range slices.Backward(c) {
		after[s.from] = max(after[s.from], s.estimate+after[s.to])
		best[i] = before[s.from] + s.estimate + after[s.to]
	}
	return best
}

// regrets says how far the best tiling with each span lies below the best of all.
func (c chart) regrets() []float64 {
	regrets := c.bestThrough(c.bounds())
	best := slices.Max(regrets)
	for i := range regrets {
		regrets[i] = best - regrets[i]
	}
	return regrets
}

// connected leaves out the spans that are in no tiling.
func (c chart) connected(from, to int) chart {
	var kept chart
	for i, best := range c.bestThrough(from, to) {
		if !math.IsInf(best, -1) {
			kept = append(kept, c[i])
		}
	}
	return kept
}

// size counts the tiles of a chunk's expression, with its references expanded.
func (c chart) size() float64 {
	from, to := c.bounds()
	rest := make([]float64, to+1)
	for _, rivals := range slices.Backward(c.byWords()) {
		tiles := rest[rivals[0].to]
		for _, s := range rivals {
			if tiles++; s.second != nil {
				tiles++
			}
		}
		rest[rivals[0].from] += tiles
	}
	return rest[from]
}

// byWords groups the spans that cover the same words.
func (c chart) byWords() []chart {
	var groups []chart
	start := 0
	for i, s := range c {
		if i+1 == len(c) || c[i+1].from != s.from || c[i+1].to != s.to {
			groups, start = append(groups, c[start:i+1]), i+1
		}
	}
	return groups
}

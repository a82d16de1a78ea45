package translate

import (
	"math"
	"slices"
)

// An expression has no way to say that two tilings meet again, but at a place where all of them do. So its
// size, with references expanded, is exponential in the length of a chunk: a stretch between such places.
// Pruning drops unlikely spans until the chunks are short, which keeps the size linear in the sentence.
const (
	// widestRegret is how far, as a share of the weights' total size, the best tiling with a span may lie
	// below the best of all. Under the default weights that is 3.2 in log10.
	widestRegret = 0.7
	// tilesPerWord bounds the size of a chunk.
	tilesPerWord = 50
)

// pruned gives the chunks, in order. It keeps the tiling with the best estimate.
func (c chart) pruned(weightSize float64) []chart {
	var done []chart
	pending := c.without(func(_ span, regret float64) bool { return regret > widestRegret*weightSize }).chunks()
	for len(pending) > 0 {
		chunk := pending[0]
		if from, to := chunk.bounds(); chunk.size() <= tilesPerWord*float64(to-from) {
			done, pending = append(done, chunk), pending[1:]
		} else {
			pending = slices.Concat(chunk.narrowed().chunks(), pending[1:])
		}
	}
	return done
}

// narrowed cuts a chunk where the spans that cross are least likely. If the best tiling is one span, which
// leaves nowhere to cut, it drops the least likely.
func (c chart) narrowed() chart {
	const tie = 1e-9
	from, to := c.bounds()
	regrets, crossing := c.regrets(), slices.Repeat([]float64{math.Inf(1)}, to)
	for i, s := range c {
		for at := s.from + 1; at < s.to; at++ {
			crossing[at] = min(crossing[at], regrets[i])
		}
	}
	cut, merit := from, math.Inf(-1)
	for i, s := range c {
		// A cut near an end would leave nearly the whole chunk to be cut again.
		m := (crossing[s.from] + tie) * math.Sqrt(float64(min(s.from-from, to-s.from)))
		if s.from > from && regrets[i] < tie && m > merit {
			cut, merit = s.from, m
		}
	}
	if cut == from {
		worst := c[slices.Index(regrets, slices.Max(regrets))]
		return c.without(func(s span, _ float64) bool { return s == worst })
	}
	return c.without(func(s span, _ float64) bool { return s.from < cut && cut < s.to })
}

// without leaves out some spans, and then those that are in no tiling.
func (c chart) without(unwanted func(s span, regret float64) bool) chart {
	var kept chart
	for i, regret := range c.regrets() {
		if !unwanted(c[i], regret) {
			kept = append(kept, c[i])
		}
	}
	return kept.connected(c.bounds())
}

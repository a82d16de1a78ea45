package main

import (
	"maps"
	"slices"
	"strings"
)

// shares weighs words.
type shares map[string]float64

func each(words string, share float64) shares {
	s := shares{}
	for word := range strings.FieldsSeq(words) {
		s[word] = share
	}
	return s
}

// predictLike makes a word's probability, in every context, a weighted sum of those of its lenders. The word
// may be one of them. Contexts no longer sum to 1 afterwards.
func (t table) predictLike(word string, lenders shares) {
	// A gain is what a row gives to the lenders beyond what backing off would.
	var gains [3]map[context]float64
	for length := range gains {
		gains[length] = map[context]float64{}
	}
	for c, r := range t {
		for _, e := range r.entries {
			if share, lends := lenders[e.word]; lends {
				gains[c.length()][c] += share * (e.probability - t.backedOff(c, e.word))
			}
		}
	}
	for _, level := range gains {
		for c, gain := range level {
			t[c].set(word, max(gain+t.backedOff(c, word), 0))
		}
	}
}

// backedOff gives the probability that a word would have if its context's row did not list it.
func (t table) backedOff(c context, word string) float64 {
	if c.length() == 0 {
		return 0
	}
	return t[c].backoff * t.probability(c.shorter(), word)
}

// continueLike makes what follows a word the mean of what follows its lenders, weighted by their frequency.
// It borrows contexts of up to longest words, and drops those that the word had.
func (t table) continueLike(word string, lenders shares, longest int) {
	type mean struct {
		gains           map[string]float64
		backoff, weight float64
	}
	means := map[context]*mean{}
	for _, c := range t.contexts(func(c context) bool { return c.length() <= longest && lenders[c[0]]+lenders[c[1]] > 0 }) {
		borrowed := c
		for i := range borrowed {
			if lenders[c[i]] > 0 {
				borrowed[i] = word
			}
		}
		if means[borrowed] == nil {
			means[borrowed] = &mean{gains: map[string]float64{}}
		}
		m, weight := means[borrowed], t.frequency(c)
		m.weight, m.backoff = m.weight+weight, m.backoff+weight*t[c].backoff
		for _, e := range t[c].entries {
			m.gains[e.word] += weight * max(e.probability-t.backedOff(c, e.word), 0)
		}
	}
	maps.DeleteFunc(t, func(c context, _ *row) bool { return slices.Contains(c[:], word) })
	for c, m := range means {
		t[c] = &row{backoff: m.backoff / m.weight}
	}
	for _, c := range t.contexts(func(c context) bool { return means[c] != nil }) {
		m := means[c]
		for _, next := range slices.Sorted(maps.Keys(m.gains)) {
			t[c].entries = append(t[c].entries, entry{next, m.gains[next]/m.weight + t.backedOff(c, next)})
		}
	}
}

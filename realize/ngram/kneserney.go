package ngram

import (
	"fmt"
	"math"
	"strings"
)

// discounts are taken from adjusted counts of 0, 1, 2, and 3 or more.
type discounts [4]float64

var fixedDiscounts = discounts{0, 0.5, 1, 1.5}

// estimateDiscounts follows equation 26 of Chen and Goodman (1998). It fails on small or repetitive text.
func estimateDiscounts(counts []uint32) (d discounts, ok bool) {
	var having [6]int
	for _, count := range counts {
		having[min(count, 5)]++
	}
	y := float64(having[1]) / float64(having[1]+2*having[2])
	for count := 1; count < len(d); count++ {
		d[count] = float64(count) - float64(count+1)*y*float64(having[count+1])/float64(having[count])
		if having[count] == 0 || d[count] <= 0 {
			return fixedDiscounts, false
		}
	}
	return d, true
}

// An estimator turns the tallies of each length in turn into drafts.
type estimator struct {
	words      *vocabulary
	thresholds []int
	drafts     []draft
	// These are indexed by the entries of the last tally. A place is in its draft, or none if it was pruned.
	probabilities []float32
	places        []uint32
	// fixedFor names the lengths that have fixed discounts.
	fixedFor []string
}

func (e *estimator) add(t *tally) {
	n := len(e.drafts)
	discount, ok := estimateDiscounts(t.adjusted)
	if !ok && len(t.adjusted) > 0 {
		e.fixedFor = append(e.fixedFor, fmt.Sprintf("%d-grams", n+1))
	}
	if n == 0 {
		// Unigrams are interpolated with an even distribution over all words but <s>.
		e.probabilities = []float32{1 / float32(e.words.size-1)}
	}
	places, size := e.prune(t)
	d := draft{lastWords: make([]uint32, size), probabilities: make([]float32, size)}
	if n+1 < len(e.thresholds) {
		d.backoffs, d.firstChildren = make([]float32, size), make([]uint32, size+1)
	}
	probabilities := make([]float32, len(places))
	for start, end := 0, 0; start < len(places); start = end {
		context, total, freed, children := t.prefixes[start], 0.0, 0.0, uint32(0)
		for ; end < len(places) && t.prefixes[end] == context; end++ {
			count := t.adjusted[end]
			total += float64(count)
			if places[end] == none {
				freed += float64(count)
			} else {
				freed += discount[min(count, 3)]
				children++
			}
		}
		for entry := start; entry < end; entry++ {
			if place, count := places[entry], t.adjusted[entry]; place != none {
				p := (float64(count) - discount[min(count, 3)] + freed*float64(e.probabilities[t.suffixes[entry]])) / total
				probabilities[entry] = float32(p)
				d.lastWords[place], d.probabilities[place] = t.lastWords[entry], min(storedLog10(p), 0)
			}
		}
		if n > 0 && children > 0 {
			contexts, place := &e.drafts[n-1], e.places[context]
			contexts.backoffs[place], contexts.firstChildren[place+1] = storedLog10(freed/total), children
		}
	}
	if n == 0 {
		// <s> gets log10 probability 0, as in KenLM's lmplz, so that a tool which scores it adds nothing.
		d.probabilities[e.words.find(beginWord)] = 0
	} else {
		accumulate(e.drafts[n-1].firstChildren)
	}
	e.drafts, e.probabilities, e.places = append(e.drafts, d), probabilities, places
}

// prune gives the place of each entry among those that are kept, and their number.
func (e *estimator) prune(t *tally) (places []uint32, size uint32) {
	n, places := len(e.drafts), make([]uint32, len(t.counts))
	for entry, count := range t.counts {
		places[entry] = none
		// The markers are in the vocabulary however rare they are.
		if int(count) > e.thresholds[n] || n == 0 && uint32(entry) < e.words.size {
			places[entry] = size
			size++
		}
	}
	return places, size
}

func (e *estimator) warnings() []string {
	if len(e.fixedFor) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the text is too small or too repetitive to estimate discounts from, so fixed ones (%v, %v and %v) are used for %s",
		fixedDiscounts[1], fixedDiscounts[2], fixedDiscounts[3], strings.Join(e.fixedFor, ", "))}
}

// accumulate replaces each value by the sum up to it.
func accumulate(values []uint32) {
	for i := 1; i < len(values); i++ {
		values[i] += values[i-1]
	}
}

// storedLog10 is finite even for a probability of zero.
func storedLog10(p float64) float32 { return max(float32(math.Log10(p)), unknownLog10) }

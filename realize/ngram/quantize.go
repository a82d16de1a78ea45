package ngram

import (
	"fmt"
	"slices"
)

// Quantize gives a smaller copy of the model, in which each probability and back-off past the unigrams
// is rounded to take from 2 to 16 bits.
func (m *Model) Quantize(bits int) (*Model, error) {
	if bits < minCodebookBits || bits > maxCodebookBits {
		return nil, fmt.Errorf("cannot quantize to %d bits: the range is %d to %d", bits, minCodebookBits, maxCodebookBits)
	}
	return pack(&m.vocabulary, m.unpack(), uint32(bits)), nil
}

func (m *Model) unpack() []draft {
	drafts := make([]draft, len(m.levels))
	for n := range drafts {
		l := &m.levels[n]
		d := draft{make([]uint32, l.count), make([]float32, l.count), make([]float32, l.count), make([]uint32, l.count+1)}
		for entry := range l.count {
			d.lastWords[entry] = l.lastWord(entry)
			d.probabilities[entry], d.backoffs[entry] = l.probability(entry), l.backoff(entry)
			d.firstChildren[entry+1] = l.children(entry).end
		}
		drafts[n] = d
	}
	return drafts
}

// fillCodebook chooses the codes that minimize the largest error, and gives the function that encodes. Code 0 is
// the special value, which is never rounded.
func fillCodebook(codebook floats, values []float32, special float32) func(float32) uint32 {
	distinct := slices.DeleteFunc(slices.Clone(values), func(value float32) bool { return value == special })
	slices.Sort(distinct)
	distinct = slices.Compact(distinct)
	bins := len(codebook)/4 - 1

	width := 0.0
	if len(distinct) > bins {
		tooNarrow := 0.0
		width = 2 * maxLog10
		for range 60 {
			if middle := (tooNarrow + width) / 2; len(binEnds(distinct, middle, bins)) > bins {
				tooNarrow = middle
			} else {
				width = middle
			}
		}
	}

	codebook.set(0, special)
	var highest []float32
	start := 0
	for bin, end := range binEnds(distinct, width, bins) {
		codebook.set(uint32(bin+1), (distinct[start]+distinct[end-1])/2)
		highest, start = append(highest, distinct[end-1]), end
	}
	return func(value float32) uint32 {
		if value == special {
			return 0
		}
		bin, _ := slices.BinarySearch(highest, value)
		return uint32(bin + 1)
	}
}

// binEnds covers sorted values with bins of a width. It gives up once it has more than most.
func binEnds(sorted []float32, width float64, most int) []int {
	var ends []int
	for start := 0; start < len(sorted) && len(ends) <= most; {
		lowest := float64(sorted[start])
		for start < len(sorted) && float64(sorted[start])-lowest <= width {
			start++
		}
		ends = append(ends, start)
	}
	return ends
}

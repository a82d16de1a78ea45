package ngram

import (
	"math/bits"
	"slices"
)

const (
	// digitBits is the width of a digit in sorting.
	digitBits = 8
	// Fewer n-grams than this are quicker to compare than to count by digit.
	leastRadixSorted = 16
)

// sorted gives the n-grams in the order of their ids. Of repeated ones it keeps the likeliest.
func (g *grams) sorted(vocabularySize uint32) *grams {
	idBits := bits.Len32(vocabularySize - 1)
	// Parts are sorted one at a time, since most of them fit in the processor's cache.
	all, ends := g.partitioned(max(idBits-digitBits, 0))
	part := &grams{length: g.length}
	var sorter radixSorter
	start, kept := 0, 0
	for _, end := range slices.Compact(ends) {
		part.clear()
		part.addAll(&grams{g.length, all.words[start*g.length : end*g.length], all.probabilities[start:end], all.backoffs[start:end]})
		for _, from := range sorter.sortedIndexes(part, idBits) {
			if i := int(from); kept == 0 || !slices.Equal(part.at(i), all.at(kept-1)) {
				all.set(kept, part, i)
				kept++
			} else if part.probabilities[i] > all.probabilities[kept-1] {
				all.set(kept-1, part, i)
			}
		}
		start = end
	}
	return &grams{g.length, all.words[:kept*g.length], all.probabilities[:kept], all.backoffs[:kept]}
}

// partitioned orders the n-grams by the highest digit of their first word, and gives where each digit ends.
func (g *grams) partitioned(shift int) (*grams, []int) {
	places := make([]int, 1<<digitBits+1)
	for i := 0; i < len(g.words); i += g.length {
		places[g.words[i]>>shift+1]++
	}
	for digit := range 1 << digitBits {
		places[digit+1] += places[digit]
	}
	all := &grams{g.length, make([]uint32, len(g.words)), make([]float32, g.count()), make([]float32, g.count())}
	for i := range g.count() {
		place := &places[g.words[i*g.length]>>shift]
		all.set(*place, g, i)
		*place++
	}
	return all, places[:1<<digitBits]
}

// A radixSorter keeps its memory from one sort to the next.
type radixSorter struct {
	indexes, spare []uint32
	digits         []uint8
}

// sortedIndexes sorts n-grams whose first words have the same highest digit.
func (s *radixSorter) sortedIndexes(g *grams, idBits int) []uint32 {
	count := g.count()
	indexes, spare := slices.Grow(s.indexes[:0], count)[:count], slices.Grow(s.spare[:0], count)[:count]
	digits := slices.Grow(s.digits[:0], count)[:count]
	*s = radixSorter{indexes, spare, digits}
	for i := range indexes {
		indexes[i] = uint32(i)
	}
	if count < leastRadixSorted {
		slices.SortStableFunc(indexes, func(a, b uint32) int { return slices.Compare(g.at(int(a)), g.at(int(b))) })
		return indexes
	}
	for position := g.length - 1; position >= 0; position-- {
		if position == 0 {
			idBits -= digitBits
		}
		for shift := 0; shift < idBits; shift += digitBits {
			var starts [1<<digitBits + 1]uint32
			for place, i := range indexes {
				digits[place] = uint8(g.words[int(i)*g.length+position] >> (shift % 32))
				starts[int(digits[place])+1]++
			}
			for digit := range 1 << digitBits {
				starts[digit+1] += starts[digit]
			}
			for place, digit := range digits {
				spare[starts[digit]] = indexes[place]
				starts[digit]++
			}
			indexes, spare = spare, indexes
		}
	}
	return indexes
}

package cover

import "slices"

const (
	// mostInFull is the number of combinations up to which all are tried, and mostListed that for a listing.
	mostInFull, mostListed = 256, 10_000
	// mostPairs keeps the choice of rows within seconds.
	mostPairs = 200_000
)

// count gives the number of combinations that differ, within a dimension.
func (s *space) count(index int) (count float64) {
	d, within := s.dimensions[index], 1.0
	for _, part := range d.parts {
		within *= s.count(part)
	}
	for _, choice := range d.choices {
		if holdsParts(choice) {
			count += within
		} else {
			count++
		}
	}
	return count
}

// allRows lists every combination. Dimensions come after their parents.
func (s *space) allRows(start []int) (rows [][]int) {
	index := len(start)
	if index == len(s.dimensions) {
		return [][]int{slices.Clone(start)}
	}
	for choice := range s.dimensions[index].choices {
		if choice == 0 || s.matters(start, index) {
			rows = append(rows, s.allRows(append(start, choice))...)
		}
	}
	return rows
}

// A pair is a choice for each of two dimensions, the lower first.
type pair struct{ a, choiceA, b, choiceB int }

// pairwiseRows gives rows in which any two choices that can have an effect together do so at least once. Each starts
// from a pair that is still missing, and takes for every other dimension the choice that adds the most. It is nil if
// the pairs are too many.
func (s *space) pairwiseRows() (rows [][]int) {
	var varying []int
	var pairs []pair
	for b, d := range s.dimensions {
		if len(d.choices) == 1 {
			continue
		}
		// The record of all inputs pairs with each choice, for the case that nothing else varies.
		for _, a := range append([]int{0}, varying...) {
			for i := range len(s.dimensions[a].choices) * len(d.choices) {
				if pairs = append(pairs, pair{a, i / len(d.choices), b, i % len(d.choices)}); len(pairs) > mostPairs {
					return nil
				}
			}
		}
		varying = append(varying, b)
	}
	met := map[pair]bool{}
	for _, p := range pairs {
		if met[p] {
			continue
		}
		row := make([]int, len(s.dimensions))
		if row[p.a], row[p.b] = p.choiceA, p.choiceB; !s.matters(row, p.b) {
			continue
		}
		for i := 0; i < len(varying) && len(rows) > 0; i++ {
			if index := varying[i]; index != p.a && index != p.b {
				row[index] = s.bestChoice(row, index, p, varying, met)
			}
		}
		for _, b := range varying {
			for _, a := range append([]int{0}, varying...) {
				if a < b && s.matters(row, a) && s.matters(row, b) {
					met[pair{a, row[a], b, row[b]}] = true
				}
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// bestChoice counts the new pairs with the dimensions that are settled, and keeps the first pair in effect.
func (s *space) bestChoice(row []int, index int, first pair, varying []int, met map[pair]bool) (best int) {
	most := -1
	for row[index] = range s.dimensions[index].choices {
		gain := 0
		for _, other := range varying {
			p := pair{other, row[other], index, row[index]}
			if other > index {
				p = pair{index, row[index], other, row[other]}
			}
			if (other < index || other == first.a || other == first.b) && !met[p] && s.matters(row, other) {
				gain++
			}
		}
		if gain > most && s.matters(row, first.a) && s.matters(row, first.b) {
			best, most = row[index], gain
		}
	}
	return best
}

package translate

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Unknown gives the words of a sentence that are in none of the table's phrases there, and so must be copied.
func (t *Table) Unknown(words []string) []string {
	var unknown []string
	covered := 0
	for from, word := range words {
		for to := from + 1; to <= min(len(words), from+t.longest); to++ {
			if to > covered && t.rowsFor(strings.Join(words[from:to], " ")) != nil {
				covered = to
			}
		}
		if covered <= from {
			unknown = append(unknown, word)
		}
	}
	return unknown
}

// Gloss is a baseline: each word's translation with the highest product of scores, in the source's order.
func (t *Table) Gloss(words []string) string {
	gloss := slices.Clone(words)
	for i, word := range words {
		if rows := t.rowsFor(word); rows != nil {
			gloss[i] = slices.MaxFunc(rows, func(a, b row) int { return cmp.Compare(a.log10(), b.log10()) }).target
		}
	}
	return strings.Join(gloss, " ")
}

func (r row) log10() (sum float64) {
	for _, score := range r.scores {
		sum += math.Log10(score)
	}
	return sum
}

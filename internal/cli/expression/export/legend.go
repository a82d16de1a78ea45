package export

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
)

const weightDigits = 4

// spellMerges gives a line for each kind of merge, with the weight of one such.
func spellMerges(merges analysis.Merges) []string {
	var lines []string
	for _, listed := range merges.Listed {
		var key strings.Builder
		for _, argument := range listed.Order {
			fmt.Fprint(&key, argument+1, " ")
		}
		lines = append(lines, key.String()+"→ "+spellPowers(listed.Weights))
	}
	if merges.Other != nil {
		line := "each permutation → "
		if merges.Listed != nil {
			line = "each other permutation → "
		}
		if line += spellPowers(merges.Other); merges.Penalized {
			line += " × exp(−D)"
		}
		lines = append(lines, line)
	}
	if merges.Shuffle != nil {
		lines = append(lines, "each shuffle → "+spellPowers(merges.Shuffle))
	}
	if lines == nil {
		return []string{"no merge has any weight"}
	}
	return lines
}

func spellWeights(weights analysis.Weights) string {
	return spellEach(weights, func(weight float64) string { return strconv.FormatFloat(weight, 'g', weightDigits, 64) })
}

// spellPowers spells log10 weights, even those that a float64 would round to 0.
func spellPowers(exponents analysis.Weights) string {
	if exponents == nil {
		return "0"
	}
	return spellEach(exponents, func(exponent float64) string {
		if math.Abs(exponent) < 300 {
			return strconv.FormatFloat(math.Pow(10, exponent), 'g', weightDigits, 64)
		}
		whole := math.Floor(exponent)
		return fmt.Sprintf("%.*ge%.0f", weightDigits, math.Pow(10, exponent-whole), whole)
	})
}

func spellEach(weights analysis.Weights, spell func(float64) string) string {
	columns := make([]string, len(weights))
	for i, weight := range weights {
		columns[i] = spell(weight)
	}
	return strings.Join(columns, " ")
}

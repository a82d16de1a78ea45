package metric

import (
	"strings"

	"github.com/widl-lang/widl/internal/tune/bleu"
)

// BLEU is corpus BLEU, from 0 to 100, with no smoothing. Words are compared exactly.
var BLEU Metric = corpusBLEU{label{"bleu", 1}}

type corpusBLEU struct{ label }

func (corpusBLEU) Count(candidate, reference string) Stats {
	counts := bleu.Count(strings.Fields(candidate), strings.Fields(reference))
	s := Stats{2 * bleu.Order: float64(counts.ReferenceLength)}
	for n := range bleu.Order {
		s[n], s[bleu.Order+n] = float64(counts.Matches[n]), float64(counts.Totals[n])
	}
	return s
}

func (corpusBLEU) Score(s Stats) float64 {
	counts := bleu.Stats{ReferenceLength: int(s[2*bleu.Order])}
	for n := range bleu.Order {
		counts.Matches[n], counts.Totals[n] = int(s[n]), int(s[bleu.Order+n])
	}
	return counts.Score()
}

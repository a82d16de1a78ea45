package metric

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/tune/bleu"
)

// Exact is the share, from 0 to 100, of texts that equal their references. Near misses add a little, to
// guide a tuner where no text is right yet: all together less than 0.01, and less than one right text.
var Exact Metric = exact{label{"exact", 1}}

type exact struct{ label }

func (exact) Count(candidate, reference string) Stats {
	words, wanted := strings.Fields(candidate), strings.Fields(reference)
	if slices.Equal(words, wanted) {
		return Stats{1, 1}
	}
	return Stats{0, 1, likeness(words, wanted)}
}

func (exact) Score(s Stats) float64 {
	texts := s[1] + 1
	return 100*mean(s) + min(0.01, 100/texts)*s[2]/texts
}

// likeness is a mean of n-gram overlaps, from 0 to 1. Unlike BLEU it tells short texts apart.
func likeness(words, wanted []string) float64 {
	counts, sum := bleu.Count(words, wanted), 0.0
	for n, matches := range counts.Matches {
		sum += float64(matches) / float64(max(len(words)-n, len(wanted)-n, 1))
	}
	return sum / bleu.Order
}

package metric

import (
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/tune/bleu"
	"github.com/widl-lang/widl/parser"
)

// ROUGE1 and ROUGE2 (Lin 2004) are the mean share, from 0 to 100, of a reference's unigrams or bigrams that
// its candidate has too. Their words are lower-case runs of letters and digits, with no stemming, so raw
// prose needs no preparing. A reference too short to have an n-gram is left out.
//
// Being recall, they never fall as a candidate grows: limit its length first. Published limits count the
// pieces between white space, of which "U.S.-led" is one, and not these words, of which it is three.
var (
	ROUGE1 Metric = rouge{label{"rouge1", 1}, 1}
	ROUGE2 Metric = rouge{label{"rouge2", 1}, 2}
)

type rouge struct {
	label
	order int
}

func (r rouge) Count(candidate, reference string) Stats {
	// Recall is precision with the texts' roles exchanged.
	counts := bleu.Count(alphanumericRuns(reference), alphanumericRuns(candidate))
	matches, total := counts.Matches[r.order-1], counts.Totals[r.order-1]
	if total == 0 {
		return Stats{}
	}
	return Stats{float64(matches) / float64(total), 1}
}

func (rouge) Score(s Stats) float64 { return 100 * mean(s) }

func alphanumericRuns(text string) []string {
	return strings.FieldsFunc(strings.ToLower(parser.Normalize(text)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
}

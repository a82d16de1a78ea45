package metric

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/tune/bleu"
	"github.com/widl-lang/widl/parser"
)

// BLEU is corpus BLEU, from 0 to 100, with no smoothing. Words are compared exactly.
var BLEU Metric = corpusBLEU{label{"bleu", 1}}

type corpusBLEU struct{ label }

func (corpusBLEU) Count(candidate, reference string) Stats {
	return statsOf(bleu.Count(strings.Fields(candidate), strings.Fields(reference)))
}

func statsOf(counts bleu.Stats) Stats {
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

// ProseBLEU is [BLEU] in lower case, with each mark of punctuation as a word of its own. Each line of a reference is one right text.
var ProseBLEU Metric = proseBLEU{corpusBLEU{label{"bleu", 1}}}

type proseBLEU struct{ corpusBLEU }

var wordOrMark = regexp.MustCompile(`[\pL\pM\pN_]+|\S`)

func (proseBLEU) Count(candidate, reference string) Stats { return ProseCounter(reference)(candidate) }

// ProseCounter gives the Count of [ProseBLEU] for many candidates of one reference.
func ProseCounter(reference string) func(candidate string) Stats {
	split := func(text string) []string {
		return wordOrMark.FindAllString(strings.ToLower(parser.Normalize(text)), -1)
	}
	var lines [][]string
	for line := range strings.SplitSeq(reference, "\n") {
		lines = append(lines, split(line))
	}
	references := bleu.NewReferences(lines...)
	return func(candidate string) Stats { return statsOf(references.Count(split(candidate))) }
}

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

// Tau is the mean of Kendall's tau over texts, from -1 for the reverse order of words to 1 for the same. To
// judge an order of sentences, spell each as one word, such as its index: "2 0 1" against "0 1 2".
//
// Equal words are paired from left to right, and a word that only one text has is out of order with all
// others. A reference of fewer than two words has no order, and is left out.
var Tau Metric = tau{label{"tau", 3}}

type tau struct{ label }

func (tau) Count(candidate, reference string) Stats {
	words, wanted := strings.Fields(candidate), strings.Fields(reference)
	if len(wanted) < 2 {
		return Stats{}
	}
	places := map[string][]int{}
	for place, word := range wanted {
		places[word] = append(places[word], place)
	}
	var seen []int
	inOrder := 0
	for _, word := range words {
		if left := places[word]; len(left) > 0 {
			earlier, _ := slices.BinarySearch(seen, left[0])
			seen, places[word] = slices.Insert(seen, earlier, left[0]), left[1:]
			inOrder += earlier
		}
	}
	length := float64(max(len(words), len(wanted)))
	pairs := length * (length - 1) / 2
	return Stats{2*float64(inOrder)/pairs - 1, 1}
}

func (tau) Score(s Stats) float64 { return mean(s) }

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

package ngram

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// bestOrder scores every permutation of a sentence's words. It starts from alphabetical order, so that
// a tie does not favour the sentence.
func bestOrder(m *Model, sentence string) string {
	words := slices.Sorted(strings.FieldsSeq(sentence))
	best, bestScore := "", math.Inf(-1)
	var permute func(placed int)
	permute = func(placed int) {
		if placed == len(words) {
			text := strings.Join(words, " ")
			if score := m.Score(text); score > bestScore {
				best, bestScore = text, score
			}
		}
		for i := placed; i < len(words); i++ {
			words[placed], words[i] = words[i], words[placed]
			permute(placed + 1)
			words[placed], words[i] = words[i], words[placed]
		}
	}
	permute(0)
	return best
}

func TestEnglishOrdersBags(t *testing.T) {
	for _, sentence := range []string{"your order has been shipped", "you may have to eat chicken"} {
		if got := bestOrder(English(), sentence); got != sentence {
			t.Errorf("got %q, want %q", got, sentence)
		}
	}
}

func TestEnglishIsSound(t *testing.T) {
	m := must(viewChecked(englishData))
	if len(englishData) > 25_000_000 || m.Order() != 3 || len(m.Warnings()) > 0 {
		t.Errorf("%d bytes, order %d, warnings %q", len(englishData), m.Order(), m.Warnings())
	}
	if unknown, known := m.Score("the qzxjk"), m.Score("the zebra"); unknown >= known || unknown < known-5 {
		t.Errorf("an unknown word scores %v, beside %v for a known one", unknown, known)
	}
	for _, context := range [][2]string{{"qzxjk", "qzxjk"}, {"qzxjk", "the"}, {"one", "of"}, {"to", "eat"}} {
		past := history{m.lookUp(context[0]), none, none}
		m.advance(&past, m.lookUp(context[1]))
		sum := 0.0
		for word := range m.vocabulary.size {
			copied := past
			sum += math.Pow(10, m.advance(&copied, word))
		}
		if math.Abs(sum-1) > 0.02 {
			t.Errorf("the probabilities after %q sum to %v", context, sum)
		}
	}
}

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
	for _, sentence := range []string{
		"your order has been shipped", "you may have to eat chicken",
		"the gunman was killed", "the gunman was killed .", "how are you ?", "yes , i do", "however , it works .",
		"you have 47 new messages", "it will open in 2031 .", "a 40% chance of rain", "the meeting starts at 10:30",
		"Nkemelu sent you a message", "we didn’t receive your payment .",
	} {
		if got := bestOrder(English(), sentence); got != sentence {
			t.Errorf("got %q, want %q", got, sentence)
		}
	}
}

func TestEnglishPrefers(t *testing.T) {
	for better, worse := range map[string]string{
		"how are you ?":               "how are you .",
		"it has been shipped .":       "it has been shipped ?",
		"thanks . see you soon .":     "thanks see you soon . .",
		"error : file not found":      ": error file not found",
		"you have 1 message":          "you have 1 messages",
		"it took 1,234 years":         "it took 1,234 year",
		"about 3.75 miles":            "about qzxjk miles",
		"your order has been shipped": "your order has been shippd",
		"my name is Nkemelu":          "my Nkemelu name is",
	} {
		if high, low := English().Score(better), English().Score(worse); high <= low {
			t.Errorf("%q scores %v, and %q scores %v", better, high, worse, low)
		}
	}
}

func TestEnglishScoresAlike(t *testing.T) {
	for one, other := range map[string]string{"I didn’t go": "i didn't go", "it took 47 days": "it took 1,234 days"} {
		if a, b := English().Score(one), English().Score(other); a != b {
			t.Errorf("%q scores %v, and %q scores %v", one, a, other, b)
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
	for _, context := range [][2]string{{"qzxjk", "qzxjk"}, {"qzxjk", "the"}, {"one", "of"}, {"to", "eat"}, {"yes", ","}, {"it", "."}, {"in", "2031"}} {
		first, second, sum := m.lookUp(context[0]), m.lookUp(context[1]), 0.0
		for word := range m.vocabulary.size {
			sum += math.Pow(10, m.scoreLast([]uint32{first, second, word}))
		}
		// Rounding to 8 bits moves each value by a few percent, and one word may hold most of the sum.
		if math.Abs(sum-1) > 0.05 {
			t.Errorf("the probabilities after %q sum to %v", context, sum)
		}
	}
}

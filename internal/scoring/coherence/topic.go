package coherence

import (
	"maps"
	"math"
	"slices"
)

// A topic is a bigram model of the sentences that a hidden state emits.
type topic struct {
	// Bigrams are triples of a word, the next word and their count, in order.
	Bigrams [][3]int32 `json:"bigrams"`

	pairs map[[2]word]float64
	// A word ends as many bigrams as it starts, since the boundary stands at both ends of a sentence.
	words map[word]float64
	total float64
}

func newTopic(sentences []*sentence) topic {
	counts := map[[2]word]int32{}
	for _, s := range sentences {
		s.eachBigram(func(before, w word) { counts[[2]word{before, w}]++ })
	}
	var t topic
	for _, pair := range slices.SortedFunc(maps.Keys(counts), compareBigrams) {
		t.Bigrams = append(t.Bigrams, [3]int32{pair[0], pair[1], counts[pair]})
	}
	t.index()
	return t
}

func (s *sentence) eachBigram(visit func(before, w word)) {
	before := boundary
	for _, w := range s.words {
		visit(before, w)
		before = w
	}
	visit(before, boundary)
}

func (t *topic) index() {
	t.pairs, t.words = make(map[[2]word]float64, len(t.Bigrams)), map[word]float64{}
	for _, bigram := range t.Bigrams {
		count := float64(bigram[2])
		t.pairs[[2]word{bigram[0], bigram[1]}] = count
		t.words[bigram[1]] += count
		t.total += count
	}
}

// log10 gives the probability of a sentence. Bigrams are smoothed with the topic's unigrams, and those with the
// whole text's.
func (t *topic) log10(s *sentence, v *vocabulary) (score float64) {
	const wordPrior, bigramPrior = 300, 30
	s.eachBigram(func(before, w word) {
		alone := (t.words[w] + wordPrior*float64(v.Shares[w])) / (t.total + wordPrior)
		score += math.Log10((t.pairs[[2]word{before, w}] + bigramPrior*alone) / (t.words[before] + bigramPrior))
	})
	return score
}

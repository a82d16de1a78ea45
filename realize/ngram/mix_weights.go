package ngram

import (
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
)

// MixWeights gives the weights for Mix that make a held-out text likeliest. They sum to 1.
//
// Each model scores a word that it lacks as it does in Mix, and words that all of them lack are not scored.
// So a model gains nothing from having few words and a likely <unk>.
func MixWeights(models []*Model, heldOut iter.Seq[[]string]) ([]float64, error) {
	all, parts, err := newParts(models)
	if err != nil {
		return nil, err
	}
	var probabilities []float64
	anyKnown := false
	for sentence := range heldOut {
		words := all.heldOutIDs(sentence)
		for i, word := range words {
			if word == all.begin || word == all.unknown || word == none {
				continue
			}
			anyKnown = anyKnown || word != all.end
			for _, p := range parts {
				probabilities = append(probabilities, p.probabilityOfLast(words[:i+1]))
			}
		}
	}
	if !anyKnown {
		return nil, errors.New("the held-out text has no words that the models know")
	}
	return fitWeights(probabilities, len(parts)), nil
}

// heldOutIDs reads a sentence as Train does, and adds its boundaries unless it is empty.
func (m *Model) heldOutIDs(sentence []string) []uint32 {
	ids := []uint32{m.begin}
	for _, words := range sentence {
		for word := range strings.FieldsSeq(words) {
			if word != beginWord && word != endWord {
				ids = append(ids, m.lookUp(word))
			}
		}
	}
	if len(ids) == 1 {
		return nil
	}
	return append(ids, m.end)
}

// probabilityOfLast gives the part's probability of the last of some words, which are ids of the mix. It is never
// 0.
func (p *part) probabilityOfLast(words []uint32) float64 {
	own := make([]uint32, 0, maxOrder)
	for _, word := range words[max(0, len(words)-p.Order()) : len(words)-1] {
		if word != none {
			own = append(own, p.ownIDs[word])
		}
	}
	last, share := p.predicted(words[len(words)-1])
	return max(share*fromLog10(p.scoreLast(append(own, last))), leastTotal)
}

// fitWeights is expectation maximization. It takes, for each word in turn, its probability in each model.
func fitWeights(probabilities []float64, models int) []float64 {
	const mostRounds, tolerance = 1000, 1e-7
	weights, credits := slices.Repeat([]float64{1 / float64(models)}, models), make([]float64, models)
	for range mostRounds {
		clear(credits)
		for word := range slices.Chunk(probabilities, models) {
			mixed := 0.0
			for i, probability := range word {
				mixed += weights[i] * probability
			}
			for i, probability := range word {
				credits[i] += weights[i] * probability / mixed
			}
		}
		change := 0.0
		for i, credit := range credits {
			weight := credit / float64(len(probabilities)/models)
			change, weights[i] = max(change, math.Abs(weight-weights[i])), weight
		}
		if change < tolerance {
			break
		}
	}
	return weights
}

package ngram

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A part is a model seen through the vocabulary of a mix.
//
// A small model's <unk> stands for many words that the mix knows. So it keeps no more than the <unk> of
// the part with most words, and the rest is shared evenly among the words that the part lacks.
type part struct {
	*Model
	// ownIDs is indexed by the mix's ids, and has none for the words that the model lacks.
	ownIDs []uint32
	// These are the shares of <unk> that stay with it, and that go to each word that is lacking.
	unknownShare, lackingShare float64
}

// newParts wraps each model as a part. It also gives a model that holds only the union of their vocabularies.
func newParts(models []*Model) (*Model, []part, error) {
	if len(models) == 0 {
		return nil, nil, errors.New("there are no models to mix")
	}
	if slices.Contains(models, nil) {
		return nil, nil, errors.New("one of the models is nil")
	}
	all, err := uniteVocabularies(models)
	if err != nil {
		return nil, nil, err
	}
	mostUnknown := unknownOfLargest(models)
	parts := make([]part, len(models))
	for i, m := range models {
		p := part{Model: m, ownIDs: make([]uint32, all.vocabulary.size), unknownShare: 1}
		lacking := 0
		for id := range all.vocabulary.size {
			p.ownIDs[id] = m.vocabulary.find(string(all.vocabulary.spelling(id)))
			if p.ownIDs[id] == none && id != all.begin {
				lacking++
			}
		}
		if lacking > 0 {
			p.unknownShare = fromLog10(min(float64(mostUnknown-m.unigram(m.unknown)), 0))
			p.lackingShare = (1 - p.unknownShare) / float64(lacking)
		}
		parts[i] = p
	}
	return all, parts, nil
}

func uniteVocabularies(models []*Model) (*Model, error) {
	var spellings []string
	textBytes := 0
	for i, m := range models {
		for id := range m.vocabulary.size {
			word := string(m.vocabulary.spelling(id))
			if m.vocabulary.find(word) != id {
				return nil, errDamaged
			}
			if slices.ContainsFunc(models[:i], func(earlier *Model) bool { return earlier.vocabulary.find(word) != none }) {
				continue
			}
			if len(word) > maxEntries-textBytes {
				return nil, fmt.Errorf("the words of a model can take at most %d bytes", maxEntries)
			}
			spellings, textBytes = append(spellings, word), textBytes+len(word)
		}
	}
	all := &Model{vocabulary: newVocabulary(spellings)}
	all.findMarkers()
	return all, nil
}

// unknownOfLargest gives the log10 probability of <unk> in the model with most words, of those that have it.
func unknownOfLargest(models []*Model) float32 {
	var size uint32
	var unknown float32
	for _, m := range models {
		if p := m.unigram(m.unknown); p > neverLog10 && (m.vocabulary.size > size || m.vocabulary.size == size && p < unknown) {
			size, unknown = m.vocabulary.size, p
		}
	}
	return unknown
}

// predicted gives the word of the model that stands for one of the mix, and the share of its probability
// that this gets.
func (p *part) predicted(word uint32) (own uint32, share float64) {
	switch own := p.ownIDs[word]; own {
	case none:
		return p.unknown, p.lackingShare
	case p.unknown:
		return own, p.unknownShare
	case p.begin:
		return own, 0
	default:
		return own, 1
	}
}

// fromLog10 caps its result, so that a product of one value from each level of a model is finite.
func fromLog10(x float64) float64 { return math.Exp(min(x, 20) * math.Ln10) }

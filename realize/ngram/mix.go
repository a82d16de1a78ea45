package ngram

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Mix interpolates models into one, which has the words and n-grams of them all. The probability of each
// n-gram is the weighted mean of what the models give it, and the back-offs make every context sum to 1.
// A model that does not sum to 1 itself, such as a quantized one, is scaled in each context so that it does.
//
// Only the ratios of the weights matter, and a model of weight 0 is left out. A word that a model lacks gets
// from it only an even share of whatever its <unk> has beyond that of the model with most words.
func Mix(models []*Model, weights []float64) (*Model, error) {
	models, weights, err := weighted(models, weights)
	if err != nil {
		return nil, err
	}
	all, parts, err := newParts(models)
	if err != nil {
		return nil, err
	}
	levels, err := uniteGrams(all.vocabulary.size, parts)
	if err != nil {
		return nil, err
	}
	for i := range parts {
		parts[i].addTo(levels, weights[i], all.begin)
	}
	drafts := make([]draft, len(levels))
	for n := range levels {
		drafts[n] = levels.finish(n)
	}
	return pack(&all.vocabulary, drafts, exactBits), nil
}

// weighted gives the models that have weight, and weights for them that sum to 1.
func weighted(models []*Model, weights []float64) (used []*Model, shares []float64, err error) {
	if len(weights) != len(models) {
		return nil, nil, fmt.Errorf("each model needs one weight, but the numbers of them are %d and %d", len(models), len(weights))
	}
	total := 0.0
	for _, weight := range weights {
		total += weight
		if weight < 0 || math.IsNaN(total) || math.IsInf(total, 0) {
			return nil, nil, fmt.Errorf("the weight %v is out of range: it must be finite, and 0 or more", weight)
		}
	}
	if total == 0 && len(models) > 0 {
		return nil, nil, errors.New("at least one weight must be more than 0")
	}
	for i, weight := range weights {
		if weight > 0 {
			used, shares = append(used, models[i]), append(shares, weight/total)
		}
	}
	return used, shares, nil
}

// A mixedLevel is a draft whose values are being summed.
type mixedLevel struct {
	draft
	// suffixes holds the entry, in the level before, of each n-gram without its first word. For unigrams it is 0.
	suffixes []uint32
	// sums holds the probability of each n-gram, and leftOver that of all the words with no entry after it.
	sums, leftOver []float64
}

type mixedLevels []mixedLevel

// uniteGrams gives the n-grams of all parts, and every suffix of them.
func uniteGrams(vocabularySize uint32, parts []part) (mixedLevels, error) {
	order, mixIDs := 0, make([][]uint32, len(parts))
	for i, p := range parts {
		order, mixIDs[i] = max(order, p.Order()), make([]uint32, p.vocabulary.size)
		for id, own := range p.ownIDs {
			if own != none {
				mixIDs[i][own] = uint32(id)
			}
		}
	}
	lists := make([]*grams, order)
	longer := newGrams(order+1, 0)
	for n := order - 1; n >= 0; n-- {
		count := uint64(longer.count())
		for _, p := range parts {
			count += uint64(p.header.Counts[n])
		}
		if count >= maxEntries {
			return nil, fmt.Errorf("the models are too large to mix: a model can hold at most %d n-grams of one length", maxEntries-1)
		}
		list, ids := newGrams(n+1, int(count)), make([]uint32, n+1)
		for i := range longer.count() {
			list.add(longer.at(i)[1:], 0, 0)
		}
		for i, p := range parts {
			if n >= p.Order() {
				continue
			}
			for _, words := range p.entries(n) {
				for position, word := range words {
					ids[position] = mixIDs[i][word]
				}
				list.add(ids, 0, 0)
			}
		}
		longer = list.sorted(vocabularySize)
		lists[n] = longer
	}
	return newMixedLevels(link(lists)), nil
}

func newMixedLevels(drafts []draft) mixedLevels {
	levels := make(mixedLevels, len(drafts))
	for n, d := range drafts {
		size := len(d.lastWords)
		levels[n] = mixedLevel{draft: d, suffixes: make([]uint32, size), sums: make([]float64, size)}
		if n == 0 {
			continue
		}
		contexts, l := &levels[n-1], &levels[n]
		contexts.leftOver = make([]float64, len(contexts.lastWords))
		if n == 1 {
			copy(l.suffixes, l.lastWords)
			continue
		}
		for context, suffix := range contexts.suffixes {
			candidates, children := levels[n-2].children(suffix), contexts.children(uint32(context))
			for entry := children.start; entry < children.end; entry++ {
				skipped, _ := slices.BinarySearch(contexts.lastWords[candidates.start:candidates.end], l.lastWords[entry])
				candidates.start += uint32(skipped)
				l.suffixes[entry] = candidates.start
			}
		}
	}
	return levels
}

func (l *mixedLevel) children(entry uint32) span {
	return span{l.firstChildren[entry], l.firstChildren[entry+1]}
}

// A reading holds one part's entries and probabilities for one level of the mix.
type reading struct {
	// ownEntries has none for the n-grams that the part lacks.
	ownEntries    []uint32
	probabilities []float64
	// totals holds, for each entry of the level before, the sum of the probabilities of all words after it.
	totals []float64
}

// leastTotal keeps a context in which nothing is possible from dividing by zero.
const leastTotal = 1e-300

func (p *part) addTo(levels mixedLevels, weight float64, begin uint32) {
	r := reading{p.ownIDs, make([]float64, len(p.ownIDs)), []float64{leastTotal}}
	for word := range uint32(len(p.ownIDs)) {
		if own, share := p.predicted(word); word != begin {
			r.probabilities[word] = share * fromLog10(float64(p.unigram(own)))
			r.totals[0] += r.probabilities[word]
		}
	}
	for word, probability := range r.probabilities {
		levels[0].sums[word] += weight * probability / r.totals[0]
	}
	for n := 1; n < len(levels); n++ {
		r = p.addLevel(levels, n, weight, r)
	}
}

// addLevel takes the probability left over in each context from the part's own back-off weight. Computing it as 1
// minus the listed probabilities would magnify their rounding errors.
func (p *part) addLevel(levels mixedLevels, n int, weight float64, shorter reading) reading {
	contexts, l := &levels[n-1], &levels[n]
	r := reading{make([]uint32, len(l.sums)), make([]float64, len(l.sums)), make([]float64, len(contexts.sums))}
	for context, ownContext := range shorter.ownEntries {
		backoff := 1.0
		if n >= p.Order() {
			ownContext = none
		} else if ownContext != none {
			backoff = fromLog10(float64(p.levels[n-1].backoff(ownContext)))
		}
		children := contexts.children(uint32(context))
		listed, unlisted := 0.0, shorter.totals[contexts.suffixes[context]]
		for entry := children.start; entry < children.end; entry++ {
			word, lower := l.lastWords[entry], shorter.probabilities[l.suffixes[entry]]
			own, probability := p.child(n-1, ownContext, p.ownIDs[word]), backoff*lower
			if own != none && p.levels[n].probability(own) != pruned {
				_, share := p.predicted(word)
				probability = share * fromLog10(float64(p.levels[n].probability(own)))
			}
			r.ownEntries[entry], r.probabilities[entry] = own, probability
			listed, unlisted = listed+probability, unlisted-lower
		}
		leftOver := backoff * max(unlisted, 0)
		r.totals[context] = max(listed+leftOver, leastTotal)
		contexts.leftOver[context] += weight * leftOver / r.totals[context]
		for entry := children.start; entry < children.end; entry++ {
			l.sums[entry] += weight * r.probabilities[entry] / r.totals[context]
		}
	}
	return r
}

// finish turns the sums of a level into its values.
func (levels mixedLevels) finish(n int) draft {
	// A remainder below this is rounding error: every word has an entry, so the back-off weight is never used.
	const leastUnlisted = 1e-12
	l := &levels[n]
	for entry, sum := range l.sums {
		l.probabilities[entry] = min(storedLog10(sum), 0)
	}
	for context, leftOver := range l.leftOver {
		children, unlisted := l.children(uint32(context)), 1.0
		for _, suffix := range levels[n+1].suffixes[children.start:children.end] {
			unlisted -= l.sums[suffix]
		}
		if children.start < children.end && unlisted > leastUnlisted {
			l.backoffs[context] = storedLog10(leftOver / unlisted)
		}
	}
	return l.draft
}

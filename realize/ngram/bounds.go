package ngram

import (
	"math"
	"slices"
)

// An interval bounds a log10 value.
type interval struct{ least, most float64 }

func only(value float32) interval { return interval{float64(value), float64(value)} }

func (a interval) plus(b interval) interval { return interval{a.least + b.least, a.most + b.most} }

// cover widens a to include b. It avoids min and max, whose handling of NaN makes them slow.
func (a *interval) cover(b interval) {
	if b.least < a.least {
		a.least = b.least
	}
	if b.most > a.most {
		a.most = b.most
	}
}

// intervals is an array of pairs of float32.
type intervals []byte

// at gives finite bounds, whatever the data holds.
func (a intervals) at(i uint32) interval {
	bounds := interval{float64(floats(a).at(2 * i)), float64(floats(a).at(2*i + 1))}
	if math.Abs(bounds.least)+math.Abs(bounds.most) <= math.MaxFloat32 {
		return bounds
	}
	return interval{}
}

func (a intervals) set(i uint32, bounds interval) {
	floats(a).set(2*i, -roundUp(-bounds.least))
	floats(a).set(2*i+1, roundUp(bounds.most))
}

// roundUp leaves room for the error of adding the same terms in another order.
func roundUp(x float64) float32 { return math.Nextafter32(float32(x+1e-7), math.MaxFloat32) }

// setBounds bounds each word's score over all contexts. It uses the values as stored, so that the bounds hold in a
// quantized model.
//
// A word's score is the probability of some n-gram, plus at most one back-off weight for each longer length. All
// the contexts that give those weights end in the same word as the n-gram's own context.
func (m *Model) setBounds() {
	size := m.vocabulary.size
	scores := slices.Repeat([]interval{{math.Inf(1), math.Inf(-1)}}, int(size))
	paidAfter := make([]interval, size)
	for n := len(m.levels) - 1; n > 0; n-- {
		contexts, l := &m.levels[n-1], &m.levels[n]
		backoffsAfter := make([]interval, size)
		for context := range contexts.count {
			word, children := contexts.lastWord(context), contexts.children(context)
			backoffsAfter[word].cover(only(contexts.backoff(context)))
			for entry := children.start; entry < children.end; entry++ {
				if p := l.probability(entry); p != pruned {
					scores[l.lastWord(entry)].cover(only(p).plus(paidAfter[word]))
				}
			}
		}
		for word, backoffs := range backoffsAfter {
			paidAfter[word] = paidAfter[word].plus(backoffs)
		}
	}
	var paidAfterAny interval
	for _, paid := range paidAfter {
		paidAfterAny.cover(paid)
	}
	for word := range size {
		scores[word].cover(only(m.unigram(word)).plus(paidAfterAny))
		m.scoreBounds.set(word, scores[word])
		m.backoffBounds.set(word, paidAfter[word])
	}
}

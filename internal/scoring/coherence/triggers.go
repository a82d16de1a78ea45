package coherence

import (
	"math"
	"slices"
)

// A triggerTable is IBM Model 1 between neighbouring sentences (thesis Equations 6.1 and 6.2). Its row for
// a word holds the chances of the words that it triggers.
type triggerTable []triggerRow

type triggerRow struct {
	// Words are in order.
	Words   []word    `json:"words"`
	Chances []float32 `json:"chances"`
}

const (
	// More passes fit the training text better, and other text worse.
	emPasses = 3
	// triggerPrior is added to each word's total, so that a rare word does not get high probabilities for the few
	// words that it happens to stand beside.
	triggerPrior = 10
	leastChance  = 0.001
	// untriggered is the share of a word's probability that does not depend on the other sentence.
	untriggered = 0.2
)

// trainTriggers runs EM. The sources are the earlier sentences, or for the inverse model the later ones.
func trainTriggers(corpus [][]sentence, v *vocabulary, inverse bool) triggerTable {
	size := len(v.Words)
	chances, counts := slices.Repeat([]float32{1}, size*size), make([]float32, size*size)
	for range emPasses {
		for _, document := range corpus {
			for at := 0; at <= len(document); at++ {
				source, target := sentenceAt(document, at-1).words, sentenceAt(document, at).words
				if inverse {
					source, target = target, source
				}
				countTriggers(append([]word{boundary}, source...), target, size, chances, counts)
			}
		}
		for row := range slices.Chunk(counts, size) {
			total := float32(triggerPrior)
			for _, count := range row {
				total += count
			}
			for w := range row {
				row[w] /= total
			}
		}
		chances, counts = counts, chances
		clear(counts)
	}
	table := make(triggerTable, 0, size)
	for row := range slices.Chunk(chances, size) {
		var kept triggerRow
		for w, chance := range row {
			if chance >= leastChance {
				kept.Words, kept.Chances = append(kept.Words, word(w)), append(kept.Chances, chance)
			}
		}
		table = append(table, kept)
	}
	return table
}

// sentenceAt gives a document's sentence, or the marker for the document's edge if the index is just outside it.
func sentenceAt(document []sentence, at int) *sentence {
	if at < 0 || at >= len(document) {
		return &edgeSentence
	}
	return &document[at]
}

// countTriggers shares out each target word among the source words, by their present chances.
func countTriggers(source, target []word, size int, chances, counts []float32) {
	for _, t := range target {
		var total float32
		for _, s := range source {
			total += chances[int(s)*size+int(t)]
		}
		for _, s := range source {
			counts[int(s)*size+int(t)] += chances[int(s)*size+int(t)] / total
		}
	}
}

// score gives the target's log10 probability after the source, less that of its words by themselves. The
// second term is the same for all orders, and keeps a short rewording from always beating a long one.
func (t triggerTable) score(source, target []word, v *vocabulary) float64 {
	score := 0.0
	for _, w := range target {
		chance := t[boundary].chance(w)
		for _, s := range source {
			chance += t[s].chance(w)
		}
		score += math.Log10(untriggered + (1-untriggered)*chance/float64(len(source)+1)/float64(v.Shares[w]))
	}
	return score
}

func (r *triggerRow) chance(w word) float64 {
	if at, found := slices.BinarySearch(r.Words, w); found {
		return float64(r.Chances[at])
	}
	return 0
}

// triggerReach bounds the size of a target's score, whatever the source.
func triggerReach(target []word, v *vocabulary) (reach float64) {
	for _, w := range target {
		reach -= math.Log10(min(untriggered, float64(v.Shares[w])))
	}
	return reach
}

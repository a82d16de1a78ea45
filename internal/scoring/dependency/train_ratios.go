package dependency

import (
	"maps"
	"math"
	"slices"
)

const (
	// These count, in uses, the weight of the belief that a lemma is like the others of its category.
	valencePrior, selectionPrior, rolePrior, pairPrior = 0.7, 2, 2, 20
	discount                                           = 0.85
	// An entry must add so much to the natural log of the training text's likelihood. Weak pairs of words only add noise to
	// what an n-gram model knows.
	leastGain, leastPairGain = 0.7, 6
)

// A comparison counts what each lexeme was seen with, beside the unlexicalised contexts that say what to expect.
type comparison struct {
	seen entries
	// general counts, for each lexical context, the categories and states of its uses.
	general map[uint64]map[use]int
}

type use struct {
	category int32
	side     side
	detail   uint16
}

func newComparison() *comparison { return &comparison{entries{}, map[uint64]map[use]int{}} }

func (c *comparison) add(context uint64, u use, outcome int) {
	if c.seen[key(context, outcome)]++; c.general[context] == nil {
		c.general[context] = map[use]int{}
	}
	c.general[context][u]++
}

// ratios gives (seen + prior) / (expected + prior), the mean of a Poisson rate under a gamma prior, wherever that gains
// enough likelihood to be worth its room.
func (c *comparison) ratios(outcomes int, prior float64, expect func(use) []float64) table {
	counts, kept, expected := c.seen.table(), entries{}, make([]float64, outcomes)
	known := map[use][]float64{}
	for i, context := range counts.contexts {
		clear(expected)
		// Sums are taken in a fixed order, so that rounding is the same each time.
		for _, u := range slices.SortedFunc(maps.Keys(c.general[context]), compareUses) {
			if known[u] == nil {
				known[u] = expect(u)
			}
			times := float64(c.general[context][u])
			for outcome, p := range known[u] {
				expected[outcome] += times * p
			}
		}
		seen, next := counts.rowAt(i), 0
		for outcome, e := range expected {
			n := 0.0
			if next < len(seen.outcomes) && int(seen.outcomes[next]) == outcome {
				n, next = float64(seen.values[next]), next+1
			} else if e < leastGain {
				continue
			}
			ratio := (n + prior) / (e + prior)
			if n*math.Log(ratio)-e*(ratio-1) >= leastGain && storedRatio(ratio) != 0 {
				kept[key(context, outcome)] = storedRatio(ratio)
			}
		}
	}
	return kept.table()
}

func compareUses(a, b use) int {
	return slices.Compare([]int{int(a.category), int(a.side), int(a.detail)}, []int{int(b.category), int(b.side), int(b.detail)})
}

func dense(m mixture, outcomes int) []float64 {
	probabilities := make([]float64, outcomes)
	m.addTo(probabilities)
	return probabilities
}

// estimateRatios fills the tables that know lemmas.
func (e *estimator) estimateRatios() {
	relations, categories, attached, roots := newComparison(), newComparison(), newComparison(), map[int32]float64{}
	for _, sentence := range e.sentences {
		e.eachStep(sentence, func(head *word, s side, from state, dependent *word) {
			relations.add(lexicalContext(head.lexeme, s, int(from.arguments())), use{head.category, s, uint16(from)}, relationOf(dependent))
			if dependent != nil {
				categories.add(lexicalContext(head.lexeme, s, int(dependent.relation)), use{head.category, s, uint16(dependent.relation)}, int(dependent.category))
			}
		})
		for i, w := range sentence {
			attached.add(uint64(w.lexeme), use{category: w.category}, role(sideOf(i, int(w.head)), int(w.relation)))
			if w.head == noHead {
				roots[w.category]++
			}
		}
	}
	e.tables[valence] = relations.ratios(len(e.Relations), valencePrior, func(u use) []float64 {
		return dense(e.relationMixture(int(u.category), u.side, state(u.detail)), len(e.Relations))
	})
	e.tables[selection] = categories.ratios(len(e.Categories), selectionPrior, func(u use) []float64 {
		return dense(e.categoryMixture(int(u.category), u.side, int(u.detail)), len(e.Categories))
	})
	e.tables[roles] = attached.ratios(2*len(e.Relations), rolePrior, func(u use) []float64 {
		shares, uses := make([]float64, 2*len(e.Relations)), e.categoryShares[u.category]*float64(e.Words)
		shares[role(right, root)] = roots[u.category] / uses
		for _, s := range [2]side{left, right} {
			counts := e.tables[attachedCounts].row(contextOf(0, int(u.category), s, 0))
			for i, relation := range counts.outcomes {
				shares[role(s, int(relation))] = float64(counts.values[i]) / uses
			}
		}
		return shares
	})
	e.estimatePairs()
}

// estimatePairs interpolates, by absolute discounting, the lemmas seen under each head with those that its relation has under any.
func (e *estimator) estimatePairs() {
	const anyHead = 1<<(relationBits+classBits+1) - 1
	seen, general, totals := entries{}, entries{}, map[uint64]float64{}
	for _, sentence := range e.sentences {
		for i, w := range sentence {
			if t := e.Tags[e.Categories[w.category].Tag]; w.head != noHead && t.Word == "" {
				context := pairContext(sentence[w.head].lexeme, sideOf(i, int(w.head)), int(w.relation), t.Class)
				seen[key(context, w.lexeme.lemma())]++
				general[key(context&anyHead, w.lexeme.lemma())]++
				totals[context&anyHead]++
			}
		}
	}
	counts, kept := seen.table(), entries{}
	for i, context := range counts.contexts {
		r := counts.rowAt(i)
		total, rest, lifts := r.total+pairPrior, 1.0, map[int]float64{}
		for j, lemma := range r.outcomes {
			n := float64(r.values[j])
			own := (n - discount) / total
			lift := own / (float64(general[key(context&anyHead, int(lemma))]) / totals[context&anyHead])
			if (n-discount)*math.Log(1+lift) >= leastPairGain {
				lifts[int(lemma)], rest = lift, rest-own
			}
		}
		for lemma, lift := range lifts {
			kept[key(context, 1+lemma)] = storedRatio(rest + lift)
		}
		if storedRatio(rest) != 0 {
			kept[key(context, 0)] = storedRatio(rest)
		}
	}
	e.tables[pairs] = kept.table()
}

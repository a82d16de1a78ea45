package wordorder

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

// orderInversely is the baseline L: inverse lexicographic order, which tends to put "the" first.
func orderInversely(words []string) []string {
	return slices.SortedFunc(slices.Values(words), func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(b), strings.ToLower(a)), strings.Compare(b, a))
	})
}

// orderGreedily is the baseline G: it makes the most probable join of two sequences until one is left. A
// join is worth P(ab) / (P(a) P(b)), the factor by which it changes the probability of all the sequences.
func orderGreedily(words []string, models []realize.WeightedModel) []string {
	var j joiner
	atoms := slices.Compact(slices.Sorted(slices.Values(words)))
	for _, model := range models {
		j.scorers = append(j.scorers, model.Model.Bind(scoring.Request{Atoms: atoms, Fragment: true, Itemized: true}))
		j.weights = append(j.weights, model.Weight)
	}
	sequences, gains := make([][]int, len(words)), make([][]float64, len(words))
	for i, word := range words {
		atom, _ := slices.BinarySearch(atoms, word)
		sequences[i], gains[i] = []int{atom}, make([]float64, len(words))
	}
	for a := range words {
		for b := range words {
			gains[a][b] = j.gain(sequences[a], sequences[b])
		}
	}
	joined := 0
	for range len(words) - 1 {
		a, b := bestJoin(sequences, gains)
		joined, sequences[a], sequences[b] = a, append(sequences[a], sequences[b]...), nil
		for i, other := range sequences {
			if other != nil {
				gains[a][i], gains[i][a] = j.gain(sequences[a], other), j.gain(other, sequences[a])
			}
		}
	}
	ordered := make([]string, len(words))
	for place, atom := range sequences[joined] {
		ordered[place] = atoms[atom]
	}
	return ordered
}

func bestJoin(sequences [][]int, gains [][]float64) (first, second int) {
	first = -1
	for a := range sequences {
		for b := range sequences {
			if a != b && sequences[a] != nil && sequences[b] != nil && (first < 0 || gains[a][b] > gains[first][second]) {
				first, second = a, b
			}
		}
	}
	return first, second
}

// A joiner scores sequences of a bag's words, with no sentence boundaries around them.
type joiner struct {
	scorers []scoring.Scorer
	weights []float64
	ways    []scoring.Transition
}

func (j *joiner) gain(a, b []int) float64 {
	gain := 0.0
	for i, scorer := range j.scorers {
		afterA, _ := j.read(scorer, scorer.Start(), a)
		_, joined := j.read(scorer, afterA, b)
		_, alone := j.read(scorer, scorer.Start(), b)
		gain += j.weights[i] * (joined - alone)
	}
	// Joins that tie must do so on every machine.
	return math.Round(gain * 1e9)
}

func (j *joiner) read(scorer scoring.Scorer, state scoring.State, words []int) (scoring.State, float64) {
	total := 0.0
	for _, word := range words {
		j.ways = scorer.Next(state, word, j.ways[:0])
		best := slices.MaxFunc(j.ways, func(a, b scoring.Transition) int { return cmp.Compare(a.Log10, b.Log10) })
		state, total = best.To, total+best.Log10
	}
	return state, total
}

package analysis

import "math"

// Merges gives the weights of an interleave's merges, and nothing for any other kind of expression.
// The result is shared and must not be modified.
func (e *Expr) Merges() Merges {
	if e == nil || e.Kind != Interleave {
		return Merges{}
	}
	return e.remembered().merges.get(e.weighMerges)
}

func (e *Expr) weighMerges() Merges {
	n, o := len(e.Args), e.order
	merges := Merges{Plain: o == nil}
	if e.shuffles() {
		merges.Shuffle = log10Weights(e.Columns(), e.shuffleWeight)
	}
	if o == nil {
		if !e.Empty() {
			merges.Other = log10Weights(e.Columns(), e.plainWeight)
		}
		return merges
	}
	for _, listed := range o.listed {
		permutation := Permutation{Order: listed.order}
		if listed.weights.positive() && !e.Empty() {
			permutation.Weights = log10Weights(o.columns, func(m measure) float64 { return m.log(listed.weights) })
		}
		merges.Listed = append(merges.Listed, permutation)
	}
	if o.hasOthers(n) && !e.Empty() {
		var sharers float64
		if merges.Penalized = o.penalized; o.penalized {
			sharers = logUnlistedPenalties(n, o.listed)
		} else {
			sharers = logPermutationsBut(n, len(o.listed))
		}
		merges.Other = log10Weights(o.columns, func(m measure) float64 { return m.log(o.other) - sharers })
	}
	return merges
}

func log10Weights(columns int, natural func(measure) float64) Weights {
	weights := make(Weights, columns)
	for i := range weights {
		weights[i] = natural(firstColumn+measure(i)) / math.Ln10
	}
	return weights
}

// logPermutationsBut gives log(n! − excluded).
func logPermutationsBut(n, excluded int) float64 {
	const largestExact = 20
	if n > largestExact {
		return logFactorial(n)
	}
	count := int64(1)
	for i := range int64(n) {
		count *= i + 1
	}
	return math.Log(float64(count - int64(excluded)))
}

// The functions below give natural logarithms, for an interleave that is not empty.

// plainWeight is the weight of each merge where there is no distribution.
func (e *Expr) plainWeight(m measure) float64 {
	switch {
	case m == counting:
		return 0
	case e.shuffles():
		return -logAdd(logPermutationsBut(len(e.Args), 0), e.mixing(m).meanShuffles)
	}
	return -logPermutationsBut(len(e.Args), 0)
}

// permutationWeight is the weight of all permutations together.
func (e *Expr) permutationWeight(m measure) float64 {
	n, o := len(e.Args), e.order
	switch {
	case o == nil:
		return logPermutationsBut(n, 0) + e.plainWeight(m)
	case m == counting && o.hasOthers(n):
		return logPermutationsBut(n, len(o.listed)-o.positiveListed)
	case m == counting:
		return math.Log(float64(o.positiveListed))
	case o.hasOthers(n):
		return logAdd(m.log(o.listedSum), m.log(o.other))
	}
	return m.log(o.listedSum)
}

// shuffleWeight is the weight of each shuffle, where there are any.
func (e *Expr) shuffleWeight(m measure) float64 {
	switch {
	case m == counting:
		return 0
	case e.order == nil:
		return e.plainWeight(m)
	case e.order.proportional:
		return m.log(e.order.shuffle) - e.mixing(m).meanShuffles
	}
	return m.log(e.order.shuffle) - e.mixing(counting).meanShuffles - e.combinedTotal(counting)
}

// mergeShare is the mean weight of all the merges of one derivation of each argument.
func (e *Expr) mergeShare(m measure) float64 {
	switch {
	case e.order == nil && m != counting:
		return 0
	case !e.shuffles():
		return e.permutationWeight(m)
	}
	return logAdd(e.permutationWeight(m), e.shuffleWeight(m)+e.mixing(m).meanShuffles)
}

package analysis

import "math"

// A measure says what a derivation weighs in a sum: 1, or its probability in one of the columns.
// The same code thus gives masses, expected numbers of shuffles, and counts without big integers.
type measure int

const (
	counting measure = iota
	firstColumn
)

// log gives the logarithm of what positive weights contribute under the measure.
func (m measure) log(w Weights) float64 {
	if m == counting {
		return 0
	}
	return math.Log(w.Column(int(m - firstColumn)))
}

// perMeasure computes a value for counting and for each of the expression's columns.
func perMeasure[T any](e *Expr, cache *lazy[[]T], compute func(measure) T, m measure) T {
	values := cache.get(func() []T {
		values := make([]T, 1+e.Columns())
		for i := range values {
			values[i] = compute(measure(i))
		}
		return values
	})
	// A single column serves all.
	return values[min(int(m), len(values)-1)]
}

// total is the logarithm of the sum over all derivations.
func (e *Expr) total(m measure) float64 {
	switch e = e.target(); {
	case e.Empty():
		return logZero
	case e.isLeaf():
		return 0
	}
	return perMeasure(e, &e.remembered().totals, e.operatorTotal, m)
}

func (e *Expr) operatorTotal(m measure) float64 {
	switch e.Kind {
	case Choice:
		terms := make([]float64, 0, len(e.Args))
		for i, arg := range e.Args {
			if e.offers(i) {
				terms = append(terms, m.log(e.Weights[i])+arg.total(m))
			}
		}
		return logSum(terms)
	case Interleave:
		return e.combinedTotal(m) + e.mergeShare(m)
	default:
		return e.combinedTotal(m)
	}
}

// combinedTotal sums over the ways to take one derivation of each argument.
func (e *Expr) combinedTotal(m measure) float64 {
	product := 0.0
	for _, arg := range e.Args {
		product += arg.total(m)
	}
	return product
}

// keptSeries caches series. To save memory, it is used only for names and for the arguments of an interleave that shuffles.
func (e *Expr) keptSeries(m measure) logSeries {
	if e = e.target(); e.facts.units.least == e.facts.units.most {
		return e.series(m)
	}
	return perMeasure(e, &e.remembered().series, e.series, m)
}

// series splits the total of an expression that is not empty by the number of units.
func (e *Expr) series(m measure) logSeries {
	if e.Kind == Reference {
		return e.keptSeries(m)
	}
	least, most := e.Units()
	if least == most {
		return logSeries{least, []float64{e.total(m)}}
	}
	sum := zeroSeries(least, most)
	switch {
	case e.Kind == Choice:
		for i, arg := range e.Args {
			if e.offers(i) {
				sum.add(arg.series(m), m.log(e.Weights[i]))
			}
		}
	case e.shuffles():
		mix := e.mixing(m)
		sum.add(mix.combinations, e.permutationWeight(m))
		sum.add(mix.shuffles, e.shuffleWeight(m))
	default:
		product := productTree(mapArgs(e, func(arg *Expr) logSeries { return arg.series(m) }), logSeries.times)
		if e.Kind != Interleave {
			return product
		}
		sum.add(product, e.permutationWeight(m))
	}
	return sum
}

// A mixing sums over an interleave's derivations, with the arguments' weights but not the merge's.
type mixing struct {
	// combinations are the derivations of any one permutation.
	combinations, shuffles logSeries
	// meanShuffles is the logarithm of the mean number of shuffles of a combination.
	meanShuffles float64
}

// mixing gives the cached sums of an interleave, which must be one that shuffles.
func (e *Expr) mixing(m measure) mixing { return perMeasure(e, &e.remembered().mixings, e.mix, m) }

func (e *Expr) mix(m measure) mixing {
	factors := mapArgs(e, func(arg *Expr) logSeries { return arg.keptSeries(m) })
	combinations := productTree(factors, logSeries.times)
	// Arguments of u1, u2, … units merge in (u1+u2+…)! / (u1! u2! …) ways, and n! are permutations.
	for i, factor := range factors {
		factors[i] = factor.overFactorials()
	}
	n, divided := len(e.Args), productTree(factors, logSeries.times)
	shuffles := zeroSeries(divided.least, int(e.facts.units.most))
	for i, term := range divided.terms {
		// With more units than arguments, at least a third of the merges are shuffles, so
		// subtracting length by length loses no precision.
		if units := divided.least + i; units > n && term != logZero {
			merges := term + logFactorial(units)
			shuffles.terms[i] = merges + math.Log1p(-math.Exp(combinations.terms[i]+logFactorial(n)-merges))
		}
	}
	return mixing{combinations, shuffles, logSum(shuffles.terms) - logSum(combinations.terms)}
}

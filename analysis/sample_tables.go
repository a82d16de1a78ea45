package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

// A lottery holds the running sums of its outcomes' weights.
type lottery []float64

// newLottery overwrites a list of log weights, of which at least one must be finite.
func newLottery(weights []float64) lottery {
	largest, sum := slices.Max(weights), 0.0
	for i, weight := range weights {
		sum += math.Exp(weight - largest)
		weights[i] = sum
	}
	return weights
}

// draw never gives an outcome of weight 0. It always takes one random number, so that later draws are the same on
// processors that round differently.
func (l lottery) draw(rng *rand.Rand) int {
	ticket := (1 - rng.Float64()) * l[len(l)-1]
	return sort.SearchFloat64s(l, ticket)
}

// sampleTables are what a sampler remembers of one operator.
type sampleTables struct {
	series           lazy[logSeries]
	choices          lazy[lottery]
	products, merges lazy[*lengthTree]
	// entries draws a listed permutation, or with its last outcome all the others.
	entries  lazy[lottery]
	unlisted lazy[func(*rand.Rand) []int]
}

func (s *sampler) tablesOf(e *Expr) *sampleTables {
	if s.tables[e] == nil {
		s.tables[e] = new(sampleTables)
	}
	return s.tables[e]
}

func (e *Expr) hasFixedLength() bool { return e.facts.units.least == e.facts.units.most }

func (s logSeries) at(units int) float64 {
	if i := units - s.least; 0 <= i && i < len(s.terms) {
		return s.terms[i]
	}
	return logZero
}

// weight is the logarithm of the sum over the derivations of so many units.
func (s *sampler) weight(e *Expr, units int) float64 {
	if units == anyUnits {
		return e.total(s.measure)
	}
	return s.series(e).at(units)
}

// series equals [Expr.series], but remembers every level, since a draw asks at each on its way down.
func (s *sampler) series(e *Expr) logSeries {
	if e = e.target(); e.hasFixedLength() {
		return e.series(s.measure)
	}
	return s.tablesOf(e).series.get(func() logSeries {
		switch {
		case e.shuffles():
			return e.series(s.measure)
		case e.Kind == Sequence:
			return s.productTree(e).series
		}
		sum := zeroSeries(e.Units())
		if e.Kind == Interleave {
			sum.add(s.productTree(e).series, e.permutationWeight(s.measure))
			return sum
		}
		for i, arg := range e.Args {
			if e.offers(i) {
				sum.add(s.series(arg), s.measure.log(e.Weights[i]))
			}
		}
		return sum
	})
}

// lengths shares a number of units among arguments that stay whole.
func (s *sampler) lengths(e *Expr, units int) []int {
	lengths := make([]int, len(e.Args))
	if units == anyUnits {
		return lengths
	}
	return s.productTree(e).split(s.Rand, units, lengths[:0])
}

func (s *sampler) productTree(e *Expr) *lengthTree {
	return s.tablesOf(e).products.get(func() *lengthTree { return newLengthTree(e, s.series) })
}

// mergeTree weighs the arguments' lengths by their number of merges, as [Expr.mix] does.
func (s *sampler) mergeTree(e *Expr) *lengthTree {
	return s.tablesOf(e).merges.get(func() *lengthTree {
		return newLengthTree(e, func(arg *Expr) logSeries { return s.series(arg).overFactorials() })
	})
}

// A lengthTree is a product of the arguments' series that keeps its halves.
type lengthTree struct {
	series      logSeries
	left, right *lengthTree
}

func newLengthTree(e *Expr, factor func(*Expr) logSeries) *lengthTree {
	leaves := mapArgs(e, func(arg *Expr) *lengthTree { return &lengthTree{series: factor(arg)} })
	return productTree(leaves, func(left, right *lengthTree) *lengthTree {
		return &lengthTree{left.series.times(right.series), left, right}
	})
}

// split appends a length for each argument, so that they add up to units.
func (t *lengthTree) split(rng *rand.Rand, units int, lengths []int) []int {
	if t.left == nil {
		return append(lengths, units)
	}
	left, right := t.left.series, t.right.series
	share := left.least
	if len(left.terms) > 1 {
		weights := make([]float64, len(left.terms))
		for i, term := range left.terms {
			weights[i] = term + right.at(units-left.least-i)
		}
		share += newLottery(weights).draw(rng)
	}
	return t.right.split(rng, units-share, t.left.split(rng, share, lengths))
}

package analysis

import (
	"math/big"
	"slices"
)

// This file counts derivations exactly. Its integers are shared, and never modified once returned.

func (e *Expr) size() *big.Int {
	switch e = e.target(); {
	case e.Empty():
		return bigZero
	case e.isLeaf():
		return bigOne
	}
	return e.remembered().size.get(e.operatorSize)
}

func (e *Expr) operatorSize() *big.Int {
	if e.Kind == Choice {
		sum := new(big.Int)
		for i, arg := range e.Args {
			if e.offers(i) {
				sum.Add(sum, arg.size())
			}
		}
		return sum
	}
	combinations := productTree(mapArgs(e, (*Expr).size), times)
	if e.Kind != Interleave {
		return combinations
	}
	if !e.shuffles() {
		return times(combinations, e.permutationCount())
	}
	return new(big.Int).Sub(e.mergeCounts().sum(), times(combinations, e.barredPermutations()))
}

// permutationCount counts the permutations that an interleave gives weight to.
func (e *Expr) permutationCount() *big.Int {
	switch n := len(e.Args); {
	case e.order == nil:
		return factorial(n)
	case e.order.hasOthers(n):
		return new(big.Int).Sub(factorial(n), e.barredPermutations())
	}
	return big.NewInt(int64(e.order.positiveListed))
}

// barredPermutations counts the permutations of probability 0.
func (e *Expr) barredPermutations() *big.Int {
	switch n := len(e.Args); {
	case e.order == nil:
		return bigZero
	case e.order.hasOthers(n):
		return big.NewInt(int64(len(e.order.listed) - e.order.positiveListed))
	default:
		return new(big.Int).Sub(factorial(n), e.permutationCount())
	}
}

// keptCounts caches counts. To save memory, it is used only for names and for the arguments of an interleave that shuffles.
func (e *Expr) keptCounts() countSeries {
	if e = e.target(); e.facts.units.least == e.facts.units.most {
		return e.counts()
	}
	return e.remembered().counts.get(e.counts)
}

// counts splits the size of an expression that is not empty by the number of units.
func (e *Expr) counts() countSeries {
	if e.Kind == Reference {
		return e.keptCounts()
	}
	least, most := e.Units()
	switch {
	case least == most:
		return countSeries{least, e.size(), justOne}
	case e.Kind == Choice:
		sum := zeroCounts(least, most)
		for i, arg := range e.Args {
			if e.offers(i) {
				sum.add(arg.counts())
			}
		}
		return sum
	case e.shuffles():
		sum := zeroCounts(least, most)
		sum.add(e.mergeCounts().series())
		if barred := e.barredPermutations(); barred.Sign() > 0 {
			sum.add(productTree(mapArgs(e, (*Expr).keptCounts), countSeries.times).scaled(new(big.Int).Neg(barred)))
		}
		return sum
	}
	product := productTree(mapArgs(e, (*Expr).counts), countSeries.times)
	if e.Kind == Interleave {
		return product.scaled(e.permutationCount())
	}
	return product
}

// mergeCounts counts all merges of an interleave's arguments, whatever their weight. Arguments of
// u1, u2, … units merge in (u1+u2+…)! / (u1! u2! …) ways, so each argument's counts are divided by u!
// before they are multiplied. To stay whole they are also multiplied by the argument's largest u!.
type mergeCounts struct {
	product countSeries
	// divisor is the product of those largest factorials.
	divisor *big.Int
}

func (e *Expr) mergeCounts() mergeCounts {
	factors := mapArgs(e, func(arg *Expr) countSeries { return arg.keptCounts().overFactorials() })
	divisors := mapArgs(e, func(arg *Expr) *big.Int { return factorial(int(arg.facts.units.most)) })
	return mergeCounts{productTree(factors, countSeries.times), productTree(divisors, times)}
}

// sum uses Horner's rule, so that only one operation involves the huge factorial.
func (m mergeCounts) sum() *big.Int {
	p, sum := m.product, new(big.Int)
	for units := p.most(); units >= p.least; units-- {
		sum.Mul(sum, big.NewInt(int64(units+1))).Add(sum, p.terms[units-p.least])
	}
	return times(sum.Mul(sum, factorial(p.least)).Quo(sum, m.divisor), p.scale)
}

func (m mergeCounts) series() countSeries {
	p := m.product
	longestMerges := new(big.Int).Quo(factorial(p.most()), m.divisor)
	terms, falling := make([]*big.Int, len(p.terms)), big.NewInt(1)
	for i, term := range slices.Backward(p.terms) {
		terms[i] = new(big.Int).Quo(times(term, longestMerges), falling)
		falling.Mul(falling, big.NewInt(int64(p.least+i)))
	}
	return countSeries{p.least, p.scale, terms}
}

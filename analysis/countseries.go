package analysis

import (
	"math/big"
	"math/bits"
	"slices"
)

var (
	bigZero = big.NewInt(0)
	bigOne  = big.NewInt(1)
	justOne = []*big.Int{bigOne}
)

// times may return one of its operands.
func times(a, b *big.Int) *big.Int {
	switch {
	case a == bigOne:
		return b
	case b == bigOne:
		return a
	}
	return new(big.Int).Mul(a, b)
}

func factorial(n int) *big.Int {
	if n < 2 {
		return bigOne
	}
	return new(big.Int).MulRange(2, int64(n))
}

// A countSeries says that scale × terms[i] derivations have least+i units. The parts of an expression
// whose length is fixed go into scale, which keeps the terms small.
type countSeries struct {
	least int
	scale *big.Int
	terms []*big.Int
}

func zeroCounts(least, most int) countSeries {
	terms := make([]*big.Int, most-least+1)
	for i := range terms {
		terms[i] = new(big.Int)
	}
	return countSeries{least, bigOne, terms}
}

func (s countSeries) most() int { return s.least + len(s.terms) - 1 }

func (s countSeries) scaled(factor *big.Int) countSeries {
	return countSeries{s.least, times(s.scale, factor), s.terms}
}

// add adds to a series made by zeroCounts, within its range.
func (s countSeries) add(other countSeries) {
	for units := max(s.least, other.least); units <= min(s.most(), other.most()); units++ {
		term := s.terms[units-s.least]
		term.Add(term, times(other.terms[units-other.least], other.scale))
	}
}

// overFactorials multiplies the term for u units by most! / u!.
func (s countSeries) overFactorials() countSeries {
	if len(s.terms) == 1 {
		return s
	}
	terms, falling := make([]*big.Int, len(s.terms)), big.NewInt(1)
	for i, term := range slices.Backward(s.terms) {
		terms[i] = new(big.Int).Mul(term, falling)
		falling.Mul(falling, big.NewInt(int64(s.least+i)))
	}
	return countSeries{s.least, s.scale, terms}
}

func (s countSeries) times(other countSeries) countSeries {
	return countSeries{s.least + other.least, times(s.scale, other.scale), convolve(s.terms, other.terms)}
}

func convolve(a, b []*big.Int) []*big.Int {
	const worthPacking = 16
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) == 1 && a[0] == bigOne {
		return b
	}
	if len(a) >= worthPacking {
		return convolvePacked(a, b)
	}
	terms, product := zeroCounts(1, len(a)+len(b)-1).terms, new(big.Int)
	for i, x := range a {
		for j, y := range b {
			terms[i+j].Add(terms[i+j], product.Mul(x, y))
		}
	}
	return terms
}

// convolvePacked lays each list out as the digits of one integer, in a base so large that nothing
// carries (Kronecker substitution). One fast multiplication then does all the work.
func convolvePacked(a, b []*big.Int) []*big.Int {
	digit := (mostBits(a)+mostBits(b)+bits.Len(uint(len(a))))/bits.UintSize + 1
	words := new(big.Int).Mul(pack(a, digit), pack(b, digit)).Bits()
	terms := make([]*big.Int, len(a)+len(b)-1)
	for i := range terms {
		start, end := min(i*digit, len(words)), min((i+1)*digit, len(words))
		terms[i] = new(big.Int).SetBits(words[start:end:end])
	}
	return terms
}

func mostBits(terms []*big.Int) int {
	most := 0
	for _, term := range terms {
		most = max(most, term.BitLen())
	}
	return most
}

func pack(terms []*big.Int, digit int) *big.Int {
	words := make([]big.Word, len(terms)*digit)
	for i, term := range terms {
		copy(words[i*digit:], term.Bits())
	}
	return new(big.Int).SetBits(words)
}

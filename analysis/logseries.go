package analysis

import (
	"math"
	"slices"
)

// Sums over derivations pass the range of a float64 early, so they are kept as natural logarithms.

var logZero = math.Inf(-1)

func logAdd(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if b == logZero {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}

// logSum gives the logarithm of the sum of the values' exponentials.
func logSum(values []float64) float64 {
	const negligible = -50
	largest, sum := slices.Max(values), 0.0
	if largest == logZero {
		return logZero
	}
	for _, value := range values {
		if value-largest > negligible {
			sum += math.Exp(value - largest)
		}
	}
	return largest + math.Log(sum)
}

func logFactorial(n int) float64 {
	value, _ := math.Lgamma(float64(n + 1))
	return value
}

// A logSeries says that the derivations with least+i units weigh exp(terms[i]) in all.
type logSeries struct {
	least int
	terms []float64
}

func zeroSeries(least, most int) logSeries {
	return logSeries{least, slices.Repeat([]float64{logZero}, most-least+1)}
}

// add adds a multiple of another series to one made by zeroSeries, within its range.
func (s logSeries) add(other logSeries, logFactor float64) {
	for i, term := range other.terms {
		if at := other.least + i - s.least; 0 <= at && at < len(s.terms) {
			s.terms[at] = logAdd(s.terms[at], term+logFactor)
		}
	}
}

// overFactorials divides the term for u units by u!.
func (s logSeries) overFactorials() logSeries {
	terms := make([]float64, len(s.terms))
	for i, term := range s.terms {
		terms[i] = term - logFactorial(s.least+i)
	}
	return logSeries{s.least, terms}
}

func (s logSeries) times(other logSeries) logSeries {
	a, b := s.terms, other.terms
	terms := make([]float64, len(a)+len(b)-1)
	products := make([]float64, 0, min(len(a), len(b)))
	for k := range terms {
		products = products[:0]
		for i := max(0, k-len(b)+1); i <= min(k, len(a)-1); i++ {
			products = append(products, a[i]+b[k-i])
		}
		terms[k] = logSum(products)
	}
	return logSeries{s.least + other.least, terms}
}

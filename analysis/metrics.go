package analysis

import (
	"math"
	"math/big"
	"strconv"
)

// Metrics describe an expression with its references expanded.
type Metrics struct {
	// Size is the number of derivations. It bounds the number of distinct texts from above.
	Size *big.Int
	// Width is the most vertices in a cut.
	Width int
	// Shortest and Longest count words, over all arguments whatever their weight.
	Shortest, Longest int
	// Nop counts operators, taking only the largest argument of a choice.
	Nop int
	// Vertices counts the vertices of the WIDL-graph. Shared names can make that more than an int holds, and it is
	// then [math.MaxInt].
	Vertices int
	// Mass is the sum of the derivations' probabilities in the first column, to 12 digits. It is finite.
	Mass float64
}

// Metrics works out the metrics from the expression's structure, and remembers them.
func (e *Expr) Metrics() Metrics {
	if e == nil {
		return Metrics{Size: new(big.Int)}
	}
	return Metrics{
		Size:     new(big.Int).Set(e.size()),
		Width:    e.Width(),
		Shortest: int(e.facts.shortest),
		Longest:  int(e.facts.longest),
		Nop:      int(e.facts.nop),
		Vertices: e.facts.vertices,
		Mass:     withoutNoise(min(math.Exp(e.total(firstColumn)), math.MaxFloat64)),
	}
}

// Width gives the most vertices in a cut at once, where [Expr.Metrics] may take long to count derivations.
func (e *Expr) Width() int { return int(e.known().width) }

// withoutNoise rounds away the error of working in logarithms, so that a mass of 0.95 prints as 0.95.
func withoutNoise(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 11, 64), 64)
	return rounded
}

// A memo holds an expression's costly results. Most expressions are never asked, and have none.
type memo struct {
	size    lazy[*big.Int]
	counts  lazy[countSeries]
	totals  lazy[[]float64]
	series  lazy[[]logSeries]
	mixings lazy[[]mixing]
	merges  lazy[Merges]
}

func (e *Expr) remembered() *memo {
	if e.memo.Load() == nil {
		e.memo.CompareAndSwap(nil, new(memo))
	}
	return e.memo.Load()
}

// mapArgs applies a function to each argument.
func mapArgs[T any](e *Expr, apply func(*Expr) T) []T {
	results := make([]T, len(e.Args))
	for i, arg := range e.Args {
		results[i] = apply(arg)
	}
	return results
}

// productTree multiplies halves, since a running product of growing factors takes quadratic time.
func productTree[T any](factors []T, times func(a, b T) T) T {
	if len(factors) == 1 {
		return factors[0]
	}
	half := len(factors) / 2
	return times(productTree(factors[:half], times), productTree(factors[half:], times))
}

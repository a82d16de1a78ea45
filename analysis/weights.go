package analysis

import "math"

// This file is the arithmetic of rows of weights, column by column.

func (w Weights) with(other Weights, operation func(a, b float64) float64) Weights {
	result := make(Weights, max(len(w), len(other)))
	for column := range result {
		result[column] = operation(w.Column(column), other.Column(column))
	}
	return result
}

func (w Weights) plus(other Weights) Weights {
	return w.with(other, func(a, b float64) float64 { return a + b })
}

// times keeps a product of positive weights positive, since a 0 would remove a derivation.
func (w Weights) times(other Weights) Weights {
	return w.with(other, func(a, b float64) float64 {
		if a == 0 || b == 0 {
			return 0
		}
		return min(max(a*b, 1e-300), 1e300)
	})
}

// over gives 0 for a divisor of 0.
func (w Weights) over(other Weights) Weights {
	return w.with(other, func(a, b float64) float64 {
		if b == 0 {
			return 0
		}
		return a / b
	})
}

// powers turns log10 weights into plain ones.
func (w Weights) powers() Weights {
	return w.with(nil, func(a, _ float64) float64 { return max(math.Pow(10, a), 1e-300) })
}

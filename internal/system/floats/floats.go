// Package floats has what the standard library lacks for slices of numbers.
package floats

// Sum adds from left to right.
func Sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

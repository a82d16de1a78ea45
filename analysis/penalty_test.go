package analysis

import (
	"math"
	"slices"
	"testing"
)

func allOrders(n int) [][]int {
	if n == 0 {
		return [][]int{nil}
	}
	var orders [][]int
	for _, shorter := range allOrders(n - 1) {
		for place := range n {
			orders = append(orders, slices.Insert(slices.Clone(shorter), place, n-1))
		}
	}
	return orders
}

func TestUnlistedPenaltiesMatchEnumeration(t *testing.T) {
	if got := penalty([]int{1, 2, 0}); got != 5 {
		t.Fatalf("the penalty of 2 3 1 is %d, want 5", got)
	}
	for n := 1; n <= 7; n++ {
		orders := allOrders(n)
		// Listing the likeliest first leaves the least, where a plain subtraction would fail.
		slices.SortFunc(orders, func(a, b []int) int { return penalty(a) - penalty(b) })
		for _, count := range []int{0, len(orders) / 10, len(orders) / 2, len(orders) - 1} {
			listed, rest := make([]listedPermutation, count), 0.0
			for i := range listed {
				listed[i].order = orders[i]
			}
			for _, order := range orders[count:] {
				rest += math.Exp(-float64(penalty(order)))
			}
			if got := logUnlistedPenalties(n, listed); !(math.Abs(got-math.Log(rest)) < 1e-9) {
				t.Errorf("%d arguments, %d listed: got %v, want %v", n, count, got, math.Log(rest))
			}
		}
	}
}

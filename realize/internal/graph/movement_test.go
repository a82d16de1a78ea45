package graph

import (
	"math"
	"testing"
)

// The bound is exact: it equals the cheapest way to place each set.
func TestLeastCostAheadIsTheLeast(t *testing.T) {
	const n = 11
	m := &Interleave{Args: make([]int32, n), Order: OrderCosts{perMove: 1}}
	least := make([]int, 1<<n)
	for unplaced := 1; unplaced < 1<<n; unplaced++ {
		placed := func(arg int) bool { return arg < 0 || arg < n && unplaced>>arg&1 == 0 }
		gaps := 0
		for arg := range n {
			if placed(arg) != placed(arg-1) {
				gaps++
			}
		}
		least[unplaced] = math.MaxInt
		for arg := range n {
			if !placed(arg) {
				distance, _ := movement(gaps, placed(arg-1), placed(arg+1), arg == n-1)
				least[unplaced] = min(least[unplaced], distance+least[unplaced&^(1<<arg)])
			}
		}
		if got := m.LeastCostAhead(uint64(unplaced)); got != float64(least[unplaced]) {
			t.Fatalf("%011b: got %g, want %d", unplaced, got, least[unplaced])
		}
	}
}

package learn

import (
	"cmp"
	"maps"
	"slices"
)

type counter[K cmp.Ordered] map[K]float64

// order puts the commonest first, and breaks ties the same way each time.
func (c counter[K]) order(a, b K) int { return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a, b)) }

func (c counter[K]) ranked() []K { return slices.SortedFunc(maps.Keys(c), c.order) }

func (c counter[K]) best() (best K) {
	if len(c) == 0 {
		return best
	}
	return slices.MinFunc(slices.Collect(maps.Keys(c)), c.order)
}

func (c counter[K]) total() (total float64) {
	for _, count := range c {
		total += count
	}
	return total
}

// counterAt makes the counter if it is not there.
func counterAt[K comparable](table map[K]counter[string], at K) counter[string] {
	if table[at] == nil {
		table[at] = counter[string]{}
	}
	return table[at]
}

func sortedKeys[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }

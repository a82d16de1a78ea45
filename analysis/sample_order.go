package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
)

// permutation draws the order of an interleave's arguments. The result must not be modified.
func (s *sampler) permutation(e *Expr) []int {
	n, o := len(e.Args), e.order
	if o == nil {
		return s.Perm(n)
	}
	tables := s.tablesOf(e)
	if i := tables.entries.get(func() lottery { return o.entryOdds(n, s.measure) }).draw(s.Rand); i < len(o.listed) {
		return o.listed[i].order
	}
	return tables.unlisted.get(func() func(*rand.Rand) []int {
		if o.penalized && s.measure != counting {
			return newPenaltyWalk(n, o.listed).draw
		}
		return evenlyUnlisted(n, o.listed)
	})(s.Rand)
}

func (o *order) entryOdds(n int, m measure) lottery {
	weights := slices.Repeat([]float64{logZero}, len(o.listed)+1)
	for i, listed := range o.listed {
		if listed.weights.positive() {
			weights[i] = m.log(listed.weights)
		}
	}
	switch others := &weights[len(o.listed)]; {
	case !o.hasOthers(n):
	case m == counting:
		*others = logPermutationsBut(n, len(o.listed))
	default:
		*others = math.Log(o.other.Column(0))
	}
	return newLottery(weights)
}

// evenlyUnlisted gives a way to draw uniformly from the permutations that are not listed.
func evenlyUnlisted(n int, listed []listedPermutation) func(*rand.Rand) []int {
	const mostRanked = 20
	if n > mostRanked {
		// The listed permutations are under a billionth of so many, so a draw almost never has to be repeated.
		return func(rng *rand.Rand) []int {
			for {
				order := rng.Perm(n)
				if !slices.ContainsFunc(listed, func(p listedPermutation) bool { return slices.Equal(p.order, order) }) {
					return order
				}
			}
		}
	}
	// unlistedBefore counts, for each listed permutation by rank, the unlisted ones of lower rank.
	unlistedBefore := make([]int64, len(listed))
	for i, permutation := range listed {
		unlistedBefore[i] = rankOf(permutation.order)
	}
	slices.Sort(unlistedBefore)
	for i := range unlistedBefore {
		unlistedBefore[i] -= int64(i)
	}
	count := factorial(n).Int64() - int64(len(listed))
	return func(rng *rand.Rand) []int {
		index := rng.Int64N(count)
		skipped, _ := slices.BinarySearch(unlistedBefore, index+1)
		return withRank(n, index+int64(skipped))
	}
}

// rankOf numbers permutations from 0, in dictionary order.
func rankOf(order []int) int64 {
	var rank int64
	for i, argument := range order {
		rank *= int64(len(order) - i)
		for _, later := range order[i+1:] {
			if later < argument {
				rank++
			}
		}
	}
	return rank
}

func withRank(n int, rank int64) []int {
	order := make([]int, n)
	for i := n - 1; i >= 0; i-- {
		base := int64(n - i)
		order[i], rank = int(rank%base), rank/base
		for later := i + 1; later < n; later++ {
			if order[later] >= order[i] {
				order[later]++
			}
		}
	}
	return order
}

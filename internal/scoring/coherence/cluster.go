package coherence

import (
	"cmp"
	"math"
	"slices"
)

// cluster groups sentences by complete link: the two groups whose least alike members are most alike merge,
// until so many are left. It gives the indices of each group's members.
func cluster(sentences []*sentence, v *vocabulary, groups int) [][]int {
	members := make([][]int, len(sentences))
	for i := range members {
		members[i] = []int{i}
	}
	merges := completeLink(likenesses(sentences, v))
	slices.SortStableFunc(merges, func(a, b merge) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, m := range merges[:max(len(sentences)-groups, 0)] {
		members[m.into], members[m.from] = append(members[m.into], members[m.from]...), nil
	}
	return slices.DeleteFunc(members, func(group []int) bool { return group == nil })
}

// likenesses gives the cosine of each pair, over words that count for more the rarer they are.
func likenesses(sentences []*sentence, v *vocabulary) [][]float32 {
	holders, norms := make([][]int, len(v.Words)), make([]float64, len(sentences))
	square := func(w int) float64 { return math.Log10(float64(v.Shares[w])) * math.Log10(float64(v.Shares[w])) }
	table := make([][]float32, len(sentences))
	for i, s := range sentences {
		for _, w := range distinct(s.words) {
			holders[w], norms[i] = append(holders[w], i), norms[i]+square(int(w))
		}
		table[i], norms[i] = make([]float32, len(sentences)), math.Sqrt(norms[i])
	}
	for w, holding := range holders {
		weight := square(w)
		for _, i := range holding {
			for _, j := range holding {
				table[i][j] += float32(weight / (norms[i] * norms[j]))
			}
		}
	}
	return table
}

func distinct(words []word) []word { return slices.Compact(slices.Sorted(slices.Values(words))) }

// A merge joins two groups, each named by one member.
type merge struct {
	into, from int
	likeness   float32
}

// completeLink finds all merges in quadratic time, by following a chain of nearest neighbours until two are
// each other's (Murtagh 1983). It overwrites the table.
func completeLink(table [][]float32) (merges []merge) {
	merged := make([]bool, len(table))
	var chain []int
	for len(merges) < len(table)-1 {
		if len(chain) == 0 {
			chain = append(chain, slices.Index(merged, false))
		}
		last, before := chain[len(chain)-1], -1
		if len(chain) > 1 {
			before = chain[len(chain)-2]
		}
		nearest := before
		for other, likeness := range table[last] {
			if other != last && !merged[other] && (nearest < 0 || likeness > table[last][nearest]) {
				nearest = other
			}
		}
		if nearest != before {
			chain = append(chain, nearest)
			continue
		}
		merges, chain = append(merges, merge{before, last, table[last][before]}), chain[:len(chain)-2]
		merged[last] = true
		for other := range table {
			least := min(table[before][other], table[last][other])
			table[before][other], table[other][before] = least, least
		}
	}
	return merges
}

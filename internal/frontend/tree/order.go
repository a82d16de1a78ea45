package tree

import (
	"cmp"
	"math"
	"slices"
)

// A side is where a phrase stands beside its head. It decides, for one, at which end of the phrase a comma goes.
type side uint8

const (
	atRoot side = iota
	beforeHead
	afterHead
)

// scores define a distribution over the orders of a head's items, which are picked from left to right. An item is likely to be next if
// it tends to precede all that are left, and to follow the last one at once.
type scores struct {
	items []*node
	// precedes[i][j] is the log odds that item i comes somewhere before item j.
	precedes [][]float64
	// follows[h][i][j] is for item j right after item i, where the last i is the start. h is 1 once the head has been placed.
	follows [2][][]float64

	logPrecedes [][]float64
}

func newScores(items []*node) *scores {
	n := len(items)
	return &scores{items: items, precedes: table(n, n), follows: [2][][]float64{table(n+1, n), table(n+1, n)}}
}

func table(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// A partial is the start of an order, as indices of items.
type partial struct {
	order, left []int
	log         float64
}

// start must be called once the scores are set.
func (s *scores) start() partial {
	s.logPrecedes = table(len(s.items), len(s.items))
	left := make([]int, len(s.items))
	for i := range left {
		left[i] = i
		for j, odds := range s.precedes[i] {
			if j != i {
				s.logPrecedes[i][j] = min(odds, 0) - math.Log1p(math.Exp(-math.Abs(odds)))
			}
		}
	}
	return partial{left: left}
}

func (p partial) take(at int, log float64) partial {
	return partial{append(slices.Clip(p.order), p.left[at]), slices.Concat(p.left[:at], p.left[at+1:]), p.log + log}
}

// row gives the scores of following the end of a partial order.
func (s *scores) row(p partial) []float64 {
	last, headPlaced := len(s.items), 0
	if len(p.order) > 0 {
		last = p.order[len(p.order)-1]
	}
	if p.left[0] != 0 {
		headPlaced = 1
	}
	return s.follows[headPlaced][last]
}

// next gives the log probability that each item that is left comes next. Of items that are alike, only the first can.
func (s *scores) next(p partial) []float64 {
	logs, row := make([]float64, len(p.left)), s.row(p)
	for at, i := range p.left {
		logs[at] = row[i]
		for _, j := range p.left {
			logs[at] += s.logPrecedes[i][j]
		}
		if at > 0 && s.items[i].digest == s.items[p.left[at-1]].digest {
			logs[at] = math.Inf(-1)
		}
	}
	most, sum := slices.Max(logs), 0.0
	for _, log := range logs {
		sum += math.Exp(log - most)
	}
	for at := range logs {
		logs[at] -= most + math.Log(sum)
	}
	return logs
}

// likeliest gives a few whole orders, the best first, by a beam search.
func (s *scores) likeliest() []partial {
	const width, leastLogRatio = 12, -5.0
	beam := []partial{s.start()}
	for range s.items {
		var longer []partial
		for _, p := range beam {
			for at, log := range s.next(p) {
				if log > 2*leastLogRatio {
					longer = append(longer, p.take(at, log))
				}
			}
		}
		slices.SortStableFunc(longer, func(a, b partial) int { return cmp.Compare(b.log, a.log) })
		beam = longer[:min(len(longer), width)]
	}
	least := beam[0].log + leastLogRatio
	return slices.DeleteFunc(beam, func(p partial) bool { return p.log < least })
}

// arranged gives the items in an order, and the side of each.
func (s *scores) arranged(order []int) (items []*node, sides []side) {
	at := beforeHead
	for _, i := range order {
		if items, sides = append(items, s.items[i]), append(sides, at); i == 0 {
			at = afterHead
		}
	}
	return items, sides
}

func bestOrder(m Model, head *node, at side) (items []*node, sides []side) {
	s := m.scores(head.items(), at)
	return s.arranged(s.likeliest()[0].order)
}

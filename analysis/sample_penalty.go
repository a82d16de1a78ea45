package analysis

import (
	"math/rand/v2"
	"slices"
)

// This file draws permutations in proportion to exp(-D), for exp_mov_pen.
//
// It fills the positions from left to right. The arguments not yet placed form holes: runs of neighbours.
// A step takes an argument from a hole, and says only whether any remain before it and after it. Which
// argument that was is known at the end. Each permutation is one list of steps, and a step's share of D
// depends only on the number of holes, so the sums over what can follow fit a small table.

// mostHoles leaves out permutations that weigh about exp(-2·mostHoles²), far below what a draw resolves.
const mostHoles = 10

type holes struct {
	count int
	// closed says that the last argument is placed, so that the last hole has a neighbour after it.
	closed bool
}

type holeStep struct {
	hole          int
	before, after bool
}

func (h holes) index() int {
	if h.closed {
		return 2*h.count + 1
	}
	return 2 * h.count
}

// take gives the holes after a step, and its share of D: one for each border between a placed argument
// and a hole that stays open across this position, and two for coming ahead of the previous argument.
func (h holes) take(step holeStep) (next holes, penalty float64) {
	next = holes{h.count - 1, h.closed || !step.after && step.hole == h.count-1}
	borders := h.index() - 1
	if step.before {
		next.count, borders = next.count+1, borders+2
	} else {
		borders--
	}
	if step.after {
		next.count++
	} else if next.closed == h.closed {
		borders--
	}
	return next, float64(borders)
}

// nthStep numbers the four steps of each hole.
func nthStep(n int) holeStep { return holeStep{n / 4, n&2 != 0, n&1 != 0} }

type penaltyWalk struct {
	// sums holds the logarithm of the sum over all ways to finish, by the positions left and the holes.
	sums   [][2 * (mostHoles + 1)]float64
	listed *listedSteps
}

// listedSteps is a trie of the listed permutations. They may hold nearly all the weight, so the walk excludes them
// as it goes; rejection sampling might never finish.
type listedSteps struct {
	next map[holeStep]*listedSteps
	// unlisted is the logarithm of the sum over the ways to finish that are not listed.
	unlisted float64
}

func newPenaltyWalk(n int, listed []listedPermutation) *penaltyWalk {
	w := &penaltyWalk{sums: make([][2 * (mostHoles + 1)]float64, n+1), listed: new(listedSteps)}
	var weights []float64
	for left := range w.sums {
		for i := range w.sums[left] {
			switch h := (holes{i / 2, i%2 == 1}); {
			case h.count == 0 && left == 0:
			case h.count == 0 || h.count > left:
				w.sums[left][i] = logZero
			default:
				weights = w.stepWeights(weights[:0], left, h, nil)
				w.sums[left][i] = logSum(weights)
			}
		}
	}
	for _, permutation := range listed {
		w.listed.insert(permutation.order)
	}
	w.settle(w.listed, n, holes{count: 1})
	return w
}

// stepWeights appends the weight of each step with all that can follow it. at is nil off the trie.
func (w *penaltyWalk) stepWeights(weights []float64, left int, h holes, at *listedSteps) []float64 {
	for i := range 4 * h.count {
		step, rest := nthStep(i), logZero
		next, penalty := h.take(step)
		if child := at.after(step); child != nil {
			rest = child.unlisted
		} else if next.count <= mostHoles {
			rest = w.sums[left-1][next.index()]
		}
		weights = append(weights, rest-penalty)
	}
	return weights
}

func (l *listedSteps) after(step holeStep) *listedSteps {
	if l == nil {
		return nil
	}
	return l.next[step]
}

func (l *listedSteps) insert(order []int) {
	// Each hole is its first and its last argument.
	spans := [][2]int{{0, len(order) - 1}}
	for _, argument := range order {
		i := slices.IndexFunc(spans, func(span [2]int) bool { return argument <= span[1] })
		step := holeStep{i, spans[i][0] < argument, argument < spans[i][1]}
		if spans = splitHole(spans, step, [2]int{spans[i][0], argument - 1}, [2]int{argument + 1, spans[i][1]}); len(spans) > mostHoles {
			return
		}
		if l.next == nil {
			l.next = map[holeStep]*listedSteps{}
		}
		if l.next[step] == nil {
			l.next[step] = new(listedSteps)
		}
		l = l.next[step]
	}
}

// splitHole replaces a step's hole by the parts that the step leaves.
func splitHole[T any](all []T, step holeStep, before, after T) []T {
	parts := []T{before, after}
	if !step.after {
		parts = parts[:1]
	}
	if !step.before {
		parts = parts[1:]
	}
	return slices.Replace(all, step.hole, step.hole+1, parts...)
}

func (w *penaltyWalk) settle(at *listedSteps, left int, h holes) {
	for step, child := range at.next {
		next, _ := h.take(step)
		w.settle(child, left-1, next)
	}
	if at.unlisted = logZero; left > 0 {
		at.unlisted = logSum(w.stepWeights(nil, left, h, at))
	}
}

func (w *penaltyWalk) draw(rng *rand.Rand) []int {
	n := len(w.sums) - 1
	// following links the positions, from 1, in the order of their arguments. A hole is named by the
	// position that it follows.
	following, anchors := make([]int, n+1), []int{0}
	h, at := holes{count: 1}, w.listed
	var weights []float64
	for position := 1; position <= n; position++ {
		weights = w.stepWeights(weights[:0], n+1-position, h, at)
		step := nthStep(newLottery(weights).draw(rng))
		anchor := anchors[step.hole]
		following[position], following[anchor] = following[anchor], position
		anchors, at = splitHole(anchors, step, anchor, position), at.after(step)
		h, _ = h.take(step)
	}
	order, position := make([]int, n), 0
	for argument := range n {
		position = following[position]
		order[position-1] = argument
	}
	return order
}

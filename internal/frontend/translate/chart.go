package translate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
)

// A span translates the words from one position to another: by one tile, or by two in either order.
type span struct {
	from, to      int
	first, second *tile
	// estimate guesses the score of its best translation.
	estimate float64
}

// A chart is a list of spans, sorted by their starts and then their ends. A tiling is a chain of them.
type chart []span

// optionsTried is how many translations of each tile are tried in both orders, to guess what a swap is worth.
const optionsTried = 3

func (t *Translator) chart(words []string) chart {
	var c chart
	startingAt := make([]chart, len(words)+1)
	for from := range words {
		for to := from + 1; to <= min(len(words), from+max(1, t.table.longest)); to++ {
			if found := t.tileFor(words[from:to]); found != nil {
				startingAt[from] = append(startingAt[from], span{from, to, found, nil, found.options[0].estimate})
			}
		}
		c = append(c, startingAt[from]...)
	}
	var swaps chart
	for _, a := range c {
		for _, b := range startingAt[a.to] {
			// Copies in a row, such as a name or a number with its unit, are already in the right order.
			if b.to-a.from <= t.beams.Swap && (!a.first.copied || !b.first.copied) {
				swaps = append(swaps, span{a.from, b.to, a.first, b.first, a.estimate + b.estimate})
			}
		}
	}
	t.estimateSwaps(swaps)
	c = append(c, swaps...)
	slices.SortStableFunc(c, func(a, b span) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	return c
}

// estimateSwaps adds to each estimate what the pair gains or loses by changing places.
func (t *Translator) estimateSwaps(swaps chart) {
	var texts []string
	for _, s := range swaps {
		s.eachPair(func(a, b option) {
			texts = append(texts, strings.TrimSpace(a.target+" "+b.target), strings.TrimSpace(b.target+" "+a.target))
		})
	}
	fluency := t.fluency(texts)
	for i, s := range swaps {
		straight, swapped := math.Inf(-1), math.Inf(-1)
		s.eachPair(func(a, b option) {
			straight, swapped = max(straight, a.own+b.own+fluency[0]), max(swapped, a.own+b.own+fluency[1])
			fluency = fluency[2:]
		})
		penalty := t.scoring.Columns[t.table.Columns] * math.Log10(s.swapWeight())
		// A swap never outranks its own tiles in order, so that it cannot crowd out the tilings without it.
		swaps[i].estimate += min(swapped+penalty-straight, -1e-6)
	}
}

func (s span) eachPair(visit func(a, b option)) {
	for _, a := range s.first.options[:min(optionsTried, len(s.first.options))] {
		for _, b := range s.second.options[:min(optionsTried, len(s.second.options))] {
			visit(a, b)
		}
	}
}

func (s span) expression() *compose.Node {
	if s.second == nil {
		return s.first.node
	}
	kept := slices.Repeat([]float64{1}, s.first.columns)
	return compose.Swap(s.first.node, s.second.node, kept, slices.Concat(kept[1:], []float64{s.swapWeight()}))
}

// swapWeight is what changing places costs, in the column for order. It falls with the number of words that
// move, since a model that sees a few words at a time is the less fit to judge the further they go.
func (s span) swapWeight() float64 { return math.Exp(float64(s.from - s.to)) }

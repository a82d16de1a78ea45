package search

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
)

// A pairGuide estimates how much less than their typical costs the arguments that a hypothesis has left will cost, once each stands
// after another that suits it. Without that, a beam fills with hypotheses that have used up the good pairs, and left the odd words.
//
// Each argument, and what follows the interleave, must come after exactly one other or after the last token. The mean gain over all
// such assignments is a matrix's permanent, which a few rounds of Sinkhorn's scaling approximate.
type pairGuide struct {
	*tokenBeam
	// ends has the first and last tokens of the cheapest way from each point to the end of its thread, or anyToken.
	ends  [][2]int32
	ratio map[[2]int32]float64

	befores, afters       []int32
	matrix, rows, columns []float64
}

const (
	// These keep the estimate far quicker than the model's reading of a token.
	mostPaired, scalingRounds = 48, 4
	// A temperature under 1 moves the mean toward the best assignment. Only a share of the gain counts, since few cases lie behind it.
	temperature, gainShare = 0.5, 0.7
)

func newPairGuide(b *tokenBeam) *pairGuide {
	g, typical := b.guide.Graph, b.guide.typical
	p := &pairGuide{tokenBeam: b, ends: make([][2]int32, len(g.Points)), ratio: map[[2]int32]float64{}}
	least := make([]float64, len(g.Points))
	for id := range p.ends {
		p.ends[id], least[id] = [2]int32{anyToken, anyToken}, math.Inf(1)
	}
	if !b.options.Fragment {
		p.ends[g.Final()][0] = scoring.EndToken
	}
	for _, t := range g.Threads {
		for _, id := range slices.Backward(t.Edges) {
			e := &g.Edges[id]
			cost := e.Cost + b.typicalCost(e) + typical[e.To]
			if cost >= least[e.From] {
				continue
			}
			ends := p.ends[e.To]
			if tokens := b.runTokens[e.Run]; len(tokens) > 0 {
				if ends[0] = tokens[0]; ends[1] == anyToken {
					ends[1] = tokens[len(tokens)-1]
				}
			}
			p.ends[e.From], least[e.From] = ends, cost
		}
	}
	return p
}

func (p *pairGuide) ratioOf(before, after int32) float64 {
	ratio, found := p.ratio[[2]int32{before, after}]
	if !found {
		ratio = math.Pow(10, p.tree.gain(before, after)/temperature)
		p.ratio[[2]int32{before, after}] = ratio
	}
	return ratio
}

// gain is in weighted log10, and 0 outside an interleave.
func (p *pairGuide) gain(h *tokenHypothesis) float64 {
	g := p.guide.Graph
	// The first point is that of the outermost thread. It takes the place of the last token, so that each argument's row has the
	// number of its column.
	p.befores, p.afters = p.befores[:0], p.afters[:0]
	g.EachPending(h.walker.Cut(), &g.Threads[h.walker.Thread()], func(point int32, times uint32) {
		ends := p.ends[point]
		if len(p.afters) == 0 {
			ends[1] = h.prefix.token
		}
		for ; times > 0 && len(p.afters) < mostPaired && (ends[1] != anyToken || len(p.afters) == 0); times-- {
			p.afters, p.befores = append(p.afters, ends[0]), append(p.befores, ends[1])
		}
	})
	n := len(p.afters)
	if n == 1 {
		return p.tree.weight * gainShare * p.tree.gain(p.befores[0], p.afters[0])
	}
	p.matrix, p.rows, p.columns = p.matrix[:0], p.rows[:0], p.columns[:0]
	for i, before := range p.befores {
		for j, after := range p.afters {
			if p.matrix = append(p.matrix, 0); i != j {
				p.matrix[i*n+j] = p.ratioOf(before, after)
			}
		}
		p.rows, p.columns = append(p.rows, 1), append(p.columns, 1)
	}
	for range scalingRounds {
		scale(p.columns, p.rows, p.matrix, 1, n)
		scale(p.rows, p.columns, p.matrix, n, 1)
	}
	sum := 0.0
	for i := range n {
		sum -= math.Log10(p.rows[i] * p.columns[i] * float64(n-1))
	}
	return p.tree.weight * gainShare * temperature * sum
}

// scale sets the factors that make each row, or each column, of a matrix add up to 1.
func scale(factors, others, matrix []float64, step, otherStep int) {
	for i := range factors {
		sum := 0.0
		for j, other := range others {
			sum += other * matrix[i*step+j*otherStep]
		}
		factors[i] = 1 / sum
	}
}

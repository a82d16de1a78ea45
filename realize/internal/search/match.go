package search

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// ErrLimit says that the budget ran out before a text was matched.
var ErrLimit = errors.New("the time or memory limit was reached before the text could be matched")

// A Matcher finds the derivations of a given text. It is a guide that follows only the edges that spell the text,
// so a hypothesis's context is the number of words matched.
type Matcher struct {
	*graph.Graph
	target []string
	rest   graph.Potentials

	// If the text has no derivation, Furthest counts its words that can begin a realization. Expected holds the words
	// that could come next, and CouldEnd says whether the realization could stop there.
	Furthest int32
	Expected map[string]bool
	CouldEnd bool
}

// NewMatcher prepares to match the words of a text against a graph.
func NewMatcher(g *graph.Graph, text []string) *Matcher {
	rest := g.CostsToEnd(func(id int32) float64 { return g.Edges[id].Cost }, nil)
	return &Matcher{Graph: g, target: text, rest: rest, Expected: map[string]bool{}}
}

// BestPath gives nil if the text has no derivation. Most texts need no beam at all; it is there for
// those with very many derivations.
func (m *Matcher) BestPath(ctx context.Context, b *budget.Budget) (edges []int32, err error) {
	if m.HasParts() {
		return m.parse(ctx, b)
	}
	s, upperBound := sweeper{Graph: m.Graph, Budget: b}, math.Inf(1)
	for size := 256; ; size *= 8 {
		outcome := s.run(m, beamOf(size), upperBound)
		if !outcome.finished {
			return nil, cmp.Or(ctx.Err(), ErrLimit)
		}
		paths, _ := outcome.lattice.bestDistinct(m.Graph, 1, b)
		if len(paths) > 0 {
			edges, upperBound = paths[0].Edges, paths[0].Cost-graph.Tolerance(paths[0].Cost)
		}
		if outcome.leastDiscarded >= upperBound {
			return edges, ctx.Err()
		}
	}
}

// Realization scores a path that BestPath gave.
func (m *Matcher) Realization(ctx context.Context, edges []int32, s Scoring) (Realization, error) {
	found := []Realization{newFeatureReader(m.Graph, &s).realization(edges)}
	_, err := s.addSentenceScores(ctx, found)
	return found[0], err
}

// Start is part of the guide interface.
func (m *Matcher) Start() bound.Hypothesis {
	least := m.rest[m.Threads[0].Start]
	return bound.Hypothesis{Bound: least, Estimate: least}
}

// Expand is part of the guide interface.
func (m *Matcher) Expand(from *bound.Hypothesis, c graph.Cut, upperBound float64, into []bound.Successor) []bound.Successor {
	m.EachMove(c, 0, func(id int32, charge float64) bool {
		e := &m.Edges[id]
		matched, ok := m.match(from.Context, e)
		if ok {
			cost := e.Cost + charge
			if least := from.Bound + cost + m.rest.Delta(m.Graph, e) + m.rest.DroppedDelta(m.Graph, c, e); least < upperBound {
				into = append(into, bound.Successor{Hypothesis: bound.Hypothesis{Cost: from.Cost + cost, Bound: least, Estimate: least, Context: matched}, Edge: id})
			}
		}
		return true
	})
	return into
}

// match reads an edge against the text, and records what was expected at the furthest failure.
func (m *Matcher) match(matched int32, e *graph.Edge) (int32, bool) {
	if e.Kind == graph.FinishEdge && int(matched) < len(m.target) {
		m.noteFailure(matched)
		m.CouldEnd = m.CouldEnd || matched == m.Furthest
		return 0, false
	}
	for _, word := range m.RunWords[e.Run] {
		if int(matched) == len(m.target) || m.target[matched] != m.Words[word] {
			m.noteFailure(matched)
			if matched == m.Furthest {
				m.Expected[m.Words[word]] = true
			}
			return 0, false
		}
		matched++
	}
	return matched, true
}

func (m *Matcher) noteFailure(matched int32) {
	if matched > m.Furthest {
		m.Furthest, m.CouldEnd = matched, false
		clear(m.Expected)
	}
}

// SumDerivations gives the log10 probability, in the first column, of a text that has a derivation. It gives NaN
// if the budget runs out.
func SumDerivations(b *budget.Budget, plan *graph.Plan, words []string) float64 {
	firstColumn := graph.Weights{Columns: make([]float64, plan.Expr.Columns())}
	firstColumn.Columns[0] = 1
	g := graph.Compile(plan, firstColumn, graph.ForSumming)
	if g.HasParts() {
		chart := NewMatcher(g, words).chart(b)
		if final, found := chart.Parse(0, math.Inf(1)); found {
			return -chart.Cost(final)
		}
		return math.NaN()
	}
	s := sweeper{Graph: g, Budget: b}
	outcome := s.run(NewMatcher(g, words), noBeam, math.Inf(1))
	if !outcome.finished {
		return math.NaN()
	}
	return -outcome.lattice.linksInto(outcome.lattice.final)[0].cost
}

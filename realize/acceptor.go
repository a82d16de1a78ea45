package realize

import (
	"context"
	"fmt"
	"math"

	"github.com/widl-lang/widl/analysis"
)

// An Acceptor is an unfolded WIDL-graph (thesis 2.3): an acyclic automaton with one path for each
// derivation, from state 0 to the state Final. It has no arcs if there is no derivation.
type Acceptor struct {
	// Arcs come with the first leaving state 0.
	Arcs  []Arc
	Final int
}

// An Arc reads one word, or none if Word is empty. The scores along a path add up to its derivation's.
type Arc struct {
	From, To int
	Word     string
	Score    float64
}

// Unfold gives the whole acceptor of an expression, or an error if that has more than maxArcs arcs or
// does not fit the memory limit. Of the options it uses Columns, Words, Phrases and Memory.
func Unfold(ctx context.Context, expr *analysis.Expr, maxArcs int, options Options) (Acceptor, error) {
	if _, err := options.begin(ctx, expr); err != nil || expr.Empty() {
		return Acceptor{}, err
	}
	g := compile(expr, &options.Scoring, forListing)
	u := unfolder{graph: g, cuts: stateTable{cutSize: g.cutSize}, maxArcs: maxArcs, memory: options.Memory}
	from, to := make(cut, g.cutSize), make(cut, g.cutSize)
	u.stateOf(from)
	var err error
	for id := 0; id < u.cuts.len() && err == nil; id++ {
		copy(from, u.cuts.cut(int32(id)))
		g.eachMove(from, 0, func(edge int32, charge float64) bool {
			copy(to, from)
			g.advance(to, &g.edges[edge])
			u.addArcs(u.states[id], u.stateOf(to), &g.edges[edge], charge)
			err = u.check(ctx)
			return err == nil
		})
	}
	if err != nil {
		return Acceptor{}, err
	}
	return u.Acceptor, nil
}

type unfolder struct {
	Acceptor
	graph *graph
	cuts  stateTable
	// states has an element for each cut. The other states lie between the words of an edge.
	states     []int
	stateCount int

	maxArcs int
	memory  int64
}

func (u *unfolder) newState() int {
	u.stateCount++
	return u.stateCount - 1
}

func (u *unfolder) stateOf(c cut) int {
	id, isNew := u.cuts.intern(c, 0)
	if isNew {
		u.states = append(u.states, u.newState())
	}
	return u.states[id]
}

func (u *unfolder) addArcs(from, to int, e *edge, charge float64) {
	if e.to == u.graph.final() {
		u.Final = to
	}
	arc := Arc{From: from, Score: -e.cost - charge}
	for i, word := range u.graph.runWords[e.run] {
		if i > 0 {
			arc.To = u.newState()
			u.Arcs, arc = append(u.Arcs, arc), Arc{From: arc.To}
		}
		arc.Word = u.graph.words[word]
	}
	arc.To = to
	u.Arcs = append(u.Arcs, arc)
}

func (u *unfolder) check(ctx context.Context) error {
	// Slices that grow and the slack of the collector take the rest of the limit.
	const arcBytes, share = 40, 6
	bytes := int64(u.cuts.bytes()) + arcBytes*int64(cap(u.Arcs)) + 8*int64(cap(u.states))
	switch {
	case len(u.Arcs) > min(u.maxArcs, math.MaxInt32-1):
		return fmt.Errorf("the acceptor has more than the limit of %d arcs", u.maxArcs)
	case bytes > u.memory/share:
		return fmt.Errorf("the acceptor needs more than the limit of %d MB of memory", u.memory>>20)
	}
	return ctx.Err()
}

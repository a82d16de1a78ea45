package realize

import (
	"context"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize/internal/graph"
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
	_, err := options.check(expr, false)
	if err != nil || expr.Empty() {
		return Acceptor{}, err
	}
	arcs, final, err := graph.Acceptor[Arc](ctx, expr, options.weights(), maxArcs, options.Memory)
	return Acceptor{arcs, final}, err
}

package realize

import (
	"context"
	"errors"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

// Trace says where each atom of a text's best derivation comes from, in the order of the text. An
// origin is the indices that lead from expr, through [analysis.Expr.Args], to the atom. Of the options
// it uses Scoring, Timeout and Memory.
func Trace(ctx context.Context, expr *analysis.Expr, text string, options Options) (origins [][]int, err error) {
	b, err := options.begin(ctx, expr)
	if err != nil {
		return nil, err
	}
	if expr.Empty() {
		return nil, errNotDerived
	}
	g := compile(expr, &options.Scoring, forTracing)
	edges, err := newTextGuide(g, wordsOf(text)).bestPath(ctx, b)
	if err != nil {
		return nil, err
	}
	if edges == nil {
		return nil, errNotDerived
	}
	for _, id := range edges {
		for _, origin := range g.origins.ofEdge[id] {
			origins = append(origins, g.origins.indices(origin))
		}
	}
	return origins, nil
}

var errNotDerived = errors.New("the expression cannot produce this text")

// An originTable numbers the subexpressions, with each use of a name apart; 0 is the whole. A nil
// table records nothing.
type originTable struct {
	parents []struct{ origin, index int32 }
	ofEdge  map[int32][]int32
}

func newOriginTable() *originTable { return &originTable{ofEdge: map[int32][]int32{}} }

func (t *originTable) argument(origin int32, index int) int32 {
	if t == nil {
		return 0
	}
	t.parents = append(t.parents, struct{ origin, index int32 }{origin, int32(index)})
	return int32(len(t.parents))
}

func (t *originTable) record(edge int32, terms []term) {
	for i := 0; t != nil && i < len(terms); i++ {
		if terms[i].expr.Kind == analysis.Atom {
			t.ofEdge[edge] = append(t.ofEdge[edge], terms[i].origin)
		}
	}
}

func (t *originTable) indices(origin int32) []int {
	indices := []int{}
	for ; origin != 0; origin = t.parents[origin-1].origin {
		indices = append(indices, int(t.parents[origin-1].index))
	}
	slices.Reverse(indices)
	return indices
}

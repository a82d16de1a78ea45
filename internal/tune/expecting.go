package tune

import (
	"context"
	"errors"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
)

// Expecting gives the problem of making a text the best of an expression. The text is in the list however
// low it ranks, so that the tuner knows from the start what would lift it. It wins a tie, as it does in a test.
func Expecting(name string, expr *analysis.Expr, text string) Problem {
	search := func(ctx context.Context, options realize.Options) (realize.Result, error) {
		found, err := realize.Search(ctx, expr, options)
		if err != nil {
			return found, err
		}
		own, err := realize.Score(ctx, expr, text, options)
		if errors.Is(err, realize.ErrLimit) {
			return found, nil
		}
		if err == nil && own.Accepted {
			place := 0
			for place < len(found.Realizations) && found.Realizations[place].Score > own.Score && !alike(found.Realizations[place].Score, own.Score) {
				place++
			}
			found.Realizations = slices.Insert(found.Realizations, place, own.Realization)
		}
		return found, err
	}
	return Problem{Name: name, Reference: text, Search: search}
}

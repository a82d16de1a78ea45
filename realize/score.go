package realize

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/search"
)

// ErrLimit says that a question could not be settled within the time and memory allowed.
var ErrLimit = search.ErrLimit

// A Verdict says whether an expression can produce a text, and how well.
type Verdict struct {
	Accepted bool
	// Realization is the text's best derivation, if it has one.
	Realization
	// Log10Probability is that of the text, summed over its derivations in the first column. It is −Inf
	// for a rejected text, and NaN if there are too many ways to derive it to add up within the limits.
	Log10Probability float64

	// Matched counts the words of a rejected text that can begin a realization. Expected lists the words
	// that could come next, in order, and CouldEnd says whether the realization could stop there.
	Matched  int
	Expected []string
	CouldEnd bool
	// TooLong says that only [Options.MaxWords] rejects the text. Matched is then that limit.
	TooLong bool
}

// Score matches a text against an expression, with no enumeration. Of the options it uses Scoring,
// MaxWords, Timeout and Memory.
func Score(ctx context.Context, expr *analysis.Expr, text string, options Options) (Verdict, error) {
	plan, err := options.check(expr, true)
	if err != nil {
		return Verdict{}, err
	}
	return budget.Run(ctx, options.limits(), int64(plan.Bytes), func(b *budget.Budget) (Verdict, error) {
		return match(ctx, b, plan, text, options)
	})
}

func match(ctx context.Context, b *budget.Budget, plan *graph.Plan, text string, options Options) (Verdict, error) {
	words := wordsOf(text)
	verdict := Verdict{Realization: Realization{Text: strings.Join(words, " ")}, Log10Probability: math.Inf(-1)}
	if plan.Expr.Empty() {
		return verdict, ctx.Err()
	}
	matcher := search.NewMatcher(graph.Compile(plan, options.weights(), graph.ForSearch), words)
	best, err := matcher.BestPath(ctx, b)
	if err != nil {
		return Verdict{}, err
	}
	if best == nil {
		verdict.Matched, verdict.CouldEnd = int(matcher.Furthest), matcher.CouldEnd
		verdict.Expected = slices.Sorted(maps.Keys(matcher.Expected))
		return verdict, nil
	}
	if options.MaxWords > 0 && len(words) > options.MaxWords {
		verdict.Matched, verdict.TooLong = options.MaxWords, true
		return verdict, nil
	}
	found, err := matcher.Realization(ctx, best, options.forSearch())
	if err != nil {
		return Verdict{}, err
	}
	verdict.Accepted, verdict.Realization = true, realizationOf(found)
	verdict.Log10Probability = search.SumDerivations(b, plan, words)
	return verdict, ctx.Err()
}

func wordsOf(text string) []string { return strings.Fields(parser.Normalize(text)) }

// Trace says where each atom of a text's best derivation comes from, in the order of the text. An
// origin is the indices that lead from expr, through [analysis.Expr.Args], to the atom. Of the options
// it uses Scoring, Timeout and Memory.
func Trace(ctx context.Context, expr *analysis.Expr, text string, options Options) (origins [][]int, err error) {
	plan, err := options.check(expr, true)
	if err != nil {
		return nil, err
	}
	if expr.Empty() {
		return nil, errNotDerived
	}
	b := budget.New(ctx, options.limits(), int64(plan.Bytes))
	g := graph.Compile(plan, options.weights(), graph.ForTracing)
	edges, err := search.NewMatcher(g, wordsOf(text)).BestPath(ctx, b)
	if err != nil {
		return nil, err
	}
	if edges == nil {
		return nil, errNotDerived
	}
	// Each origin is as long as its atom is deep, so those of a long chain of names take quadratic room.
	const bytesPerIndex = 64
	origins, fits := g.Origins(edges, int(options.Memory/bytesPerIndex))
	if !fits {
		return nil, ErrLimit
	}
	return origins, nil
}

var errNotDerived = errors.New("the expression cannot produce this text")

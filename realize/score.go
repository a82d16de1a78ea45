package realize

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// ErrLimit says that a question could not be settled within the time and memory allowed.
var ErrLimit = errors.New("the time or memory limit was reached before the text could be matched")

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
	return withBudget(ctx, expr, &options, func(b *budget) (Verdict, error) { return match(ctx, b, expr, text, options) })
}

func match(ctx context.Context, b *budget, expr *analysis.Expr, text string, options Options) (Verdict, error) {
	words := wordsOf(text)
	verdict := Verdict{Realization: Realization{Text: strings.Join(words, " ")}, Log10Probability: math.Inf(-1)}
	if expr.Empty() {
		return verdict, ctx.Err()
	}
	matcher := newTextGuide(compile(expr, &options.Scoring, forSearch), words)
	best, err := matcher.bestPath(ctx, b)
	if err != nil {
		return Verdict{}, err
	}
	if best == nil {
		verdict.Matched, verdict.CouldEnd = int(matcher.furthest), matcher.couldEnd
		verdict.Expected = slices.Sorted(maps.Keys(matcher.expected))
		return verdict, nil
	}
	if options.MaxWords > 0 && len(words) > options.MaxWords {
		verdict.Matched, verdict.TooLong = options.MaxWords, true
		return verdict, nil
	}
	verdict.Accepted = true
	verdict.Realization = newPathReader(matcher.graph, &options.Scoring).realization(best)
	verdict.Log10Probability = sumDerivations(expr, words, b)
	return verdict, ctx.Err()
}

func wordsOf(text string) []string { return strings.Fields(parser.Normalize(text)) }

func sumDerivations(expr *analysis.Expr, words []string, b *budget) float64 {
	firstColumn := Scoring{Columns: make([]float64, expr.Columns())}
	firstColumn.Columns[0] = 1
	g := compile(expr, &firstColumn, forSumming)
	s := sweeper{graph: g, budget: b}
	outcome := s.run(newTextGuide(g, words), noBeam, math.Inf(1))
	if !outcome.finished {
		return math.NaN()
	}
	return -outcome.lattice.linksInto(outcome.lattice.final)[0].cost
}

// A textGuide follows only the edges that spell a given text. A context is the number of words matched.
type textGuide struct {
	*graph
	text []string
	rest priceList

	furthest int32
	expected map[string]bool
	couldEnd bool
}

func newTextGuide(g *graph, text []string) *textGuide {
	rest := g.restPrices(func(id int32) float64 { return g.edges[id].cost }, nil)
	return &textGuide{graph: g, text: text, rest: rest, expected: map[string]bool{}}
}

// bestPath gives nil if the text has no derivation. Most texts need no beam at all; it is there for
// those with very many derivations.
func (t *textGuide) bestPath(ctx context.Context, b *budget) (edges []int32, err error) {
	s, ceiling := sweeper{graph: t.graph, budget: b}, math.Inf(1)
	for size := 256; ; size *= 8 {
		outcome := s.run(t, beamOf(size), ceiling)
		if !outcome.finished {
			return nil, cmp.Or(ctx.Err(), ErrLimit)
		}
		if paths, _ := outcome.lattice.bestDistinct(t.graph, 1, b); len(paths) > 0 {
			edges, ceiling = paths[0].edges, paths[0].cost-tolerance(paths[0].cost)
		}
		if outcome.leastDiscarded >= ceiling {
			return edges, ctx.Err()
		}
	}
}

func (t *textGuide) start() hypothesis {
	bound := t.rest[t.threads[0].start]
	return hypothesis{bound: bound, promise: bound}
}

func (t *textGuide) expand(from *hypothesis, c cut, ceiling float64, into []successor) []successor {
	t.eachMove(c, 0, func(id int32, charge float64) bool {
		e := &t.edges[id]
		if matched, ok := t.match(from.context, e); ok {
			cost := e.cost + charge
			if bound := from.bound + cost + t.rest.shift(t.graph, e) + t.rest.forgiven(t.graph, c, e); bound < ceiling {
				into = append(into, successor{hypothesis{cost: from.cost + cost, bound: bound, promise: bound, context: matched}, id})
			}
		}
		return true
	})
	return into
}

// match reads an edge against the text, and notes what was wanted at the furthest failure.
func (t *textGuide) match(matched int32, e *edge) (int32, bool) {
	if e.kind == finishEdge && int(matched) < len(t.text) {
		if t.failsFurthest(matched) {
			t.couldEnd = true
		}
		return 0, false
	}
	for _, word := range t.runWords[e.run] {
		if int(matched) == len(t.text) || t.text[matched] != t.words[word] {
			if t.failsFurthest(matched) {
				t.expected[t.words[word]] = true
			}
			return 0, false
		}
		matched++
	}
	return matched, true
}

func (t *textGuide) failsFurthest(matched int32) bool {
	if matched > t.furthest {
		t.furthest, t.couldEnd = matched, false
		clear(t.expected)
	}
	return matched == t.furthest
}

package search_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/search"
)

// expandedResult is the oracle for forests that have too many derivations to list.
func expandedResult(t *testing.T, expr *analysis.Expr, options realize.Options) (want []rankedText) {
	options.Algorithm = realize.BreadthFirst
	for _, r := range mustSearch(t, expr, options).Realizations {
		want = append(want, rankedText{r.Text, r.Score})
	}
	return want
}

// randomForest has each name use later ones, in every position that a name can take.
func randomForest(rng *rand.Rand, names int) string {
	var file strings.Builder
	for i := range names {
		term := func() string {
			if later := names - i - 1; later > 0 && rng.IntN(3) > 0 {
				return fmt.Sprint("$n", i+1+rng.IntN(min(later, 3)))
			}
			return vocabulary[rng.IntN(len(vocabulary))]
		}
		format := []string{
			"or(%s a -> 0.3, b %s -> 0.5, %s -> 0.1)", "or(%s %s, %s, eps)", "or(lock(%s c), %s d, %s)", "or(interleave(lock(%s), lock(%s)), %s)",
			"or(interleave(lock(%s), e f), %s, %s)", "or(interleave{2 1 -> 0.6, other perms -> 0.4}(%s, %s), %s)",
		}[rng.IntN(6)]
		fmt.Fprintf(&file, "n%d = "+format+"\n", i, term(), term(), term())
	}
	return file.String()
}

func TestForestsAgreeWithTheirExpansion(t *testing.T) {
	arpaModels, calls := randomARPAModels(t, 12), 0
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 3))
		names := 3 + rng.IntN(4)
		source := asForest(randomForest(rng, names), names)
		p := problem{expr: mustCompileFirst(t, source)}
		options := realize.Options{K: 1 + rng.IntN(2)*rng.IntN(30), Scoring: randomScoring(rng, arpaModels), MaxWords: rng.IntN(2) * (3 + rng.IntN(6)), Memory: 1 << 40}
		want := expandedResult(t, p.expr, options)
		for _, adjust := range []func(*search.Search){func(*search.Search) {}, search.NarrowTheChart, search.RelaxEverything} {
			got := p.searchWith(t, options, func(s *search.Search) {
				if adjust(s); s.Graph().HasParts() {
					calls++
				}
			})
			checkRanking(t, fmt.Sprint("seed ", seed, ", ", source), got, want)
		}
		if t.Failed() {
			return
		}
	}
	if calls == 0 {
		t.Error("no graph had a part")
	}
}

func TestWideChoicesAgreeWithBreadthFirst(t *testing.T) {
	arpaModels := randomARPAModels(t, 12)
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 4))
		word := func() string { return vocabulary[rng.IntN(len(vocabulary))] }
		var source strings.Builder
		for range 2 + rng.IntN(3) {
			choices := make([]string, graph.WideFanOut+rng.IntN(10))
			for i := range choices {
				text := []string{word(), word() + " " + word(), `"` + word() + " " + word() + `" ` + word(), "eps", word() + " or(a, b)"}[rng.IntN(5)]
				choices[i] = fmt.Sprintf("%s -> %.3f", text, 0.001+rng.Float64())
			}
			source.WriteString(list("or", choices) + " ")
		}
		expr := mustCompileFirst(t, source.String())
		options := realize.Options{K: 1 + rng.IntN(6), Scoring: randomScoring(rng, arpaModels), MaxWords: rng.IntN(2) * (4 + rng.IntN(6))}
		if checkRanking(t, fmt.Sprint("seed ", seed), mustSearch(t, expr, options), expandedResult(t, expr, options)); t.Failed() {
			return
		}
	}
}

package search_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
	"github.com/widl-lang/widl/realize/internal/search"
)

func mustCompile(tb testing.TB, source string) *analysis.Expr {
	tb.Helper()
	expr, err := analysis.Compile(source)
	if err != nil {
		tb.Fatalf("%v in %s", err, source)
	}
	return expr
}

func mustSearch(tb testing.TB, expr *analysis.Expr, options realize.Options) realize.Result {
	tb.Helper()
	result, err := realize.Search(tb.Context(), expr, options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func mustScore(tb testing.TB, expr *analysis.Expr, text string, options realize.Options) realize.Verdict {
	tb.Helper()
	verdict, err := realize.Score(tb.Context(), expr, text, options)
	if err != nil {
		tb.Fatal(err)
	}
	return verdict
}

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

func under(model realize.Model) realize.Scoring {
	return realize.Scoring{Models: []realize.WeightedModel{{Model: model, Weight: 1}}}
}

func list(operator string, args []string) string {
	return operator + "(" + strings.Join(args, ", ") + ")"
}

func numbered(format string, count int) (words []string) {
	for i := range count {
		words = append(words, fmt.Sprintf(format, i))
	}
	return words
}

type rankedText struct {
	Text  string
	Score float64
}

// checkRanking allows tied texts in any order, and any text in a tie for the last place.
func checkRanking(t *testing.T, name string, got realize.Result, want []rankedText) {
	t.Helper()
	if !got.Optimal || got.Gap != 0 || len(got.Realizations) != len(want) {
		t.Errorf("%s: got %+v, want %v proved", name, got, want)
		return
	}
	scores := map[string]float64{}
	for i, r := range got.Realizations {
		if scores[r.Text] = r.Score; !near(r.Score, want[i].Score, 1e-4) {
			t.Errorf("%s: rank %d is %+v, want %v", name, i+1, r, want[i])
		}
	}
	for _, w := range want {
		if score, listed := scores[w.Text]; listed && !near(score, w.Score, 1e-4) || !listed && !near(w.Score, want[len(want)-1].Score, 1e-4) {
			t.Errorf("%s: %v is missing from %+v", name, w, got.Realizations)
		}
	}
}

// newSearch sets up what [realize.Search] would run, for a test to adjust or to count its work.
func newSearch(t *testing.T, expr *analysis.Expr, o realize.Options) *search.Search {
	scoring := search.Scoring{Weights: graph.Weights{Columns: o.Columns, Words: o.Words, Phrases: o.Phrases}, Fragment: o.Fragment}
	for _, model := range o.Models {
		scoring.Models = append(scoring.Models, models.Weighted{Model: model.Model, Weight: model.Weight})
	}
	plan := graph.Expanded(expr)
	if cmp.Or(o.Algorithm, realize.Auto) == realize.Auto {
		plan = graph.Choose(expr, realize.DefaultMemory)
	}
	b := budget.New(t.Context(), budget.Limits{Timeout: o.Timeout, Memory: cmp.Or(o.Memory, realize.DefaultMemory)}, int64(plan.Bytes))
	return search.New(b, plan, search.Options{
		Scoring: scoring, Algorithm: string(cmp.Or(o.Algorithm, realize.Auto)), K: cmp.Or(o.K, 5), MaxWords: o.MaxWords,
		Steps: o.Steps, BeamSize: o.BeamSize, BeamRatio: o.BeamRatio,
	})
}

func resultOf(s *search.Search) realize.Result {
	found := s.Result()
	result := realize.Result{Optimal: found.Optimal, Gap: found.Gap, States: found.States, TooLong: found.TooLong}
	for _, r := range found.Realizations {
		result.Realizations = append(result.Realizations, realize.Realization{Text: r.Text, Score: r.Score, Features: realize.Features(r.Features)})
	}
	return result
}

// mustCompileFirst gives the first expression of a file.
func mustCompileFirst(tb testing.TB, source string) *analysis.Expr {
	tb.Helper()
	file, err := new(analysis.Checker).Check("main.widl", func(string) (*parser.File, error) { return parser.Parse(source), nil })
	if err != nil || file.Definitions[0].Expr == nil {
		tb.Fatalf("%v %v in %.2000s", err, file.Diagnostics, source)
	}
	return file.Definitions[0].Expr
}

// asForest starts a file with an expression that means $n0. Its choice of weight 0 uses every name so often that none
// is expanded.
func asForest(declarations string, names int) string {
	return fmt.Sprintf("or($n0 -> 1, %s -> 0)\nall = %s\nmany = %s\n%s",
		strings.Repeat("$many ", 64), strings.Join(numbered("lock($n%d)", names), " "), strings.Repeat("$all ", 64), declarations)
}

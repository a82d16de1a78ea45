package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func compile(t *testing.T, source string) *analysis.Expr {
	expr, err := analysis.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	return expr
}

// plantedProblems are chains of choices with two columns, whose references are the best under some weights.
func plantedProblems(t *testing.T, seed uint64, count int, planted realize.Scoring) []Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	vocabulary := strings.Fields("the a we you have are book order ready open new good of to in")
	phrase := func() string {
		words := make([]string, 1+random.IntN(3))
		for i := range words {
			words[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return strings.Join(words, " ")
	}
	problems := make([]Problem, count)
	for i := range problems {
		var source strings.Builder
		for range 5 {
			p, q := 0.01+0.98*random.Float64(), 0.01+0.98*random.Float64()
			fmt.Fprintf(&source, "or(%s -> %g %g, %s -> %g %g) ", phrase(), p, q, phrase(), 1-p, 1-q)
		}
		expr := compile(t, source.String())
		found, err := realize.Search(t.Context(), expr, realize.Options{Scoring: planted})
		if err != nil {
			t.Fatal(err)
		}
		problems[i] = Problem{Expr: expr, Reference: found.Realizations[0].Text}
	}
	return problems
}

func english(weight float64) []realize.WeightedModel {
	return []realize.WeightedModel{{Model: ngram.English(), Weight: weight}}
}

var planted = realize.Scoring{Models: english(0.3), Columns: []float64{1.8, 0.3}, Words: 0.6}

func usualOptions(m metric.Metric) Options {
	return Options{Search: realize.Options{Scoring: realize.Scoring{Models: english(1)}, K: 4}, Metric: m, Rounds: 20, Restarts: 4, Seed: 1, Jobs: 2}
}

func run(t *testing.T, problems []Problem, options Options) Result {
	result, err := Run(t.Context(), problems, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestPlantedWeightsAreRecovered(t *testing.T) {
	problems := plantedProblems(t, 1, 80, planted)
	for _, tight := range []bool{false, true} {
		options := usualOptions(metric.BLEU)
		options.Tight = tight
		result := run(t, problems, options)
		if result.Start.Score > 70 || result.Best.Score < 97 {
			t.Errorf("tight %t: BLEU went from %g to %g", tight, result.Start.Score, result.Best.Score)
		}
		// The planted weights add up to 3, as do those of the start.
		got := result.Best.Scoring
		for _, miss := range []float64{got.Models[0].Weight - 0.3, got.Columns[0] - 1.8, got.Columns[1] - 0.3, got.Words - 0.6, got.Phrases} {
			if math.Abs(miss) > 0.06 {
				t.Errorf("tight %t: got %g, %g, %g and %g", tight, got.Models[0].Weight, got.Columns, got.Words, got.Phrases)
				break
			}
		}
	}
}

func TestTheResultIsTheBestRoundSearched(t *testing.T) {
	for seed := range uint64(5) {
		// No weights give references that were planted under two opposite sets.
		problems := append(plantedProblems(t, seed, 6, planted), plantedProblems(t, seed+9, 6, realize.Scoring{Columns: []float64{-1, 2}})...)
		options, highest := usualOptions(metric.ROUGE2), 0.0
		options.OnRound = func(r Round) {
			highest = max(highest, r.Score)
			for _, weight := range append([]float64{r.Scoring.Models[0].Weight}, r.Scoring.Columns...) {
				if weight < 0 {
					t.Errorf("seed %d: round %d tried the weight %g", seed, r.Number, weight)
				}
			}
		}
		best := run(t, problems, options).Best
		again := usualOptions(metric.ROUGE2)
		again.Search.Scoring, again.Rounds = best.Scoring, 0
		if searched := run(t, problems, again).Start.Score; math.Abs(best.Score-highest) > leastGain || searched != best.Score {
			t.Errorf("seed %d: the result says %g and gives %g, and the highest round had %g", seed, best.Score, searched, highest)
		}
	}
}

func TestOnlyTheSeedDecides(t *testing.T) {
	problems := plantedProblems(t, 2, 10, planted)
	weights := func(seed uint64, jobs int) []float64 {
		options := usualOptions(metric.BLEU)
		options.Seed, options.Jobs = seed, jobs
		best := run(t, problems, options).Best.Scoring
		return append(best.Columns, best.Models[0].Weight, best.Words)
	}
	if one, many := weights(1, 1), weights(1, 7); !reflect.DeepEqual(one, many) {
		t.Errorf("one job gave %v, and seven %v", one, many)
	}
	if first, second := weights(1, 1), weights(2, 1); reflect.DeepEqual(first, second) {
		t.Errorf("two seeds both gave %v", first)
	}
}

func TestFeaturesThatNeverVaryKeepTheirWeights(t *testing.T) {
	problems := []Problem{
		{Expr: compile(t, "or(a -> 0.9 0.2 0.5, b -> 0.1 0.8 0.5)"), Reference: "b"},
		{Expr: compile(t, "or(c -> 0.9, d -> 0.1) e"), Reference: "c e"},
	}
	options := usualOptions(metric.Exact)
	options.Search.Scoring = realize.Scoring{Columns: []float64{1, 1, 7, 8}, Words: -2, Phrases: 0.123456}
	best := run(t, problems, options).Best
	got := best.Scoring
	if best.Score != 100 || got.Words != -2 || got.Phrases != 0.123456 || got.Columns[2] != 7 || got.Columns[3] != 8 ||
		math.Abs(got.Columns[0]+got.Columns[1]-2) > 0.001 {
		t.Errorf("got %+v", best)
	}
}

func TestAProblemsOwnModelTakesTheWeightOfItsSlot(t *testing.T) {
	var problems []Problem
	for _, word := range []string{"a", "b"} {
		model, err := ngram.Train(slices.Values([][]string{{word}, {word}, {word}, {word, "c"}}), ngram.TrainOptions{Order: 1})
		if err != nil {
			t.Fatal(err)
		}
		problems = append(problems, Problem{Expr: compile(t, "or(a -> 0.01, b -> 0.01, c -> 0.98)"), Reference: word, Models: []realize.Model{model}})
	}
	options := usualOptions(metric.Exact)
	options.Search.Models = []realize.WeightedModel{{Weight: 1}}
	if result := run(t, problems, options); result.Start.Score != 0 || result.Best.Score != 100 {
		t.Errorf("got %+v", result)
	}
}

func TestAnExpectedTextIsFoundFromBeyondTheList(t *testing.T) {
	expr := compile(t, strings.Repeat("or(a -> 0.9 0.4, b -> 0.1 0.6) ", 8))
	options := usualOptions(metric.Exact)
	options.Search, options.Tight = realize.Options{K: 1}, true
	if best := run(t, []Problem{Expecting("", expr, "b b b b b b b b")}, options).Best; best.Score != 100 {
		t.Errorf("got %+v", best)
	}
}

func TestAnEmptyListCountsAsAnEmptyText(t *testing.T) {
	nothing := func(context.Context, realize.Options) (realize.Result, error) { return realize.Result{}, nil }
	problems := []Problem{{Search: nothing, Reference: "a"}, {Expr: compile(t, "or(a -> 0.9, b c -> 0.1)"), Reference: "b c"}}
	for count, want := range map[int]float64{1: 0, 2: 50} {
		if best := run(t, problems[:count], usualOptions(metric.Exact)).Best; best.Score != want {
			t.Errorf("%d problems: got %+v", count, best)
		}
	}
}

func TestAnErrorNamesItsProblem(t *testing.T) {
	fail := func(context.Context, realize.Options) (realize.Result, error) {
		return realize.Result{}, realize.ErrTooLarge
	}
	_, err := Run(t.Context(), []Problem{{Name: "dev.txt:3", Search: fail}}, usualOptions(metric.BLEU))
	if !errors.Is(err, realize.ErrTooLarge) || !strings.HasPrefix(err.Error(), "dev.txt:3: ") {
		t.Errorf("got %v", err)
	}
}

package realize

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/scoring/neural"
	"github.com/widl-lang/widl/realize/ngram"
)

func tinyNeural(tb testing.TB) *neural.Model {
	model, err := neural.Open(os.DirFS("../testdata/neural"), "smol")
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

// Some of these change the tokens or the capitals of their neighbours.
var joiningWords = strings.Fields(`the cat did n't . " ( i`)

func TestTokenSearchAgreesWithEnumeration(t *testing.T) {
	rng, model := rand.New(rand.NewPCG(19, 1)), tinyNeural(t)
	for range 200 {
		e := brute.Random(rng, brute.Options{Words: joiningWords, Sharing: true})
		weight, ngramWeight, hashWeight := []float64{0.3, 1, -1}[rng.IntN(3)], float64(rng.IntN(2)), float64(rng.IntN(2))
		options := Options{K: 1 + rng.IntN(5), Confidence: 1, MaxWords: rng.IntN(2) * 4, Algorithm: []Algorithm{Auto, Auto, Auto, AStar}[rng.IntN(4)]}
		options.Fragment = rng.IntN(3) == 0
		options.Models = []WeightedModel{{ngram.English(), ngramWeight}, {model, weight}, {Sentences(hashing(map[string]int{})), hashWeight}}
		scores := map[string]float64{}
		for _, d := range e.Derivations() {
			read, err := model.ScoreSentences(t.Context(), []string{d.Text}, options.Fragment)
			if err != nil {
				t.Fatal(err)
			}
			score := math.Log10(d.Probability[0]) + weight*read[0] + hashWeight*hashed(d.Text)
			for _, step := range ngram.English().Account(d.Text, options.Fragment) {
				score += ngramWeight * (step.Log10 + step.Backoff)
			}
			if old, seen := scores[d.Text]; (!seen || score > old) && d.Words <= cmp.Or(options.MaxWords, d.Words) {
				scores[d.Text] = score
			}
		}
		want := slices.Sorted(maps.Values(scores))
		slices.Reverse(want)
		result := mustSearch(t, mustCompile(t, e.Source()), options)
		isRight := slices.EqualFunc(result.Realizations, want[:min(len(want), options.K)], func(r Realization, score float64) bool {
			return near(r.Score, score, 1e-4) && near(scores[r.Text], score, 1e-4)
		})
		if !isRight || !result.Optimal {
			t.Fatalf("%s under %+v\n got %+v\nwant %v", e.Source(), options, result, want)
		}
	}
}

func TestABeamGivesOnlyTextsOfTheExpression(t *testing.T) {
	rng, model := rand.New(rand.NewPCG(19, 2)), tinyNeural(t)
	exprs := []*analysis.Expr{firstOf(t, namedLattice(40)), firstOf(t, bracketings(9))}
	for range 14 {
		part := func() string { return brute.Random(rng, brute.Options{Words: joiningWords}).Source() }
		exprs = append(exprs, mustCompile(t, "interleave(on, mat, has, been, sat, your, order, a, or(eps, "+part()+")) or(eps, "+part()+")"))
	}
	for n, expr := range exprs {
		options := Options{K: 4, Timeout: 40 * time.Millisecond, Repeatable: true}
		options.Fragment, options.MaxWords = rng.IntN(3) == 0, rng.IntN(2)*24
		options.Models = []WeightedModel{{model, 1}, {ngram.English(), 0.3}}[:1+rng.IntN(2)]
		result, seen := mustSearch(t, expr, options), map[string]bool{}
		if result.Settled() || len(result.Realizations) != options.K || !reflect.DeepEqual(result, mustSearch(t, expr, options)) {
			t.Fatalf("case %d is settled, short of texts or not repeatable: %+v", n, result)
		}
		for i, r := range result.Realizations {
			verdict := mustScore(t, expr, r.Text, Options{Scoring: options.Scoring, MaxWords: options.MaxWords})
			if !verdict.Accepted || seen[r.Text] || r.Score > verdict.Score+1e-6 || !near(r.Features.Models[0], verdict.Features.Models[0], 1e-9) ||
				r.Score > result.Realizations[max(i-1, 0)].Score {
				t.Fatalf("case %d gave %+v, whose verdict is %+v", n, r, verdict)
			}
			seen[r.Text] = true
		}
	}
}

// An alphabet is a model whose tokens are letters, and which expects each to follow the one before it.
type alphabet struct {
	*neural.Model
	// predict, if set, is called before each batch.
	predict func(context.Context) error
}

func (alphabet) Tokenize(text string, _, _ bool) ([]int32, error) {
	return []rune(strings.ReplaceAll(text, " ", "")), nil
}

func letterScore(prefix []int32, next int32) float64 {
	if len(prefix) > 0 && next == prefix[len(prefix)-1]+1 {
		return -0.1
	}
	return -2
}

func (a alphabet) Predict(ctx context.Context, queries []scoring.Query) (answers [][]float64, err error) {
	for i, q := range queries {
		answers = append(answers, nil)
		for _, next := range q.Next {
			answers[i] = append(answers[i], letterScore(q.Prefix, next))
		}
	}
	if a.predict != nil {
		err = a.predict(ctx)
	}
	return answers, err
}

func (a alphabet) ScoreSentences(_ context.Context, texts []string, _ bool) ([]float64, error) {
	scores := make([]float64, len(texts))
	for i, text := range texts {
		tokens, _ := a.Tokenize(text, false, true)
		for at, token := range tokens {
			scores[i] += letterScore(tokens[:at], token)
		}
	}
	return scores, nil
}

const sixteenLetters = "interleave(k, c, p, a, m, f, h, o, d, j, b, n, g, l, e, i)"

func TestABeamFindsWhatNoListHolds(t *testing.T) {
	options := Options{Scoring: under(alphabet{Model: tinyNeural(t)}), K: 1, Timeout: 300 * time.Millisecond, Repeatable: true}
	result := mustSearch(t, mustCompile(t, sixteenLetters), options)
	if got := result.Realizations[0].Text; got != "a b c d e f g h i j k l m n o p" || result.Settled() {
		t.Errorf("got %+v", result)
	}
}

func TestATokenSearchEndsWithItsTimeOrItsModel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := errors.New("broken")
		for _, source := range []string{sixteenLetters, "interleave(f, c, a, e, d, b)"} {
			after := func(timeout time.Duration, later func(context.Context) error) (Result, error) {
				batches := 0
				model := alphabet{tinyNeural(t), func(ctx context.Context) error {
					if batches++; batches > 1 {
						return later(ctx)
					}
					return nil
				}}
				return Search(t.Context(), mustCompile(t, source), Options{Scoring: under(model), K: 1, Timeout: timeout})
			}
			result, err := after(50*time.Millisecond, func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
			if err != nil || result.Settled() || len(result.Realizations) != 1 {
				t.Errorf("a stalled model gave %+v, %v", result, err)
			}
			if _, err := after(0, func(context.Context) error { return broken }); !errors.Is(err, broken) {
				t.Errorf("a broken model gave %v", err)
			}
		}
	})
}

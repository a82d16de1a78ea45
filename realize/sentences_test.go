package realize

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/realize/ngram"
)

type judge func(ctx context.Context, texts []string) ([]float64, error)

func (j judge) ScoreSentences(ctx context.Context, texts []string, _ bool) ([]float64, error) {
	return j(ctx, texts)
}

type boundedJudge struct {
	judge
	log10, p float64
}

func (j boundedJudge) Bound(_, _ int) (log10, p float64) { return j.log10, j.p }

// hashed is from -1 to 0, and has nothing to do with any other score.
func hashed(text string) float64 {
	return -float64(crc32.ChecksumIEEE([]byte(text))) / math.MaxUint32
}

// hashing counts how often it is asked about each text.
func hashing(asked map[string]int) judge {
	return func(_ context.Context, texts []string) (scores []float64, _ error) {
		for _, text := range texts {
			asked[text]++
			scores = append(scores, hashed(text))
		}
		return scores, nil
	}
}

func beside(model SentenceModel, weight float64) Scoring {
	return Scoring{Models: []WeightedModel{{ngram.English(), 1}, {Sentences(model), weight}}}
}

const nineWords = "interleave(the, old, dog, has, not, seen, your, cat, today)"

func TestLazySearchAgreesWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(18, 1))
	for range 300 {
		e := brute.Random(rng, brute.Options{Words: strings.Fields("the dog has seen it a cat"), MaxAtoms: 7})
		asked, weight := map[string]int{}, []float64{0.5, 3, -2}[rng.IntN(3)]
		model := []SentenceModel{hashing(asked), boundedJudge{hashing(asked), 0, 1}}[rng.IntN(2)]
		options := Options{Scoring: beside(model, weight), K: 1 + rng.IntN(5), Confidence: 1, MaxWords: rng.IntN(2) * 5}
		scores := map[string]float64{}
		for _, d := range e.Derivations() {
			score := math.Log10(d.Probability[0]) + weight*hashed(d.Text)
			for _, step := range ngram.English().Account(d.Text, false) {
				score += step.Log10 + step.Backoff
			}
			if old, seen := scores[d.Text]; (!seen || score > old) && d.Words <= cmp.Or(options.MaxWords, d.Words) {
				scores[d.Text] = score
			}
		}
		want := slices.Sorted(maps.Values(scores))
		slices.Reverse(want)
		result := mustSearch(t, mustCompile(t, e.Source()), options)
		isRight := slices.EqualFunc(result.Realizations, want[:min(len(want), options.K)], func(r Realization, score float64) bool {
			return near(r.Score, score, 1e-4) && near(scores[r.Text], score, 1e-4) && r.Features.Models[1] == hashed(r.Text)
		})
		if !isRight || !result.Optimal || result.Confidence != 0 {
			t.Fatalf("%s at weight %g\n got %+v\nwant %v", e.Source(), weight, result, want)
		}
		for text, count := range asked {
			if count > 1 {
				t.Fatalf("%s: the model was asked about %q %d times", e.Source(), text, count)
			}
		}
	}
}

func TestOnlyATrueBoundGivesAProof(t *testing.T) {
	for _, source := range []string{nineWords, namedLattice(40)} {
		expr, asked := firstOf(t, source), map[string]int{}
		proved := mustSearch(t, expr, Options{Scoring: beside(boundedJudge{hashing(asked), 0, 1}, 1), K: 3, Confidence: 1})
		if !proved.Optimal || len(asked) > 2000 {
			t.Errorf("a true bound gave %+v after %d texts", proved, len(asked))
		}
		for name, c := range map[string]struct {
			model SentenceModel
			least float64
		}{
			"a likely bound":            {boundedJudge{hashing(asked), 0, 0.9995}, 0.9995},
			"no bound":                  {hashing(asked), DefaultConfidence},
			"a bound that a text broke": {boundedJudge{hashing(asked), -0.9, 1}, DefaultConfidence},
		} {
			got := mustSearch(t, expr, Options{Scoring: beside(c.model, 1), K: 3})
			if got.Optimal || got.Confidence < c.least || got.Confidence >= 1 || !got.Settled() || got.Realizations[0].Text != proved.Realizations[0].Text {
				t.Errorf("%s gave %+v", name, got)
			}
		}
	}
}

func TestATimeoutGivesTheBestTextScoredSoFar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		asked := map[string]int{}
		stalling := judge(func(ctx context.Context, texts []string) ([]float64, error) {
			if len(asked) > 0 {
				<-ctx.Done()
				return nil, ctx.Err()
			}
			return hashing(asked)(ctx, texts)
		})
		result := mustSearch(t, mustCompile(t, nineWords), Options{Scoring: beside(stalling, 1), K: 1, Timeout: 100 * time.Millisecond})
		if result.Settled() || !math.IsInf(result.Gap, 1) || asked[result.Realizations[0].Text] != 1 {
			t.Errorf("got %+v", result)
		}
	})
}

func TestAFaultySentenceModelEndsTheSearch(t *testing.T) {
	expr := mustCompile(t, "or(tea, coffee)")
	for want, model := range map[string]judge{
		"out of paper":  func(context.Context, []string) ([]float64, error) { return nil, errors.New("out of paper") },
		"gave 0 scores": func(context.Context, []string) ([]float64, error) { return nil, nil },
		"must be finite": func(_ context.Context, texts []string) ([]float64, error) {
			return slices.Repeat([]float64{math.NaN()}, len(texts)), nil
		},
	} {
		options := Options{Scoring: beside(model, 1), K: 1}
		_, searchErr := Search(t.Context(), expr, options)
		_, scoreErr := Score(t.Context(), expr, "tea", options)
		for _, err := range []error{searchErr, scoreErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestScoreAsksSentenceModels(t *testing.T) {
	expr, options := mustCompile(t, "have some or(tea, coffee)"), Options{Scoring: beside(hashing(map[string]int{}), 2), K: 2}
	for _, r := range mustSearch(t, expr, options).Realizations {
		if got := mustScore(t, expr, r.Text, options).Score; !near(got, r.Score, 1e-9) {
			t.Errorf("%q scores %g, but %g in a search", r.Text, got, r.Score)
		}
	}
}

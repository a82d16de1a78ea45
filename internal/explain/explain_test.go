package explain

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func question(t *testing.T, source, text string) Question {
	expr, err := analysis.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	return Question{Expr: expr, Text: text}
}

func TestSummaries(t *testing.T) {
	for _, c := range []struct{ source, text, want string }{
		{"or(a -> 0.9, b -> 0.1)", "a", "it is the best"},
		{"or(a -> 0.9, b -> 0.1)", "b", "it loses to `a` by 0.954"},
		{"or(a -> 0.50001, b -> 0.49999)", "b", "it loses to `a` by 2e-05"},
		{"or(a, b)", "a", "it ties for best with `b`"},
		{"or(a, b)", "b", "it ties for best with `a`"},
		{"or(The a, the b)", "The b", "`b` cannot come after `The`; expected `a`; only letter case is in the way of `the b`"},
		{"it ends .", "it ends.", "`ends.` cannot come after `it`; expected `ends`; only spacing around punctuation is in the way of `it ends .`"},
		{"u.s.", "U . S .", "`U` cannot come at the start; expected `u.s.`; only letter case and spacing around punctuation are in the way of `u.s.`"},
		{"don't", "don’t", "`don’t` cannot come at the start; expected `don't`; only the shape of an apostrophe is in the way of `don't`"},
		{"don’t", "Don't", "`Don't` cannot come at the start; expected `don’t`; only letter case and the shape of an apostrophe are in the way of `don’t`"},
		{"a b c", "A b", "`A` cannot come at the start; expected `a`"},
		{"no where", "nowhere", "`nowhere` cannot come at the start; expected `no`"},
	} {
		if got, _, err := question(t, c.source, c.text).Answer(t.Context()); err != nil || got.Summary != c.want {
			t.Errorf("%s, %q: got %+v, %v; want %s", c.source, c.text, got, err, c.want)
		}
	}
}

func TestAnUnprovedSearchIsNamed(t *testing.T) {
	for outcome, want := range map[Outcome]string{
		Best:  "the search found no better text, but did not prove that there is none",
		Ties:  "it ties with `a`; the search did not prove that text to be the best",
		Loses: "it loses to `a` by 1.000; the search did not prove that text to be the best",
	} {
		if got := summarize(outcome, &Comparison{BestText: "a", BestScore: 1}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheDifferencesAddUp(t *testing.T) {
	q := question(t, "the or(rain -> 0.6 0.1, lock(zzyzzx the the) -> 0.4 0.9) fell on the city", "the zzyzzx the the fell on the city")
	q.Options.Scoring = realize.Scoring{Models: []realize.WeightedModel{{Model: ngram.English(), Weight: 2}}, Columns: []float64{0.5}, Words: 0.25}
	q.ModelNames = []string{"english"}
	e, _, err := q.Answer(t.Context())
	if err != nil || e.Outcome != Loses {
		t.Fatalf("got %+v, %v", e, err)
	}
	c, byFeature, byStep := e.Comparison, 0.0, 0.0
	for _, feature := range c.Features {
		byFeature += feature.Difference
	}
	for sign, steps := range map[float64][]Step{1: c.Models[0].Steps, -1: c.Models[0].BestSteps} {
		for _, step := range steps {
			if step.Differs {
				byStep += sign * 2 * (step.Log10 + step.Backoff)
			}
		}
	}
	if math.Abs(byFeature-(c.Score-c.BestScore)) > 1e-9 || math.Abs(byStep-c.Features[2].Difference) > 1e-9 {
		t.Errorf("the features give %v and the marked steps %v, in %+v", byFeature, byStep, c)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := question(t, "a", "A").Answer(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

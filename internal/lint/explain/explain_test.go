package explain

import (
	"context"
	"errors"
	"fmt"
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
		{"or(The a, the b)", "The b", "the expression spells it `the b`; only letter case differs"},
		{"it ends .", "it ends.", "the expression spells it `it ends .`; only spacing around punctuation differs"},
		{"u.s.", "U . S .", "the expression spells it `u.s.`; only letter case and spacing around punctuation differ"},
		{"don't", "don’t", "the expression spells it `don't`; only the shape of an apostrophe differs"},
		{"don’t", "Don't", "the expression spells it `don’t`; only letter case and the shape of an apostrophe differ"},
		{"on monday", "On Monday.", "the expression spells it `on monday`; only letter case and the final stop differ"},
		{"on monday .", "on monday", "the expression spells it `on monday .`; only the final stop differs"},
		{`yes "," on monday`, "Yes, at Monday.", "`at` cannot come after `yes ,`; expected `on`"},
		{"a b c", "A b", "the text ends after `a b`; expected `c`"},
		{"no where", "nowhere", "`nowhere` cannot come at the start; expected `no`"},
	} {
		if got, _, err := question(t, c.source, c.text).Answer(t.Context()); err != nil || got.Summary != c.want {
			t.Errorf("%s, %q: got %+v, %v; want %s", c.source, c.text, got, err, c.want)
		}
	}
}

func TestProseIsJudgedInTheExpressionsSpelling(t *testing.T) {
	e, _, err := question(t, "or(a -> 0.9, b -> 0.1) c", "B c.").Answer(t.Context())
	if err != nil || e.Outcome != Rejected || e.Reading.Text != "b c" || e.Reading.Outcome != Loses {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestARepairKeepsTheRestOfTheText(t *testing.T) {
	for text, want := range map[string]string{
		"the hail fell today": "[the rain fell today the snow fell today]",
		"the fell today":      "[the rain fell today the snow fell today]",
		"the rain":            "[the rain fell]",
	} {
		e, _, err := question(t, "the or(rain, snow) fell today", text).Answer(t.Context())
		if got := fmt.Sprint(e.Mismatch.Repairs); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestCauses(t *testing.T) {
	for _, c := range []struct {
		source, text string
		words        float64
		want         string
	}{
		{"so the or(rain -> 1e-9, snow -> 1) fell down", "so the rain fell down", 0, "The weights in the expression favour `… the snow fell …` over `… the rain fell …`."},
		{"thank or(you, zzyzzx)", "thank zzyzzx", 0, "The language model does not know the word `zzyzzx`, so it finds it very unlikely."},
		{"interleave(you, thank)", "you thank", 0, "The language model prefers the order `thank you` over `you thank`."},
		{"thank you or(eps, tomorrow)", "thank you tomorrow", 0, "The language model prefers `… you` over `… you tomorrow`; it favours short sentences, since every word has a cost."},
		{"thank you or(eps, tomorrow)", "thank you", 50, "The setting weights.words favours sentences with more words."},
	} {
		q := question(t, c.source, c.text)
		q.Options.Scoring, q.ModelNames = realize.Scoring{Models: []realize.WeightedModel{{Model: ngram.English(), Weight: 1}}, Words: c.words}, []string{"english"}
		if e, _, err := q.Answer(t.Context()); err != nil || e.Cause == nil || *e.Cause != c.want {
			t.Errorf("%s: got %+v, %v; want %s", c.source, e, err, c.want)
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

package vary_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template/vary"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// likesCats scores only whole texts.
type likesCats struct{}

func (likesCats) ScoreSentences(_ context.Context, texts []string, _ bool) (scores []float64, _ error) {
	for _, text := range texts {
		scores = append(scores, 0.5*float64(strings.Count(text, "cat")))
	}
	return scores, nil
}

func compile(t *testing.T, source string) *analysis.Expr {
	expr, err := analysis.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	return expr
}

func draw(t *testing.T, expr *analysis.Expr, options vary.Options, most int) (texts []string, caveat string) {
	s, err := vary.NewSampler(t.Context(), expr, options)
	if err != nil {
		t.Fatal(err)
	}
	for text, err := range s.Texts(t.Context()) {
		if texts = append(texts, text); err != nil {
			t.Fatal(err)
		} else if len(texts) == most {
			break
		}
	}
	return texts, s.Caveat
}

func scored(temperature float64, models ...realize.WeightedModel) vary.Options {
	return vary.Options{Options: realize.Options{Scoring: realize.Scoring{Models: models, Words: 0.3}}, Temperature: temperature, Seed: 22}
}

var trigram, cats = realize.WeightedModel{Model: ngram.English(), Weight: 0.7}, realize.WeightedModel{Model: realize.Sentences(likesCats{}), Weight: 2}

func TestFrequenciesMatchBruteForce(t *testing.T) {
	const draws = 20_000
	expr := compile(t, `or(the -> 0.6, eps -> 0.4) or(eps -> 0.9, the -> 0.1) interleave{1 2 -> 0.8, 2 1 -> 0.2}(or(cat, "big dog"), ran)`)
	for _, options := range []vary.Options{scored(1), scored(1, trigram), scored(3, trigram, trigram), scored(2, trigram, cats)} {
		want, total := map[string]float64{}, 0.0
		for first, p := range map[string]float64{"the": 0.6, "": 0.4} {
			for second, q := range map[string]float64{"": 0.9, "the": 0.1} {
				for rest, r := range map[string]float64{"cat ran": 0.4, "big dog ran": 0.4, "ran cat": 0.1, "ran big dog": 0.1} {
					words := strings.Fields(first + " " + second + " " + rest)
					text, score := strings.Join(words, " "), math.Log10(p*q*r)+0.3*float64(len(words))
					for _, m := range options.Models {
						if m == trigram {
							score += m.Weight * ngram.English().Score(text)
						} else {
							score += m.Weight * 0.5 * float64(strings.Count(text, "cat"))
						}
					}
					want[text] += math.Pow(10, score/options.Temperature)
					total += math.Pow(10, score/options.Temperature)
				}
			}
		}
		texts, caveat := draw(t, expr, options, draws)
		counts := map[string]float64{}
		for _, text := range texts {
			counts[text]++
		}
		for text, weight := range want {
			if expected := draws * weight / total; math.Abs(counts[text]-expected) > 4*math.Sqrt(expected)+1 || caveat != "" || len(counts) > len(want) {
				t.Errorf("at %g, %q came %g times and not %.0f; %s", options.Temperature, text, counts[text], expected, caveat)
			}
		}
		if again, _ := draw(t, expr, options, 50); !slices.Equal(again, texts[:50]) {
			t.Error("one seed gave other texts")
		}
		options.Unique, options.Temperature = true, 0.01
		if texts, _ = draw(t, expr, options, draws); len(texts) != len(want) || len(slices.Compact(slices.Sorted(slices.Values(texts)))) != len(want) {
			t.Errorf("unique draws give %q", texts)
		}
	}
}

func TestInexactDrawsSaySoAndStayInTheExpression(t *testing.T) {
	const bag = "interleave(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, cat)"
	wide := strings.Repeat("or(cat, dog) ", 10)
	for _, c := range []struct {
		source, caveat string
		options        vary.Options
	}{
		{bag, "from the best 1000", scored(1)},
		{wide, "chooses among 200", scored(1, cats)},
		{bag, "", vary.Options{Options: vary.ByExpression(compile(t, bag), false), Temperature: 1, Unique: true}},
	} {
		expr := compile(t, c.source)
		texts, caveat := draw(t, expr, c.options, 30)
		if len(texts) != 30 || !strings.Contains(caveat, c.caveat) || (caveat == "") != (c.caveat == "") {
			t.Errorf("got %d texts and %q", len(texts), caveat)
		}
		for _, text := range texts {
			if v, _ := realize.Score(t.Context(), expr, text, realize.Options{}); !v.Accepted {
				t.Errorf("%q is not in %s", text, c.source)
			}
		}
		if all := strings.Join(texts, " "); c.source == wide && strings.Count(all, "cat") < 3*strings.Count(all, "dog") {
			t.Errorf("the model had no say in %q", texts)
		}
	}
}

func TestDiverseTextsShareFewerPairsAndKeepTheirScores(t *testing.T) {
	expr := compile(t, "or(hello, hi, dear) friend or(your, the) or(order, parcel, package) or(has shipped, is on its way, was sent) or(today, now, at last)")
	options := scored(1, trigram).Options
	options.K = 6
	top, _ := realize.Search(t.Context(), expr, options)
	diverse, err := vary.Diverse(t.Context(), expr, options)
	pairs := func(r realize.Result) int {
		seen := map[[2]string]bool{}
		for _, found := range r.Realizations {
			for words := strings.Fields(found.Text); len(words) > 1; words = words[1:] {
				seen[[2]string(words)] = true
			}
		}
		return len(seen)
	}
	if err != nil || len(diverse.Realizations) != 6 || diverse.Realizations[0].Text != top.Realizations[0].Text || pairs(diverse) <= pairs(top) {
		t.Fatalf("got %v, %v beside %v", diverse, err, top)
	}
	for _, r := range diverse.Realizations {
		if v, _ := realize.Score(t.Context(), expr, r.Text, options); math.Abs(v.Score-r.Score) > 1e-9 || len(r.Features.Models) != 1 {
			t.Errorf("%+v has the score %g", r, v.Score)
		}
	}
	if few, _ := vary.Diverse(t.Context(), compile(t, "or(a, b)"), options); len(few.Realizations) != 2 {
		t.Errorf("got %v", few)
	}
}

package say

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func TestTheDirectSearchAgreesWithTheGeneralOne(t *testing.T) {
	words, direct, gaveUp := strings.Fields("the rain fell on a city today Xqz"), 0, 0
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		source, _ := brute.Random(rng, brute.Options{Words: words, Columns: 1 + rng.IntN(2), MaxAtoms: 12, Sharing: true}).Declarations()
		// The orders of an interleave become the choices of an `or`, so that most expressions can be searched directly.
		source = regexp.MustCompile(`(interleave|‖)(\{[^}]*\})?\(`).ReplaceAllString(source, "or(")
		expr, err := analysis.Compile(source)
		if err != nil {
			t.Fatal(source, err)
		}
		options := realize.Options{Algorithm: realize.Auto, Scoring: realize.Scoring{Columns: []float64{rng.Float64()}, Words: 2 * rng.Float64(), Phrases: rng.NormFloat64()}}
		if seed%4 > 0 {
			options.Models = []realize.WeightedModel{{Model: ngram.English(), Weight: rng.NormFloat64()}}
		}
		model, _ := stepwiseModel(options)
		atoms, score, found := bestDirectly(expr, model, &options)
		if !found {
			gaveUp++
			continue
		}
		direct++
		want, _, err := Best(t.Context(), expr, language.English, options, 1)
		if err != nil || len(want) != 1 || want[0].Text != textOf(atoms) || math.Abs(want[0].Score-score) > 1e-9 {
			t.Fatalf("%s\nunder %+v gives %q at %v, want %v (%v)", source, options.Scoring, textOf(atoms), score, want, err)
		}
	}
	if direct < 500 || gaveUp < 50 {
		t.Errorf("%d were searched directly and %d were not, so one of the two is hardly tested", direct, gaveUp)
	}
}

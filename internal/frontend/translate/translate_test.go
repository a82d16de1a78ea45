package translate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/realize"
)

var wideBeams = Beams{Size: 100, Swap: 6}

func expression(tb testing.TB, table string, beams Beams, scoring realize.Scoring, sentence string) *analysis.Expr {
	tb.Helper()
	node, err := New(readTable(tb, table, sentence), beams, scoring).Expression("x", strings.Fields(sentence))
	if err != nil {
		tb.Fatal(err)
	}
	expr, _ := node.Expr()
	return expr
}

func search(t *testing.T, expr *analysis.Expr, scoring realize.Scoring, k int) []realize.Realization {
	t.Helper()
	result, err := realize.Search(t.Context(), expr, realize.Options{K: k, Scoring: scoring})
	if err != nil || !result.Optimal {
		t.Fatalf("got %+v and %v", result, err)
	}
	return result.Realizations
}

func TestWhatAnExpressionHolds(t *testing.T) {
	const table = "a ||| z ||| 0.001\na ||| x ||| 0.6\na ||| x ||| 0.5\na ||| y ||| 0.3\nb ||| ||| 0\na c ||| w ||| 1e-9\n"
	for _, c := range []struct {
		beams    Beams
		sentence string
		want     []string
	}{
		{Beams{Size: 10}, "a", []string{"x", "y", "z"}},
		{Beams{Size: 2}, "a", []string{"x", "y"}},
		{Beams{Size: 10, Ratio: 0.01}, "a", []string{"x", "y"}},
		{Beams{Size: 10, Ratio: 1}, "a", []string{"x"}},
		{Beams{Size: 1, Swap: 1}, "a new", []string{"x new"}},
		{Beams{Size: 1, Swap: 2}, "a new", []string{"x new", "new x"}},
		{Beams{Size: 1, Swap: 2}, "13 km", []string{"13 km"}},
		{Beams{Size: 1}, "a c", []string{"w"}},
		{Beams{Size: 1}, "a b", []string{"x"}},
	} {
		var got []string
		scoring := realize.Scoring{Words: 1}
		for _, r := range search(t, expression(t, table, c.beams, scoring, c.sentence), scoring, 10) {
			got = append(got, r.Text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q under %+v: got %q, want %q", c.sentence, c.beams, got, c.want)
		}
	}
}

func TestPruningGoesByTheRatiosOfWeights(t *testing.T) {
	for _, scale := range []float64{0.01, 1, 1000} {
		scoring := realize.Scoring{Columns: []float64{scale, scale}, Words: scale}
		expr := expression(t, "a ||| x ||| 1\nb ||| y ||| 1\na b ||| z z ||| 0.001", wideBeams, scoring, "a b")
		if found := search(t, expr, scoring, 10); len(found) != 2 || found[1].Text != "y x" {
			t.Errorf("scale %v: got %+v", scale, found)
		}
	}
}

func TestASwapCostsByItsWordsInAColumnOfItsOwn(t *testing.T) {
	const table = "a ||| x ||| 0.1 0.01\nb c ||| y ||| 1 1\n"
	for sentence, want := range map[string][]float64{
		"a b c": {-1, -2, -3 * math.Log10E},
		"a new": {-1, -2, -2 * math.Log10E},
	} {
		scoring := DefaultScoring(2)
		found := search(t, expression(t, table, wideBeams, scoring, sentence), scoring, 3)
		near := func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }
		if len(found) != 2 || found[0].Features.Columns[2] != 0 || !slices.EqualFunc(found[1].Features.Columns, want, near) {
			t.Errorf("%q: got %+v", sentence, found)
		}
	}
}

// A dictionary gives the probabilities of each phrase's translations.
type dictionary map[string]map[string]float64

// orderWeight is low, so that many swaps outlast pruning.
const orderWeight = 0.25

// enumerate finds the best score of each text that tiles and swaps of neighbours can make.
func (d dictionary) enumerate(words []string, text string, score float64, best map[string]float64) {
	if old, seen := best[text]; len(words) == 0 && (!seen || score > old) {
		best[text] = score
	}
	for i := 1; i <= len(words); i++ {
		for first, p := range d[strings.Join(words[:i], " ")] {
			d.enumerate(words[i:], text+" "+first, score+math.Log10(p), best)
			for j := i + 1; j <= len(words); j++ {
				swap := orderWeight * math.Log10(display.Round(math.Exp(-float64(j))))
				for second, q := range d[strings.Join(words[i:j], " ")] {
					d.enumerate(words[j:], text+" "+second+" "+first, score+math.Log10(p*q)+swap, best)
				}
			}
		}
	}
}

func TestExpressionsHoldOnlyTranslationsAndTheBest(t *testing.T) {
	for seed := range uint64(100) {
		random, d := rand.New(rand.NewPCG(seed, 0)), dictionary{}
		words := strings.Fields("a b c d e f g h")[:1+random.IntN(8)]
		var table strings.Builder
		for from := range words {
			for to := from + 1; to <= len(words) && (to == from+1 || random.IntN(4) > 0); to++ {
				source := strings.Join(words[from:to], " ")
				d[source] = map[string]float64{}
				for option := range 1 + random.IntN(4)/3 {
					target, p := fmt.Sprint("t", from, to, option), float64(1+random.IntN(99))/100
					d[source][target] = p
					fmt.Fprintln(&table, source, "|||", target, "|||", p)
				}
			}
		}
		scoring := realize.Scoring{Columns: []float64{1, orderWeight}}
		all, top := map[string]float64{}, math.Inf(-1)
		d.enumerate(words, "", 0, all)
		for _, score := range all {
			top = max(top, score)
		}
		found := search(t, expression(t, table.String(), wideBeams, scoring, strings.Join(words, " ")), scoring, 50)
		if math.Abs(found[0].Score-top) > 1e-6 {
			t.Errorf("seed %d: the best score is %v, want %v", seed, found[0].Score, top)
		}
		for _, r := range found {
			if score, valid := all[" "+r.Text]; !valid || r.Score > score+1e-6 {
				t.Errorf("seed %d: %q scores %v; a translation: %v, at best %v", seed, r.Text, r.Score, valid, score)
			}
		}
	}
}

// tiedTable makes all tilings of a repeated word equally likely, so that no estimate can prune them.
func tiedTable(longest int) string {
	var table strings.Builder
	for n := 1; n <= longest; n++ {
		fmt.Fprintln(&table, strings.Repeat("a ", n), "|||", strings.Repeat("x ", n), "||| 1")
	}
	return table.String()
}

func TestSizeIsLinearWhenAllTilingsTie(t *testing.T) {
	for _, longest := range []int{2, 7, 30} {
		expr := expression(t, tiedTable(longest), wideBeams, realize.Scoring{}, strings.Repeat("a ", MaxWords))
		if got := search(t, expr, realize.Scoring{}, 1)[0]; got.Features.Words != MaxWords || got.Score != 0 {
			t.Errorf("phrases of up to %d words: got %+v", longest, got)
		}
		if vertices := expr.Metrics().Vertices; vertices > 1000*MaxWords {
			t.Errorf("phrases of up to %d words: %d vertices", longest, vertices)
		}
	}
}

func TestALongPhraseThatIsBestSurvivesPruning(t *testing.T) {
	sentence := strings.Repeat("a ", 20)
	scoring := realize.Scoring{Phrases: -0.1}
	expr := expression(t, tiedTable(4)+sentence+"||| whole ||| 1", wideBeams, scoring, sentence)
	if got := search(t, expr, scoring, 1)[0].Text; got != "whole" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkTiedTilings(b *testing.B) {
	for b.Loop() {
		expression(b, tiedTable(30), wideBeams, realize.Scoring{}, strings.Repeat("a ", MaxWords))
	}
}

package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/realize"
)

func drawTexts(tb testing.TB, e *analysis.Expr, options analysis.SampleOptions, count int) []string {
	tb.Helper()
	var texts []string
	for text, err := range e.Samples(tb.Context(), options) {
		if err != nil {
			tb.Fatal(err)
		}
		if texts = append(texts, text); len(texts) == count {
			break
		}
	}
	return texts
}

func square(x float64) float64 { return x * x }

// checkFit is Pearson's test, with rare outcomes pooled. It turns the statistic into a normal deviate
// (Wilson and Hilferty), and fails at one that chance would reach about once in three million.
func checkFit(t *testing.T, name string, drawn []string, weights map[string]float64) {
	t.Helper()
	counts, total := map[string]float64{}, 0.0
	for _, outcome := range drawn {
		if counts[outcome]++; weights[outcome] == 0 {
			t.Fatalf("%.300s: drew the impossible %q", name, outcome)
		}
	}
	for _, weight := range weights {
		total += weight
	}
	var statistic, cells, rareCount, rareExpected float64
	for outcome, weight := range weights {
		if expected := weight / total * float64(len(drawn)); expected < 5 {
			rareCount, rareExpected = rareCount+counts[outcome], rareExpected+expected
		} else {
			statistic, cells = statistic+square(counts[outcome]-expected)/expected, cells+1
		}
	}
	statistic += square(rareCount-rareExpected) / max(rareExpected, 5)
	freedom := max(cells, 1)
	deviate := (math.Cbrt(statistic/freedom) - 1 + 2/(9*freedom)) / math.Sqrt(2/(9*freedom))
	if deviate > 5 {
		t.Errorf("%.300s: χ² is %.1f with %.0f degrees of freedom", name, statistic, freedom)
	}
}

func TestSamplesFollowTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	for i := range 400 {
		oracle := brute.Random(rng, brute.Options{Words: strings.Fields("a b c d e f g h"), Columns: 1 + i%2})
		source, derivations := oracle.Source(), oracle.Derivations()
		for _, uniform := range []bool{false, true} {
			weights := map[string]float64{}
			for _, d := range derivations {
				if uniform {
					weights[d.Text]++
				} else {
					weights[d.Text] += d.Probability[0]
				}
			}
			drawn := drawTexts(t, compile(t, source), analysis.SampleOptions{Seed: uint64(i), Uniform: uniform}, 1500)
			if (drawn == nil) != (derivations == nil) {
				t.Fatalf("%s: %d samples of %d derivations", source, len(drawn), len(derivations))
			}
			checkFit(t, fmt.Sprint(source, ", uniform ", uniform), drawn, weights)
		}
	}
}

// Longer arguments have more merges, so the plain interleave favours them: a | x has 2, and b c d | x has 4.
func TestSamplesWeighLengthsByTheirMerges(t *testing.T) {
	drawn := drawTexts(t, compile(t, "interleave(or(a -> 0.8, b c d -> 0.2), x)"), analysis.SampleOptions{}, 20000)
	checkFit(t, "lengths", drawn, map[string]float64{"a x": 4, "x a": 4, "x b c d": 1, "b x c d": 1, "b c x d": 1, "b c d x": 1})
}

// Random expressions are too small for one length to be shared out in several ways, so here the matcher,
// which follows every derivation of a text, gives the odds.
func TestSamplesShareOutLengths(t *testing.T) {
	const first, second = "or(a -> 0.7, b c -> 0.3)", "or(d -> 0.2, e f -> 0.3, g h i -> 0.5)"
	for _, inner := range []string{
		"interleave(%s, %s)", "%s %s", "or(%s -> 0.1, %s -> 0.9)", "interleave{perms -> 0.5}(%s, %s)",
		"interleave{2 1 -> 0.3, shuffles -> 0.7}(%s, %s)", "interleave{shuffles -> proportional 1}(%s, %s)",
	} {
		for _, outer := range []string{"%s", "interleave(or(%s, y z), x)"} {
			source := fmt.Sprintf(outer, fmt.Sprintf(inner, first, second))
			e, weights := compile(t, source), map[string]float64{}
			all, err := realize.Search(t.Context(), e, realize.Options{K: realize.MaxK})
			if err != nil {
				t.Fatal(err)
			}
			for _, found := range all.Realizations {
				verdict, err := realize.Score(t.Context(), e, found.Text, realize.Options{})
				if err != nil {
					t.Fatal(err)
				}
				weights[found.Text] = math.Pow(10, verdict.Log10Probability)
			}
			checkFit(t, source, drawTexts(t, e, analysis.SampleOptions{}, 20000), weights)
		}
	}
}

func allOrders(n int) [][]int {
	if n == 0 {
		return [][]int{nil}
	}
	var all [][]int
	for _, shorter := range allOrders(n - 1) {
		for place := range n {
			all = append(all, slices.Insert(slices.Clone(shorter), place, n))
		}
	}
	return all
}

func movementOf(order []int) (distance float64) {
	for _, v := range order {
		distance += math.Abs(float64(slices.Index(order, v-1) + 1 - slices.Index(order, v)))
	}
	return distance
}

// With all but the most distant orders ruled out, trying until one is unlisted would stall.
func TestSamplesSteerRoundListedPermutations(t *testing.T) {
	for _, function := range []string{"uniform", "exp_mov_pen"} {
		for _, least := range []float64{0, 1, 10, 19} {
			entries, weights := "", map[string]float64{}
			for _, order := range allOrders(6) {
				switch text := strings.Trim(fmt.Sprint(order), "[]"); {
				case movementOf(order) < least:
					entries += text + " -> 0, "
				case function == "uniform":
					weights[text] = 1
				default:
					weights[text] = math.Exp(-movementOf(order))
				}
			}
			e := compile(t, "interleave{"+entries+"other perms -> "+function+" 1}(1, 2, 3, 4, 5, 6)")
			checkFit(t, fmt.Sprint(function, " from ", least), drawTexts(t, e, analysis.SampleOptions{}, 10000), weights)
		}
	}
}

// The identity has D = 0, and each swap of inner neighbours has D = 4, so their shares are known.
func TestSamplesOfALongMovementPenalty(t *testing.T) {
	const n = 40
	e := compile(t, "interleave{perms -> exp_mov_pen 1}("+repeat("#", ", ", n)+")")
	identity, kinds := repeat("#", " ", n), map[string]string{}
	kinds[identity] = "identity"
	for i := range n - 2 {
		words := strings.Fields(identity)
		words[i], words[i+1] = words[i+1], words[i]
		kinds[strings.Join(words, " ")] = "swap"
	}
	drawn := drawTexts(t, e, analysis.SampleOptions{}, 10000)
	for i, text := range drawn {
		drawn[i] = kinds[text]
	}
	share := math.Pow(10, e.Merges().Other[0])
	swaps := share * (n - 2) * math.Exp(-4)
	checkFit(t, "penalty", drawn, map[string]float64{"identity": share, "swap": swaps, "": 1 - share - swaps})
}

func largeSampleCases(tb testing.TB) map[string]*analysis.Expr {
	text, err := os.ReadFile("../testdata/conformance/large.widl")
	if err != nil {
		tb.Fatal(err)
	}
	cases := map[string]*analysis.Expr{}
	for line := range strings.Lines(string(text)) {
		cases[strings.Fields(line)[0]] = compile(tb, line)
	}
	return cases
}

func TestSamplesOfLargeCases(t *testing.T) {
	for name, e := range largeSampleCases(t) {
		metrics := e.Metrics()
		for _, uniform := range []bool{false, true} {
			options := analysis.SampleOptions{Seed: 7, Uniform: uniform}
			drawn := drawTexts(t, e, options, 20)
			if len(drawn) != 20 || !slices.Equal(drawn, drawTexts(t, e, options, 20)) {
				t.Errorf("%s: the same seed gave other samples than %q", name, drawn)
			}
			for _, text := range drawn {
				words := slices.Sorted(strings.FieldsSeq(text))
				if n := len(words); n < metrics.Shortest || n > metrics.Longest || len(slices.Compact(words)) != n {
					t.Errorf("%s: drew %q", name, text)
				}
			}
		}
	}
}

func TestSamplesEndWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range compile(t, "interleave(a b, or(c, d e))").Samples(ctx, analysis.SampleOptions{}) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("got %v, want a sample and then the context's error", errs)
	}
}

// BenchmarkSamples draws ten samples, tables included.
func BenchmarkSamples(b *testing.B) {
	for name, e := range largeSampleCases(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				drawTexts(b, e, analysis.SampleOptions{}, 10)
			}
		})
	}
}

package realize

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/realize/ngram"
)

func probabilities(t *testing.T, source string) map[string]float64 {
	t.Helper()
	expr, all := mustCompile(t, source), map[string]float64{}
	for _, r := range mustSearch(t, expr, Options{K: MaxK}).Realizations {
		all[r.Text] = mustScore(t, expr, r.Text, Options{}).Log10Probability
	}
	return all
}

func scores(t *testing.T, source string) map[string]float64 {
	t.Helper()
	all := map[string]float64{}
	for _, r := range mustSearch(t, mustCompile(t, source), Options{K: MaxK}).Realizations {
		all[r.Text] = r.Score
	}
	return all
}

func sameValues(a, b map[string]float64) bool {
	return maps.EqualFunc(a, b, func(x, y float64) bool { return near(x, y, 1e-9) })
}

// A pick that says its draw once changes nothing, even where an interleave can break into the draw.
func TestPickListsEveryDerivation(t *testing.T) {
	for seed := range uint64(150) {
		e := brute.Random(rand.New(rand.NewPCG(seed, 0)), brute.Options{})
		plain := "interleave{perms -> 0.5, shuffles -> proportional 0.5}(z, " + e.Source() + ")"
		picked := "interleave{perms -> 0.5, shuffles -> proportional 0.5}(z, pick[v: " + e.Source() + "]($v))"
		size := mustCompile(t, plain).Metrics().Size
		if size.BitLen() > 8 {
			continue
		}
		if got := mustCompile(t, picked).Metrics().Size; got.Cmp(size) != 0 || !sameValues(probabilities(t, picked), probabilities(t, plain)) {
			t.Errorf("%s has %v derivations and not %v, or other probabilities", picked, got, size)
		}
	}
}

func TestAFreeListWeightsOrdersAsAnInterleaveDoes(t *testing.T) {
	for _, c := range []struct{ distribution, items string }{
		{"perms -> 1", "a, b"},
		{"perms -> 0.5", "a, b, c, d, e"},
		{"perms -> 1", "a, b, c, d, e, or(f, f)"},
		{"perms -> exp_mov_pen 1", "a, b, c, d, e"},
		{"2 1 3 -> 0.7, 3 2 1 -> 0.3", "a, b, c"},
		{"2 1 3 4 -> 0.5, 2 1 4 3 -> 0, 4 3 2 1 -> 0.2, other perms -> 0.3", "a, b, c, d"},
		{"1 2 3 4 -> 0.1 0.5, other perms -> exp_mov_pen 0.9 0.5", "a, b, c, d"},
		{"1 2 -> 0, other perms -> 1", "a, b"},
		{"perms -> 0", "a, b"},
	} {
		rest := "{" + c.distribution + "}(" + c.items + ")"
		got := map[string]float64{}
		for text, log10 := range scores(t, "list[and]"+rest) {
			items := strings.Fields(strings.NewReplacer(",", "", "and", "").Replace(text))
			if last := len(items) - 1; text != strings.Join(items[:last], " , ")+" and "+items[last] {
				t.Errorf("%s gives %q", rest, text)
			}
			got[strings.Join(items, " ")] = log10
		}
		if want := scores(t, "interleave"+rest); !sameValues(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", rest, got, want)
		}
	}
}

// BenchmarkFreeLists expands and proves lists of 10 items.
func BenchmarkFreeLists(b *testing.B) {
	const words = `tea, milk, sugar, "fresh bread", eggs, butter, apples, cheese, "orange juice", coffee`
	const clauses = `or(is, was) or(very, eps) or(cheap, inexpensive), or(serves, offers) or(good, great, eps) thai or(food, dishes),
		is or(near, close to, next to) the or(railway, eps) station, has a or(large, big, eps) garden, opens late,
		or(takes, accepts) or(credit, eps) cards, is quiet, or(has, offers) or(free, eps) parking, welcomes or(dogs, pets),
		is in the or(city, town) centre`
	for _, c := range []struct{ name, source string }{
		{"words", "we need list[and]{perms -> 1}(" + words + ") ."},
		{"words_exp_mov_pen", "we need list[and]{perms -> exp_mov_pen 1}(" + words + ") ."},
		{"clauses", "it list[and]{perms -> 1}(" + clauses + ") ."},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if !mustSearch(b, mustCompile(b, c.source), Options{Scoring: under(ngram.English())}).Optimal {
					b.Fatal("not proved")
				}
			}
		})
	}
}

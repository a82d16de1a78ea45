package realize

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/widl-lang/widl/realize/ngram"
)

func numbered(format string, count int) (words []string) {
	for i := range count {
		words = append(words, fmt.Sprintf(format, i))
	}
	return words
}

func TestUnknownWordsDoNotMultiplyStates(t *testing.T) {
	words := append(numbered("qz%d", 30), strings.Fields("your order has been shipped to the store")...)
	got := mustSearch(t, bagOf(t, words), Options{Scoring: under(ngram.English()), Memory: 16 << 20})
	if !got.Optimal || len(got.Realizations) != 5 {
		t.Errorf("got %+v, want five proved", got)
	}
}

// The lock cannot be split, so only the other argument can make a shuffle.
func TestShuffleAroundALargeLock(t *testing.T) {
	expr := mustCompile(t, "interleave{shuffles -> 1}(lock("+list("interleave", numbered("w%d", 40))+"), first last)")
	got := mustSearch(t, expr, Options{K: 1})
	if text := got.Realizations[0].Text; !got.Optimal || !strings.HasPrefix(text, "first w") || !strings.HasSuffix(text, " last") {
		t.Errorf("got %+v", got)
	}
}

func hopelessBag() []string {
	return strings.Fields(strings.Repeat("the of and to in a is that for it as was with be by on not he this are or his from at which but have an they you ", 2))
}

func TestMemoryLimitGivesAWholeTextAndIsDeterministic(t *testing.T) {
	expr, options := bagOf(t, hopelessBag()), Options{Scoring: under(ngram.English()), Memory: 2 << 20}
	got := mustSearch(t, expr, options)
	if got.Optimal || got.Gap <= 0 || got.Realizations[0].Features.Words != len(hopelessBag()) {
		t.Errorf("got %+v, want a whole text that is not proved", got)
	}
	if again := mustSearch(t, expr, options); !reflect.DeepEqual(got, again) {
		t.Errorf("got %+v, and then %+v", got, again)
	}
}

func TestCancellingEndsAnEndlessSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, algorithm := range []Algorithm{Auto, AStar, KSteps, Beam, BreadthFirst} {
		options := Options{Algorithm: algorithm, Scoring: under(ngram.English()), Memory: math.MaxInt64}
		if _, err := Search(ctx, bagOf(t, hopelessBag()), options); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got the error %v", algorithm, err)
		}
	}
}

func TestGraphThatCannotFitIsRefused(t *testing.T) {
	lines := []string{"$x12", "x0 = interleave(a, b, c)"}
	for i := range 12 {
		lines = append(lines, fmt.Sprintf("x%d = or($x%d a, $x%d b)", i+1, i, i))
	}
	if _, err := Search(t.Context(), mustCompile(t, strings.Join(lines, "\n")), Options{Memory: 8 << 20, Algorithm: Beam}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got the error %v", err)
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]Options{
		"algorithm":    {Algorithm: "dfs"},
		"k must be":    {K: MaxK + 1},
		"negative":     {Timeout: -1},
		"beam ratio":   {BeamRatio: 2},
		"weight NaN":   {Scoring: Scoring{Words: math.NaN()}},
		"weight 1e+99": {Scoring: Scoring{Columns: []float64{1e99}}},
		"no model":     {Scoring: Scoring{Models: []WeightedModel{{}}}},
	} {
		if _, err := Search(t.Context(), mustCompile(t, "a"), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one about %q", err, want)
		}
	}
}

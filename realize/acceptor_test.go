package realize

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/dev/brute"
)

// scoresByText follows every path of an acceptor.
func scoresByText(t *testing.T, acceptor Acceptor) map[string][]float64 {
	out, scores := map[int][]Arc{}, map[string][]float64{}
	for _, arc := range acceptor.Arcs {
		out[arc.From] = append(out[arc.From], arc)
	}
	var follow func(state int, text string, score float64)
	follow = func(state int, text string, score float64) {
		if (state == acceptor.Final) != (out[state] == nil) {
			t.Fatalf("state %d is a dead end, or goes on past the end", state)
		}
		if state == acceptor.Final {
			text = strings.Join(strings.Fields(text), " ")
			scores[text] = append(scores[text], score)
		}
		for _, arc := range out[state] {
			follow(arc.To, text+" "+arc.Word, score+arc.Score)
		}
	}
	if acceptor.Arcs != nil {
		follow(0, "", 0)
	}
	return scores
}

func TestAcceptorHasOnePathForEachDerivation(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 3))
	for i := range 3000 {
		oracle := brute.Random(rng, brute.Options{Columns: 1 + i%2})
		acceptor, err := Unfold(t.Context(), mustCompile(t, oracle.Source()), math.MaxInt32, Options{})
		if err != nil {
			t.Fatal(err)
		}
		got, want := scoresByText(t, acceptor), map[string][]float64{}
		for _, d := range oracle.Derivations() {
			score := 0.0
			for _, probability := range d.Probability {
				score += math.Log10(probability)
			}
			want[d.Text] = append(want[d.Text], score)
		}
		if len(got) != len(want) {
			t.Fatalf("%s: got %d texts, want %d", oracle.Source(), len(got), len(want))
		}
		for text, scores := range want {
			slices.Sort(scores)
			slices.Sort(got[text])
			if !slices.EqualFunc(got[text], scores, func(a, b float64) bool { return near(a, b, 1e-9) }) {
				t.Fatalf("%s: %q scores %v, want %v", oracle.Source(), text, got[text], scores)
			}
		}
	}
}

func TestAcceptorLimits(t *testing.T) {
	words := mustCompile(t, "a b c")
	if acceptor, err := Unfold(t.Context(), words, 3, Options{}); err != nil || len(acceptor.Arcs) != 3 {
		t.Errorf("at the limit: got %v, %v", acceptor, err)
	}
	if acceptor, err := Unfold(t.Context(), words, 2, Options{}); err == nil || acceptor.Arcs != nil {
		t.Errorf("past the limit: got %v, %v", acceptor, err)
	}
	bag := mustCompile(t, "interleave("+strings.Repeat("a, ", 1000)+")")
	if _, err := Unfold(t.Context(), bag, math.MaxInt32, Options{Memory: 1 << 20}); err == nil || !strings.Contains(err.Error(), "1 MB") {
		t.Errorf("past the memory: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Unfold(ctx, bag, math.MaxInt32, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

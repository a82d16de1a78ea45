package bleu

import (
	"math"
	"strings"
	"testing"
)

func count(candidate string, references ...string) Stats {
	var split [][]string
	for _, reference := range references {
		split = append(split, strings.Fields(reference))
	}
	return Count(strings.Fields(candidate), split...)
}

func TestMatchesAreClippedByOneReference(t *testing.T) {
	got := count("the the the the the the the", "the cat is on the mat", "there is a cat on the red mat")
	if want := (Stats{Matches: [Order]int{2}, Totals: [Order]int{7, 6, 5, 4}, ReferenceLength: 6}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScore(t *testing.T) {
	for _, c := range []struct {
		candidate, reference string
		want                 float64
	}{
		{"a b c d", "a b c d", 100},
		{"a b c d", "a b c d e f", 100 * math.Exp(-0.5)},
		{"a b c d e", "a b c d", 100 * math.Pow(4./5*3/4*2/3*1/2, 0.25)},
		{"a b d c", "a b c d", 0},
		{"", "a", 0},
	} {
		if s := count(c.candidate, c.reference); !(math.Abs(s.Score()-c.want) < 1e-9) {
			t.Errorf("%q against %q: got %g, want %g", c.candidate, c.reference, s.Score(), c.want)
		}
	}
}

func TestSentencesAddUp(t *testing.T) {
	first, second := count("a b c d", "a b c d"), count("y x", "x y")
	sum := first
	sum.Add(second)
	if want := 100 * math.Pow(3./4, 0.25); math.Abs(sum.Score()-want) > 1e-9 {
		t.Errorf("got %g, want %g", sum.Score(), want)
	}
}

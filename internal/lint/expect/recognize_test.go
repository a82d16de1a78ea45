package expect

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
)

func TestTheRecognizerAgreesWithTheMatcher(t *testing.T) {
	rng, accepted := rand.New(rand.NewPCG(22, 3)), 0
	for range 400 {
		isComplete := true
		var random func(depth int) string
		random = func(depth int) string {
			if depth == 0 {
				return []string{"a", "ab", `"a b"`, "b", "eps"}[rng.IntN(5)]
			}
			form := rng.IntN(7)
			isComplete = isComplete && form < 5
			return strings.NewReplacer("X", random(depth-1), "Y", random(rng.IntN(depth))).Replace([]string{
				"X Y", "or(X, Y)", "or(X -> 1 1, Y -> 0.5 0)", "lock(X) Y", "interleave{perms -> 1}(X, Y)", "interleave{2 1 -> 1}(X, Y)", "interleave(X, Y)",
			}[form])
		}
		source := random(3)
		expr, err := analysis.Compile(source)
		if err != nil {
			continue
		}
		for range 10 {
			words := make([]string, rng.IntN(5))
			for i := range words {
				words[i] = []string{"a", "b", "ab"}[rng.IntN(3)]
			}
			text := strings.Join(words, " ")
			verdict, _ := realize.Score(t.Context(), expr, text, realize.Options{})
			if got := isRecognized(expr, text); got != verdict.Accepted && (got || isComplete) {
				t.Fatalf("%s on %q gives %v", source, text, got)
			} else if got {
				accepted++
			}
		}
	}
	if accepted < 50 {
		t.Errorf("only %d texts were accepted", accepted)
	}
}

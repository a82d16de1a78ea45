package realize

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
)

func mustCompile(t testing.TB, source string) *analysis.Expr {
	t.Helper()
	expr, err := analysis.Compile(source)
	if err != nil {
		t.Fatalf("%v in %s", err, source)
	}
	return expr
}

func mustSearch(t testing.TB, expr *analysis.Expr, options Options) Result {
	t.Helper()
	result, err := Search(t.Context(), expr, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func mustScore(t testing.TB, expr *analysis.Expr, text string, options Options) Verdict {
	t.Helper()
	verdict, err := Score(t.Context(), expr, text, options)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func readLines(t testing.TB, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

func under(model Model) Scoring { return Scoring{Models: []WeightedModel{{model, 1}}} }

package realize

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
)

func mustCompile(tb testing.TB, source string) *analysis.Expr {
	tb.Helper()
	expr, err := analysis.Compile(source)
	if err != nil {
		tb.Fatalf("%v in %s", err, source)
	}
	return expr
}

func mustSearch(tb testing.TB, expr *analysis.Expr, options Options) Result {
	tb.Helper()
	result, err := Search(tb.Context(), expr, options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func mustScore(tb testing.TB, expr *analysis.Expr, text string, options Options) Verdict {
	tb.Helper()
	verdict, err := Score(tb.Context(), expr, text, options)
	if err != nil {
		tb.Fatal(err)
	}
	return verdict
}

func readLines(tb testing.TB, path string) []string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

func under(model Model) Scoring { return Scoring{Models: []WeightedModel{{model, 1}}} }

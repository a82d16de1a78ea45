package realize

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize/ngram"
)

const conformanceFolder = "../testdata/conformance/"

type rankedText struct {
	Text               string
	Score, Probability float64
}

type conformanceCase struct {
	Name         string
	Distinct     int
	Size         string
	WithoutModel []rankedText `json:"top_without_model"`
	WithModel    []rankedText `json:"top_with_model"`
	expr         *analysis.Expr
}

func conformanceCases(tb testing.TB, sourceFile, expectedFile string) []conformanceCase {
	sources := readLines(tb, conformanceFolder+sourceFile)
	cases := make([]conformanceCase, len(sources))
	for i, line := range readLines(tb, conformanceFolder+expectedFile) {
		if err := json.Unmarshal([]byte(line), &cases[i]); err != nil {
			tb.Fatal(err)
		}
		cases[i].expr = mustCompile(tb, sources[i])
	}
	return cases
}

func conformanceModel(tb testing.TB) Model {
	model, err := ngram.Open(conformanceFolder + "model.arpa")
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

// checkRanking allows tied texts in any order, and any text in a tie for the last place.
func checkRanking(t *testing.T, name string, got Result, want []rankedText) {
	t.Helper()
	if !got.Optimal || got.Gap != 0 || len(got.Realizations) != len(want) {
		t.Errorf("%s: got %+v, want %v proved", name, got, want)
		return
	}
	scores := map[string]float64{}
	for i, r := range got.Realizations {
		if scores[r.Text] = r.Score; !near(r.Score, want[i].Score, 1e-4) {
			t.Errorf("%s: rank %d is %+v, want %v", name, i+1, r, want[i])
		}
	}
	for _, w := range want {
		if score, listed := scores[w.Text]; listed && !near(score, w.Score, 1e-4) || !listed && !near(w.Score, want[len(want)-1].Score, 1e-4) {
			t.Errorf("%s: %v is missing from %+v", name, w, got.Realizations)
		}
	}
}

func TestConformanceRankings(t *testing.T) {
	model, cases := conformanceModel(t), conformanceCases(t, "cases.widl", "expected.jsonl")
	for _, algorithm := range []Algorithm{Auto, AStar, BreadthFirst} {
		t.Run(string(algorithm), func(t *testing.T) {
			for _, c := range cases {
				checkRanking(t, c.Name, mustSearch(t, c.expr, Options{Algorithm: algorithm}), c.WithoutModel)
				checkRanking(t, c.Name, mustSearch(t, c.expr, Options{Algorithm: algorithm, Scoring: under(model)}), c.WithModel)
			}
		})
	}
}

func TestConformanceProbabilities(t *testing.T) {
	options := Options{Scoring: under(conformanceModel(t))}
	for _, c := range conformanceCases(t, "cases.widl", "expected.jsonl") {
		for _, want := range c.WithModel {
			got := mustScore(t, c.expr, want.Text, options)
			if !got.Accepted || !near(got.Score, want.Score, 1e-4) || !near(got.Log10Probability, math.Log10(want.Probability), 1e-6) {
				t.Errorf("%s: got %+v, want %v", c.Name, got, want)
			}
		}
	}
}

func TestConformanceDistinctTexts(t *testing.T) {
	for _, c := range conformanceCases(t, "cases.widl", "expected.jsonl") {
		got := mustSearch(t, c.expr, Options{K: MaxK})
		if !got.Optimal || len(got.Realizations) != min(c.Distinct, MaxK) {
			t.Errorf("%s: got %d texts (proved: %v), want %d", c.Name, len(got.Realizations), got.Optimal, c.Distinct)
		}
	}
}

func TestConformanceTemplates(t *testing.T) {
	source := parser.Parse(strings.Join(readLines(t, conformanceFolder+"templates/cases.widl"), "\n"))
	file, _ := new(analysis.Checker).Check("", func(string) (*parser.File, error) { return source, nil })
	for _, d := range file.Diagnostics {
		if d.Severity == analysis.Error {
			t.Fatalf("line %d: %s", source.LineAt(d.Span.Start), d.Message)
		}
	}
	options := Options{Scoring: under(conformanceModel(t))}
	for _, line := range readLines(t, conformanceFolder+"templates/expected.jsonl") {
		var c conformanceCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		expr := file.Lookup(c.Name).Expr
		if size, all := expr.Metrics().Size, mustSearch(t, expr, Options{K: MaxK}); size.String() != c.Size || len(all.Realizations) != min(c.Distinct, MaxK) {
			t.Errorf("%s: got %v derivations and %d texts, want %s and %d", c.Name, size, len(all.Realizations), c.Size, c.Distinct)
		}
		checkRanking(t, c.Name, mustSearch(t, expr, Options{}), c.WithoutModel)
		checkRanking(t, c.Name, mustSearch(t, expr, options), c.WithModel)
		for _, want := range c.WithModel {
			if got := mustScore(t, expr, want.Text, options); !near(got.Log10Probability, math.Log10(want.Probability), 1e-6) {
				t.Errorf("%s: got %+v, want %v", c.Name, got, want)
			}
		}
	}
}

func TestConformanceLargeCases(t *testing.T) {
	for _, c := range conformanceCases(t, "large.widl", "large-expected.jsonl") {
		if got := mustSearch(t, c.expr, Options{}); !got.Optimal || len(got.Realizations) != 5 {
			t.Errorf("%s: got %d texts (proved: %v), want 5 proved", c.Name, len(got.Realizations), got.Optimal)
		}
		if c.WithoutModel != nil {
			checkRanking(t, c.Name, mustSearch(t, c.expr, Options{K: 1}), c.WithoutModel)
		}
	}
}

func BenchmarkLargeConformanceCases(b *testing.B) {
	for _, c := range conformanceCases(b, "large.widl", "large-expected.jsonl") {
		b.Run(c.Name, func(b *testing.B) {
			for b.Loop() {
				mustSearch(b, c.expr, Options{})
			}
		})
	}
}

func TestFigure21(t *testing.T) {
	expr := mustCompile(t, `‖{δ1}(×(turkish · government), ∨{δ2}(×(rebels · fighting), ×(attacked · rebels)), in · iraq)
δ1 = {213 → 0.2, other perms → uniform 0.7, shuffles → uniform 0.1}
δ2 = {1 → 0.65, 2 → 0.35}`)
	for text, want := range map[string]float64{
		"rebels fighting turkish government in iraq": 0.130,
		"in iraq attacked rebels turkish government": 0.049,
		"in turkish government rebels fighting iraq": 0.005,
	} {
		if got := math.Pow(10, mustScore(t, expr, text, Options{}).Log10Probability); !near(got, want, 0.0005) {
			t.Errorf("%q has probability %g, want %g", text, got, want)
		}
	}
}

package export

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
)

// compileFST hands an expression to OpenFst, and gives its binary form.
func compileFST(t *testing.T, expr *analysis.Expr, options realize.Options, arcType string) string {
	acceptor, err := realize.Unfold(t.Context(), expr, 1_000_000, options)
	if err != nil {
		t.Fatal(err)
	}
	var text, symbols strings.Builder
	if err := FST(&text, acceptor); err != nil {
		t.Fatal(err)
	}
	if err := Symbols(&symbols, acceptor); err != nil {
		t.Fatal(err)
	}
	table := filepath.Join(t.TempDir(), "symbols")
	if err := os.WriteFile(table, []byte(symbols.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	return run(t, text.String(), "fstcompile", "--acceptor", "--keep_isymbols", "--isymbols="+table, "--arc_type="+arcType)
}

func parseWeight(t *testing.T, text string) float64 {
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return weight
}

// shortestPath gives the symbols and the log10 weight of OpenFst's best path.
func shortestPath(t *testing.T, expr *analysis.Expr) (symbols []string, score float64) {
	path := run(t, compileFST(t, expr, realize.Options{}, "standard"), "fstshortestpath")
	arcs, state := map[string][]string{}, ""
	for line := range strings.Lines(run(t, path, "fstprint", "--acceptor")) {
		fields := strings.Fields(line)
		if arcs[fields[0]] = fields; state == "" {
			state = fields[0]
		}
	}
	for arc := arcs[state]; len(arc) > 2; arc = arcs[arc[1]] {
		if arc[2] != "<eps>" {
			symbols = append(symbols, arc[2])
		}
		if len(arc) > 3 {
			score -= parseWeight(t, arc[3]) / math.Ln10
		}
	}
	return symbols, score
}

// totalMass is OpenFst's sum over all paths, in the first column.
func totalMass(t *testing.T, expr *analysis.Expr) float64 {
	var options realize.Options
	options.Columns = make([]float64, expr.Columns())
	options.Columns[0] = 1
	distances := strings.Fields(run(t, compileFST(t, expr, options, "log64"), "fstshortestdistance", "--reverse", "--delta=1e-14"))
	return math.Exp(-parseWeight(t, distances[1]))
}

func TestOpenFstAgreesOnTheConformanceCases(t *testing.T) {
	need(t, "fstcompile", "WIDL_REQUIRE_OPENFST")
	cases, err := os.ReadFile("../../../../testdata/conformance/cases.widl")
	if err != nil {
		t.Fatal(err)
	}
	for i, source := range slices.Collect(strings.Lines(string(cases))) {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			t.Parallel()
			expr := compile(t, source)
			result, err := realize.Search(t.Context(), expr, realize.Options{K: 1})
			if err != nil {
				t.Fatal(err)
			}
			best := result.Realizations[0]
			words, score := shortestPath(t, expr)
			// Among tied texts OpenFst may take another, which must then score the same with us.
			theirs, err := realize.Score(t.Context(), expr, strings.Join(words, " "), realize.Options{})
			if err != nil || !theirs.Accepted || math.Abs(score-best.Score) > 1e-5 || math.Abs(theirs.Score-best.Score) > 1e-5 {
				t.Errorf("OpenFst finds %q at %g, which we judge %+v (%v); our best is %+v", words, score, theirs, err, best)
			}
			if got, want := totalMass(t, expr), expr.Metrics().Mass; !(math.Abs(got/want-1) < 1e-6) {
				t.Errorf("OpenFst's total is %g, and the mass %g", got, want)
			}
		})
	}
}

func TestOpenFstKeepsAwkwardWordsApart(t *testing.T) {
	need(t, "fstcompile", "WIDL_REQUIRE_OPENFST")
	long := strings.Repeat("x", longestSymbol)
	atom, _ := json.Marshal("<eps> \\<eps> 0 #1 a\x00b a\\u0000b 北京 " + long + " end")
	got, _ := shortestPath(t, compile(t, string(atom)))
	if want := []string{`\<eps>`, `\\<eps>`, "0", "#1", `a\u0000b`, `a\\u0000b`, "北京", long, "end"}; !slices.Equal(got, want) {
		t.Errorf("got %.20q, want %.20q", got, want)
	}
}

func TestAWordTooLongForOpenFstIsRefused(t *testing.T) {
	acceptor := realize.Acceptor{Arcs: []realize.Arc{{To: 1, Word: strings.Repeat("x", longestSymbol+1)}}, Final: 1}
	var text strings.Builder
	if FST(&text, acceptor) == nil || Symbols(&text, acceptor) == nil || text.Len() > 0 {
		t.Errorf("wrote %d bytes, or gave no error", text.Len())
	}
}

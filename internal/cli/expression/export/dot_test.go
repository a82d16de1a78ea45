package export

import (
	"encoding/json"
	"encoding/xml"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
)

func dotOf(t *testing.T, expr *analysis.Expr) string {
	var dot strings.Builder
	if err := DOT(&dot, expr); err != nil {
		t.Fatal(err)
	}
	return dot.String()
}

func TestGraphHasTheVerticesOfTheMetric(t *testing.T) {
	rng, edge := rand.New(rand.NewPCG(2, 2)), regexp.MustCompile(`(v\d+) -> (v\d+)`)
	for range 500 {
		source := "$part lock($part)\npart = " + brute.Random(rng, brute.Options{MaxAtoms: 12}).Source()
		expr, tails, heads := compile(t, source), map[string]bool{}, map[string]bool{}
		all := map[string]bool{}
		for _, ends := range edge.FindAllStringSubmatch(dotOf(t, expr), -1) {
			tails[ends[1]], heads[ends[2]], all[ends[1]], all[ends[2]] = true, true, true, true
		}
		// Only the start has no edge in, and only the end none out.
		if want := expr.Metrics().Vertices; len(all) != want || len(tails) != want-1 || len(heads) != want-1 {
			t.Fatalf("%s: %d vertices, %d tails and %d heads, want %d vertices", source, len(all), len(tails), len(heads), want)
		}
	}
}

func TestGraphvizShowsWordsAsText(t *testing.T) {
	need(t, "dot", "WIDL_REQUIRE_GRAPHVIZ")
	words := []string{`"]; v0 -> x [label="`, `\N`, `\G\l\n`, `back\`, `<b>bold</b>`, `&amp;`, `&#65;`, `{a|b}`, `北京`, strings.Repeat(`é\`, 6000)}
	atoms := []string{`"\u001b[0m"`}
	for _, word := range words {
		atom, _ := json.Marshal(word)
		atoms = append(atoms, string(atom))
	}
	var picture struct {
		Labels []string `xml:"g>g>text"`
	}
	// This layout, unlike the default, has room for the longest word.
	if err := xml.Unmarshal([]byte(run(t, dotOf(t, compile(t, strings.Join(atoms, " "))), "dot", "-Kneato", "-Tsvg")), &picture); err != nil {
		t.Fatal(err)
	}
	for _, word := range append(words, `\u001b[0m`) {
		if !slices.Contains(picture.Labels, word) {
			t.Errorf("%.40q is not among the labels %.40q", word, picture.Labels)
		}
	}
}

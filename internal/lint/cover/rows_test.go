package cover

import (
	"maps"
	"testing"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

func TestPairwiseRowsHoldEveryPairThatCanMatter(t *testing.T) {
	const source = `x[a?: "a", f: true, n: 1, r?: {b?: "b", l: [{k: "x", on: true}]}, l: ["i"]] = (
  if[$a]($a) if[$f](f) case[$n](7: a, other: b) case[$l](5: many, other: few)
  if[$r](if[$r.b]($r.b) each[e: $r.l]($_y[$e]))
)
_y[e: {k: "x", on: true}] = case[$e.k](x: a, y: b, other: c) if[$e.on](on)`
	file, _ := new(analysis.Checker).Check("", func(string) (*parser.File, error) { return parser.Parse(source), nil })
	d := file.Definitions[0]
	s := &space{needs: reader{}.needsOf(file, d), tag: language.English}
	s.add(s.inputs, template.Examples(d.Inputs), false, -1)
	pairsOf := func(rows [][]int) map[pair]bool {
		pairs := map[pair]bool{}
		for _, row := range rows {
			for b := range row {
				for a := range b {
					if s.matters(row, a) && s.matters(row, b) {
						pairs[pair{a, row[a], b, row[b]}] = true
					}
				}
			}
		}
		return pairs
	}
	// a, f, n in 1, 7, 0 and 2, l of 0 to 3 and 5 items; and r absent, or with b and a list that is empty or of 1 to 3
	// items, each with one of three texts and two flags.
	const want = 2 * 2 * 4 * 5 * (1 + 2*(1+3*3*2))
	all, some := s.allRows(nil), s.pairwiseRows()
	if len(all) != want || s.count(0) != want || len(some) > 60 || !maps.Equal(pairsOf(some), pairsOf(all)) {
		t.Errorf("%d rows of %d (counted as %v, want %d) hold %d of %d pairs", len(some), len(all), s.count(0), want, len(pairsOf(some)), len(pairsOf(all)))
	}
}

package graph

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
)

var seeds = flag.Uint64("seeds", 400, "how many random expressions to try")

func TestUnfoldingHasNoDeadEnd(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 1))
		tree := brute.Random(rng, brute.Options{Words: []string{"a", "b", "c", "d", "e", "f"}, Columns: 1 + rng.IntN(3), MaxAtoms: 3 + rng.IntN(5)})
		expr, err := analysis.Compile(tree.Source())
		if err != nil {
			t.Fatal(err)
		}
		if expr.Empty() {
			continue
		}
		// Weights of either sign, or none, change how a movement penalty is compiled.
		g := Compile(Expanded(expr), Weights{Columns: []float64{float64(rng.IntN(3) - 1), float64(rng.IntN(3) - 1)}}, ForSearch)
		cuts := StateTable{CutSize: g.CutSize}
		cuts.Intern(make(Cut, g.CutSize), 0)
		for id := int32(0); int(id) < cuts.Len(); id++ {
			here, moves := slices.Clone(cuts.Cut(id)), 0
			g.EachMove(here, 0, func(edge int32, _ float64) bool {
				moves++
				if g.Edges[edge].Kind != FinishEdge {
					next := slices.Clone(here)
					g.Advance(next, &g.Edges[edge])
					cuts.Intern(next, 0)
				}
				return true
			})
			if moves == 0 {
				t.Errorf("%s: no edge leaves the cut %b", tree.Source(), here)
			}
		}
	}
}

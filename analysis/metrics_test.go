package analysis_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/widl-lang/widl/internal/dev/brute"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*math.Abs(want) }

func TestMetricsMatchEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 1))
	for i := range 3000 {
		oracle := brute.Random(rng, brute.Options{Columns: 1 + i%3, MaxAtoms: 7})
		source, derivations, mass := oracle.Source(), oracle.Derivations(), 0.0
		for _, d := range derivations {
			mass += d.Probability[0]
		}
		e := compile(t, source)
		m := e.Metrics()
		if m.Size.Int64() != int64(len(derivations)) || !near(m.Mass, mass) || e.Empty() != (len(derivations) == 0) || e.Columns() != 1+i%3 {
			t.Errorf("%s: got %+v in %d columns, want size %d and mass %v", source, m, e.Columns(), len(derivations), mass)
		}
		got := brute.Shape{Width: m.Width, Vertices: m.Vertices, Shortest: m.Shortest, Longest: m.Longest, Nop: m.Nop}
		if want := oracle.Shape(); got != want {
			t.Errorf("%s: got %+v, want %+v", source, got, want)
		}
	}
}

func TestFigure21(t *testing.T) {
	for _, source := range []string{
		`interleave{order}(lock(turkish government), $rebels, in iraq)
		order = { 2 1 3 -> 0.2, other perms -> 0.7, shuffles -> 0.1 }
		rebels = or(lock(rebels fighting) -> 0.65, lock(attacked rebels) -> 0.35)`,

		`‖{δ1}(×(turkish · government), ∨{δ2}(×(rebels · fighting), ×(attacked · rebels)), in · iraq)
		δ1 = {213 → 0.2, other perms → uniform 0.7, shuffles → uniform 0.1}
		δ2 = {1 → 0.65, 2 → 0.35}`,
	} {
		got := fmt.Sprintf("%+v", compile(t, source).Metrics())
		if want := "{Size:+24 Width:3 Shortest:6 Longest:6 Nop:7 Vertices:26 Mass:0.95}"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Enumeration never reaches the code for long series, so a closed form checks it.
func TestSizeOfLongShuffles(t *testing.T) {
	const n = 40
	// An argument has n+i units in C(n, i) ways, and arguments of u and v units merge in C(u+v, u).
	want, nested := new(big.Int), new(big.Int)
	for i := range int64(n + 1) {
		for j := range int64(n + 1) {
			term := new(big.Int).Binomial(2*n+i+j, n+i)
			term.Mul(term, new(big.Int).Binomial(n, i)).Mul(term, new(big.Int).Binomial(n, j))
			want.Add(want, term)
			nested.Add(nested, term.Mul(term, big.NewInt(2*n+i+j+1)))
		}
	}
	long := "\nlong = " + repeat("or(a, b c)", " ", n)
	for source, want := range map[string]*big.Int{"interleave($long, $long)": want, "interleave(interleave($long, $long), z)": nested} {
		if m := compile(t, source+long).Metrics(); m.Size.Cmp(want) != 0 || !near(m.Mass, 1) {
			t.Errorf("%s: got size %v and mass %v, want %v and 1", source, m.Size, m.Mass, want)
		}
	}
}

func TestMergeWeights(t *testing.T) {
	for _, test := range []struct {
		source         string
		other, shuffle float64
	}{
		{"interleave(a b, c)", 1.0 / 3, 1.0 / 3},
		{"interleave(or(a, a b), c)", 1 / 2.5, 1 / 2.5},
		{"interleave{21 -> 0.2, perms -> 0.7, shuffles -> 0.1}(or(a b, a b c), d)", 0.7, 0.1 / 3},
		{"interleave{perms -> 0.9, shuffles -> proportional 0.1}(or(a b, a b c), d)", 0.45, 0.1 / 1.5},
		// The six orders of three arguments have the penalties 0, 3, 4, 4, 5 and 6.
		{"interleave{perms -> exp_mov_pen 1}(a, b, c)", 1 / (1 + math.Exp(-3) + 2*math.Exp(-4) + math.Exp(-5) + math.Exp(-6)), 0},
		{"interleave{123 -> 0.5, perms -> exp_mov_pen 0.5}(a, b, c)", 0.5 / (math.Exp(-3) + 2*math.Exp(-4) + math.Exp(-5) + math.Exp(-6)), 0},
	} {
		merges, shuffle := compile(t, test.source).Merges(), 0.0
		if merges.Shuffle != nil {
			shuffle = math.Pow(10, merges.Shuffle[0])
		}
		if other := math.Pow(10, merges.Other[0]); !near(other, test.other) || !near(shuffle, test.shuffle) {
			t.Errorf("%s: got %v and %v, want %v and %v", test.source, other, shuffle, test.other, test.shuffle)
		}
	}
}

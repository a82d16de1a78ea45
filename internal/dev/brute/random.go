package brute

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Options shape random expressions. The zero value is usable.
type Options struct {
	// Words are what atoms are made of. The default is a, b and c.
	Words []string
	// Columns is the number of weights that each derivation has. The default is 1.
	Columns int
	// MaxAtoms bounds the atoms, eps included. There can be MaxAtoms! derivations. The default is 6.
	MaxAtoms int
	// Sharing lets one operator stand in several places.
	Sharing bool
}

// Random makes an expression with exactly options.Columns columns, though some of its operators may
// have one. Weights lie between 0 and 1 but need not sum to 1, and there may be no derivation at all.
func Random(rng *rand.Rand, options Options) *Expr {
	options.Columns, options.MaxAtoms = cmp.Or(options.Columns, 1), cmp.Or(options.MaxAtoms, 6)
	if len(options.Words) == 0 {
		options.Words = []string{"a", "b", "c"}
	}
	g := generator{rng, options, map[int]*Expr{}}
	for {
		// The larger of two draws, since small expressions are few and soon all seen.
		atoms := 1 + max(rng.IntN(options.MaxAtoms), rng.IntN(options.MaxAtoms))
		if e := g.expression(atoms); e.columns() == options.Columns {
			return e
		}
	}
}

type generator struct {
	*rand.Rand
	Options
	// latest holds the last operator that was made of each number of atoms.
	latest map[int]*Expr
}

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) word() string { return g.Words[g.IntN(len(g.Words))] }

func (g generator) expression(atoms int) *Expr {
	if !g.Sharing || g.latest[atoms] == nil || g.oneIn(2) {
		g.latest[atoms] = g.fresh(atoms)
	}
	return g.latest[atoms]
}

func (g generator) fresh(atoms int) *Expr {
	switch {
	case g.oneIn(8):
		return &Expr{kind: lock, args: []*Expr{g.expression(atoms)}}
	case atoms == 1 && !g.oneIn(12):
		return g.leaf()
	}
	e := &Expr{kind: []kind{sequence, choice, interleave}[g.IntN(3)], args: g.arguments(atoms)}
	switch n := len(e.args); {
	case e.kind == sequence && n == 1:
		return e.args[0]
	case e.kind == choice && !g.oneIn(4):
		e.inSubscript = g.oneIn(3)
		columns := g.operatorColumns()
		for range n {
			e.choices = append(e.choices, g.weights(columns))
		}
	case e.kind == interleave && !g.oneIn(4):
		e.order = g.order(n)
	}
	return e
}

func (g generator) leaf() *Expr {
	switch g.IntN(7) {
	case 0:
		return &Expr{kind: epsilon}
	case 1:
		return &Expr{kind: atom, text: g.word() + " " + g.word()}
	}
	return &Expr{kind: atom, text: g.word()}
}

// arguments shares the atoms among up to four arguments.
func (g generator) arguments(atoms int) []*Expr {
	n := min(atoms, []int{2, 2, 2, 3, 3, 4}[g.IntN(6)])
	shares := slices.Repeat([]int{1}, n)
	for range atoms - n {
		shares[g.IntN(n)]++
	}
	args := make([]*Expr, n)
	for i, share := range shares {
		args[i] = g.expression(share)
	}
	return args
}

func (g generator) operatorColumns() int {
	if g.oneIn(3) {
		return 1
	}
	return g.Columns
}

func (g generator) weights(columns int) weights {
	w := make(weights, columns)
	for i := range w {
		w[i] = float64(1+g.IntN(100)) / 100
	}
	if g.oneIn(10) {
		w[g.IntN(columns)] = 0
	}
	return w
}

func (g generator) order(n int) *order {
	o, columns := &order{penalized: g.oneIn(2), proportional: g.oneIn(2)}, g.operatorColumns()
	for range g.IntN(4) {
		if arguments := g.Perm(n); o.find(arguments) == nil {
			o.listed = append(o.listed, permutation{arguments, g.weights(columns)})
		}
	}
	if !g.oneIn(3) {
		o.shuffles = g.weights(columns)
	}
	if !g.oneIn(3) || o.listed == nil && o.shuffles == nil {
		o.other = g.weights(columns)
	}
	return o
}

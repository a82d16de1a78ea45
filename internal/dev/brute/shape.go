package brute

import (
	"fmt"
	"slices"
	"strings"
)

// A Shape holds the metrics that ignore weights.
type Shape struct{ Width, Vertices, Shortest, Longest, Nop int }

// Shape builds the WIDL-graph and visits all of its cuts, and tries every way to settle the choices.
func (e *Expr) Shape() Shape {
	g := &graph{}
	start, _ := g.add(e, 0)
	settlements := e.settlements()
	shape := Shape{Width: g.widest([]int{start}, map[string]bool{}), Vertices: len(g.ranks), Shortest: settlements[0].words}
	for _, s := range settlements {
		shape.Shortest, shape.Longest = min(shape.Shortest, s.words), max(shape.Longest, s.words)
		shape.Nop = max(shape.Nop, s.operators)
	}
	return shape
}

// A settlement is what remains of an expression when each choice keeps one argument.
type settlement struct{ words, operators int }

func (e *Expr) settlements() []settlement {
	var all []settlement
	switch e.kind {
	case atom, epsilon:
		return []settlement{{words: len(strings.Fields(e.text))}}
	case choice:
		for _, arg := range e.args {
			for _, s := range arg.settlements() {
				all = append(all, settlement{s.words, s.operators + 1})
			}
		}
		return all
	case sequence:
		all = []settlement{{operators: len(e.args) - 1}}
	default:
		all = []settlement{{operators: 1}}
	}
	for _, arg := range e.args {
		var longer []settlement
		for _, s := range arg.settlements() {
			for _, before := range all {
				longer = append(longer, settlement{before.words + s.words, before.operators + s.operators})
			}
		}
		all = longer
	}
	return all
}

type graph struct {
	ranks []int
	moves []move
}

// A move replaces some vertices of a cut with others. Only an interleave's have several at either end.
type move struct{ from, to []int }

func (g *graph) link(from, to int) { g.moves = append(g.moves, move{[]int{from}, []int{to}}) }

func (g *graph) add(e *Expr, rank int) (start, end int) {
	innerRank := rank
	if e.kind == lock {
		innerRank++
	}
	starts, ends := make([]int, len(e.args)), make([]int, len(e.args))
	for i, arg := range e.args {
		starts[i], ends[i] = g.add(arg, innerRank)
	}
	if e.kind == sequence {
		for i := range len(starts) - 1 {
			g.link(ends[i], starts[i+1])
		}
		return starts[0], ends[len(ends)-1]
	}
	start, end = len(g.ranks), len(g.ranks)+1
	g.ranks = append(g.ranks, rank, rank)
	switch e.kind {
	case atom, epsilon:
		g.link(start, end)
	case interleave:
		g.moves = append(g.moves, move{[]int{start}, starts}, move{ends, []int{end}})
	default:
		for i := range starts {
			g.link(start, starts[i])
			g.link(ends[i], end)
		}
	}
	return start, end
}

// widest gives the most vertices in any cut that is not yet seen and that this one leads to.
func (g *graph) widest(cut []int, seen map[string]bool) int {
	slices.Sort(cut)
	key := fmt.Sprint(cut)
	if seen[key] {
		return 0
	}
	seen[key] = true
	width, topRank := len(cut), 0
	for _, vertex := range cut {
		topRank = max(topRank, g.ranks[vertex])
	}
	for _, m := range g.moves {
		// While a lock is open, nothing outside it moves.
		if g.ranks[m.from[0]] < topRank || !slices.Contains(cut, m.from[0]) {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(cut), func(vertex int) bool { return slices.Contains(m.from, vertex) })
		if len(rest) == len(cut)-len(m.from) {
			width = max(width, g.widest(append(rest, m.to...), seen))
		}
	}
	return width
}

package graph

import (
	"context"
	"fmt"
	"math"

	"github.com/widl-lang/widl/analysis"
)

// An Unfolding is the exact automaton of one interleave. State 0 is the start.
type Unfolding struct {
	States int
	Arcs   []UnfoldedArc
}

// An UnfoldedArc leads to state -1 if it leaves the interleave.
type UnfoldedArc struct {
	From, To, Edge int32
	Charge         float64
}

// UnfoldInterleave unfolds one interleave, from the edge that enters it.
func (g *Graph) UnfoldInterleave(enter *Edge) *Unfolding {
	m := g.Points[enter.To].Within
	here, next := g.cutWithin(m), make(Cut, g.CutSize)
	g.open(here, enter)
	cuts, unfolded := StateTable{CutSize: g.CutSize}, &Unfolding{}
	cuts.Intern(here, 0)
	for from := int32(0); int(from) < cuts.Len(); from++ {
		copy(here, cuts.Cut(from))
		g.EachMove(here, m.thread, func(id int32, charge float64) bool {
			to := int32(-1)
			if id != m.Leave {
				copy(next, here)
				g.Advance(next, &g.Edges[id])
				to, _ = cuts.Intern(next, 0)
			}
			unfolded.Arcs = append(unfolded.Arcs, UnfoldedArc{from, to, id, charge})
			return true
		})
	}
	unfolded.States = cuts.Len()
	return unfolded
}

// cutWithin makes a cut that stands in an interleave, and in which the interleaves around it allow every move.
func (g *Graph) cutWithin(m *Interleave) Cut {
	c := make(Cut, g.CutSize)
	for {
		t := &g.Threads[m.thread]
		c.set(t.position, g.Points[m.Point].Mark)
		m = t.Owner
		if m == nil {
			return c
		}
		c.set(m.mode, uint32(merging))
		c.set(m.current, uint32(t.Index)+1)
	}
}

// An Arc reads one word, or none if Word is empty.
type Arc = struct {
	From, To int
	Word     string
	Score    float64
}

// Acceptor unfolds a whole expression that has a derivation, with one path for each derivation and one arc for each
// word. The caller names the type of the arcs, so that millions of them need no conversion.
func Acceptor[A ~Arc](ctx context.Context, expr *analysis.Expr, weights Weights, maxArcs int, memory int64) (arcs []A, final int, err error) {
	g := Compile(Expanded(expr), weights, forListing)
	u := unfolder[A]{graph: g, cuts: StateTable{CutSize: g.CutSize}, maxArcs: maxArcs, memory: memory}
	from, to := make(Cut, g.CutSize), make(Cut, g.CutSize)
	u.stateOf(from)
	for id := 0; id < u.cuts.Len() && err == nil; id++ {
		copy(from, u.cuts.Cut(int32(id)))
		g.EachMove(from, 0, func(edge int32, charge float64) bool {
			copy(to, from)
			g.Advance(to, &g.Edges[edge])
			u.addArcs(u.states[id], u.stateOf(to), &g.Edges[edge], charge)
			err = u.check(ctx)
			return err == nil
		})
	}
	if err != nil {
		return nil, 0, err
	}
	return u.arcs, u.final, nil
}

type unfolder[A ~Arc] struct {
	arcs  []A
	final int
	graph *Graph
	cuts  StateTable
	// states has an element for each cut. The other states lie between the words of an edge.
	states     []int
	stateCount int

	maxArcs int
	memory  int64
}

func (u *unfolder[A]) newState() int {
	u.stateCount++
	return u.stateCount - 1
}

func (u *unfolder[A]) stateOf(c Cut) int {
	id, isNew := u.cuts.Intern(c, 0)
	if isNew {
		u.states = append(u.states, u.newState())
	}
	return u.states[id]
}

func (u *unfolder[A]) addArcs(from, to int, e *Edge, charge float64) {
	if e.To == u.graph.Final() {
		u.final = to
	}
	arc := Arc{From: from, Score: -e.Cost - charge}
	for i, word := range u.graph.RunWords[e.Run] {
		if i > 0 {
			arc.To = u.newState()
			u.arcs, arc = append(u.arcs, A(arc)), Arc{From: arc.To}
		}
		arc.Word = u.graph.Words[word]
	}
	arc.To = to
	u.arcs = append(u.arcs, A(arc))
}

func (u *unfolder[A]) check(ctx context.Context) error {
	// The rest of the limit is left for slices that grow and for uncollected garbage.
	const arcBytes, share = 40, 6
	bytes := int64(u.cuts.Bytes()) + arcBytes*int64(cap(u.arcs)) + 8*int64(cap(u.states))
	switch {
	case len(u.arcs) > min(u.maxArcs, math.MaxInt32-1):
		return fmt.Errorf("the acceptor has more than the limit of %d arcs", u.maxArcs)
	case bytes > u.memory/share:
		return fmt.Errorf("the acceptor needs more than the limit of %d MB of memory", u.memory>>20)
	}
	return ctx.Err()
}

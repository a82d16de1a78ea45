package forest

import (
	"math"

	"github.com/widl-lang/widl/realize/internal/graph"
)

// Heuristics give the cost of finishing a thread. Estimates rank the nodes in a beam, and Bounds are never too high.
type Heuristics struct{ Estimates, Bounds graph.Potentials }

// An unfolding holds the cuts of all parts, as far as they have been reached. All items of a part share them.
type unfolding struct {
	graph *graph.Graph
	Heuristics
	// cuts numbers the vertices. A cut's tag is its part's thread.
	cuts     graph.StateTable
	vertices []vertex
	parts    []*part // by thread
	moves    int
	scratch  graph.Cut
}

// A part is a thread with no owner: that of a shared subexpression, or of the whole.
type part struct {
	thread, start int32
	// breadth is the most points on one level, by which the beam is multiplied.
	breadth int
	// pending holds, for each level, a list of the links that lead there in the item under way.
	pending []int32
	// upperBound prunes links. It is infinite for a shared part, whose callers' costs are not known.
	upperBound float64
}

type vertex struct {
	level int32
	// estimate and bound are the heuristics for finishing the part.
	estimate, bound float64
	// moves is nil until it is first asked for. In a wide vertex, those that read a word come first.
	moves []move
	wide  *wideVertex
}

type move struct {
	edge int32
	// to is noVertex until the move is first taken.
	to   int32
	cost float64
}

const noVertex = -1

func newUnfolding(g *graph.Graph, h Heuristics) unfolding {
	return unfolding{graph: g, Heuristics: h, cuts: graph.StateTable{CutSize: g.CutSize}, parts: make([]*part, len(g.Threads)), scratch: make(graph.Cut, g.CutSize)}
}

func (u *unfolding) bytes() int { return u.cuts.Bytes() + 56*cap(u.vertices) + 16*u.moves }

func (u *unfolding) partOf(thread int32) *part {
	if u.parts[thread] == nil {
		t := &u.graph.Threads[thread]
		p := &part{thread: thread, upperBound: math.Inf(1), pending: make([]int32, u.graph.Points[t.End].Level+1)}
		for _, id := range t.Points {
			level := u.graph.Points[id].Level
			p.pending[level]++
			p.breadth = max(p.breadth, int(p.pending[level]))
		}
		clear(p.pending)
		clear(u.scratch)
		p.start, u.parts[thread] = u.intern(thread, vertex{estimate: u.Estimates[t.Start], bound: u.Bounds[t.Start]}), p
	}
	return u.parts[thread]
}

// intern numbers the cut in scratch.
func (u *unfolding) intern(thread int32, v vertex) int32 {
	id, isNew := u.cuts.Intern(u.scratch, thread)
	if isNew {
		u.vertices = graph.Push(u.vertices, v)
	}
	return id
}

func (u *unfolding) movesOf(p *part, v int32) []move {
	if u.vertices[v].moves == nil {
		var moves []move
		u.graph.EachMove(u.cuts.Cut(v), p.thread, func(edge int32, charge float64) bool {
			moves = append(moves, move{edge, noVertex, u.graph.Edges[edge].Cost + charge})
			return true
		})
		u.vertices[v].moves, u.vertices[v].wide, u.moves = moves, newWideVertex(u.graph, moves), u.moves+cap(moves)
	}
	return u.vertices[v].moves
}

// resolve finds where a move leads.
func (u *unfolding) resolve(p *part, from int32, m *move) {
	g, e := u.graph, &u.graph.Edges[m.edge]
	copy(u.scratch, u.cuts.Cut(from))
	change := func(p graph.Potentials) float64 { return p.Delta(g, e) + p.DroppedDelta(g, u.scratch, e) }
	at := &u.vertices[from]
	to := vertex{level: at.level + g.LevelGain(e), estimate: at.estimate + change(u.Estimates), bound: at.bound + change(u.Bounds)}
	g.EachDropped(u.scratch, e, func(t *graph.Thread, copies uint32) { to.level += int32(copies) * g.Points[t.End].Level })
	g.Advance(u.scratch, e)
	m.to = u.intern(p.thread, to)
}

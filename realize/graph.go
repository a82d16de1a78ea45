package realize

import "github.com/widl-lang/widl/analysis"

// A graph is a WIDL-graph with its ε-edges contracted, in the form that search unfolds.
//
// It is made of threads: one for the whole expression, and one for each argument of an interleave. A
// thread is a lattice of points. An interleave takes up one point of its thread, with edges that enter
// and leave it. Throughout the package, a cost is a negated score, so lower is better.
type graph struct {
	points  []point
	edges   []edge
	threads []thread // in preorder, so that a thread's descendants follow it
	choices []choice

	// What edges emit: a run is a list of atoms, and an atom is a list of words. Run 0 is empty.
	runs      [][]int32
	runWords  [][]int32
	atoms     []string
	words     []string
	atomWords [][]int32

	columns int
	// summing says that the paths of a text must add up to its probability.
	summing bool
	// origins is nil unless the graph is for tracing.
	origins *originTable
	// shuffles says that some interleave allows them. Without any, locks have no effect on cuts.
	shuffles bool
	// mustShuffle says that some interleave has that mode, and penalized that one has a movement penalty.
	mustShuffle, penalized bool

	cutSize int   // in 64-bit words
	trial   cut   // scratch space
	pin     field // the thread within which the next edge must lie
}

type point struct {
	thread int32
	// mark is the value of the thread's position field here.
	mark uint32
	// level is the most edges on a path to here from the start of the thread.
	level int32
	// unitsAhead is the most units that can begin between here and the end of the thread, leaving out
	// those of an interleave at this point.
	unitsAhead int32
	// held points lie within a lock, so that no other thread may move while a cut holds one.
	held   bool
	within *interleave // if this is the point that an interleave takes up
	out    []int32
}

type edgeKind uint8

const (
	emitEdge edgeKind = iota
	enterEdge
	leaveEdge
	finishEdge // the last of every path, at which the models score the end of the text
)

type edge struct {
	from, to int32
	thread   int32
	kind     edgeKind
	mode     mergeMode // of an enterEdge
	run      int32
	phrases  int32
	choice   int32 // the innermost choice that taking this edge makes, or -1
	// cost leaves out the models, and what depends on the order of an interleave's arguments.
	cost float64
}

// A choice is one argument of an "or", linked to the choices that lead to it.
type choice struct {
	outer   int32
	weights analysis.Weights
}

type thread struct {
	start, end int32
	points     []int32 // by mark
	edges      []int32 // in topological order
	// owner is nil for the whole expression's thread.
	owner *interleave
	index int32 // among the owner's threads
	last  int32 // the last descendant
	// copies is how many equal arguments this thread stands for.
	copies uint32
	// dropped is the empty way through an argument whose place in the order cannot matter. No path takes
	// it: leaving the interleave does, for all the arguments that remain. It is nil for most.
	dropped *edge
	// lookalikes are the arguments, this one included, that search places in a fixed order. waitsFor is
	// the one before it.
	lookalikes []*thread
	waitsFor   *thread
	// outerPin is the thread of the nearest lock around this one, or 0.
	outerPin int32

	position field
	placed   field // how many copies have started
}

// A mergeMode says which merges an interleave may still produce.
type mergeMode uint8

const (
	permuting   mergeMode = iota // each argument stays whole
	mustShuffle                  // none has been split yet, and one has to be
	merging                      // any
)

type interleave struct {
	merges analysis.Merges
	thread int32 // the one that holds it
	point  int32
	enter  []int32 // an edge for each mode in which it can start
	leave  int32
	args   []int32 // threads
	// total counts the arguments, copies included; required leaves out those that can be dropped.
	total, required uint32
	// span is the sum of its arguments' levels.
	span       int32
	canShuffle bool
	order      orderCosts

	mode     field
	current  field // 1 + the index of the argument that is under way, unless merging
	finished field
	prefix   field // in order.trie
	gaps     field // for the movement penalty
}

func (g *graph) final() int32 { return g.threads[0].end }

// rise is the least by which an edge raises the sum of a cut's levels, which orders cuts topologically.
func (g *graph) rise(e *edge) int32 {
	rise := g.points[e.to].level - g.points[e.from].level
	if e.kind == leaveEdge {
		rise -= g.points[e.from].within.span
	}
	return rise
}

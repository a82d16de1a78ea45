// Package graph compiles an expression to a WIDL-graph, and unfolds that graph one cut at a time. It knows nothing
// of models or of search.
//
// Start with [Graph] in graph.go, which [Compile] builds. A [Cut] is a state of the unfolding: [Graph.EachMove]
// lists the edges that it can take and [Graph.Advance] takes one. A derivation is a [Path]. [Potentials] bound
// what a cut must still cost. A [Plan] decides whether shared subexpressions are expanded, or compiled once as parts.
//
// Only what packages models, bound and search use is exported, and to them a graph is read-only, apart from
// [BreakSymmetry]. How a cut is packed stays private. A graph has scratch space, so it is not safe for concurrent
// use.
package graph

import (
	"math"

	"github.com/widl-lang/widl/analysis"
)

// A Graph is a WIDL-graph with its ε-edges contracted, in the form that search unfolds.
//
// It is made of threads: one for the whole expression, and one for each argument of an interleave. A
// thread is a lattice of points. An interleave takes up one point of its thread, with edges that enter
// and leave it. Throughout search, a cost is a negated score, so lower is better.
type Graph struct {
	Points  []Point
	Edges   []Edge
	Threads []Thread // in preorder, so that a thread's descendants follow it
	choices []choice
	// The first so many edges and threads are the whole expression's. The rest belong to parts.
	RootEdges, RootThreads int

	// What edges emit: a run is a list of atoms, and an atom is a list of words. Run 0 is empty.
	Runs     [][]int32
	RunWords [][]int32
	Atoms    []string
	Words    []string

	columns int
	// Summing says that the paths of a text must add up to its probability.
	Summing bool
	// origins is nil unless the graph is for tracing.
	origins *originTable
	// hasShuffles says that some interleave allows shuffles. Without any, locks have no effect on cuts.
	hasShuffles bool
	// hasMustShuffle says that some interleave has the mode MustShuffle, and penalized that one has a movement penalty.
	hasMustShuffle, Penalized bool

	CutSize int   // in 64-bit words
	scratch Cut   // scratch space
	pin     field // the thread within which the next edge must lie
}

// A Point is a vertex of one thread.
type Point struct {
	Thread int32
	// Mark is the value of the thread's position field here.
	Mark uint32
	// Level is the most edges on a path to here from the start of the thread.
	Level int32
	// unitsAhead is the most units that can begin between here and the end of the thread, leaving out
	// those of an interleave at this point.
	unitsAhead int32
	// Locked says that the point lies within a lock, so no other thread may move while a cut stands here.
	Locked bool
	Within *Interleave // if this is the point that an interleave takes up
	Out    []int32
}

// An EdgeKind says what an edge does.
type EdgeKind uint8

// An edge emits a run of atoms, enters or leaves an interleave, or ends the text.
const (
	EmitEdge EdgeKind = iota
	EnterEdge
	LeaveEdge
	FinishEdge // the last of every path, at which the models score the end of the text
)

// An Edge joins two points of one thread.
type Edge struct {
	From, To int32
	Thread   int32
	Kind     EdgeKind
	Mode     MergeMode // of an EnterEdge
	Run      int32
	// Callee, unless 0, is the thread of a part. The edge then emits a derivation of that, in place of a run.
	Callee  int32
	phrases int32
	choice  int32 // the innermost choice that taking this edge makes, or -1
	// Cost leaves out the models, and what depends on the order of an interleave's arguments.
	Cost float64
}

// A choice is one argument of an "or", linked to the choices that lead to it.
type choice struct {
	outer   int32
	weights analysis.Weights
}

// A Thread is the lattice of the whole expression, of a part, or of one argument of an interleave.
type Thread struct {
	Start, End int32
	Points     []int32 // by mark
	Edges      []int32 // in topological order
	// Owner is nil for the whole expression's thread, and for a part's.
	Owner *Interleave
	Index int32 // among the owner's threads
	last  int32 // the last descendant
	// Copies is how many equal arguments this thread stands for.
	Copies uint32
	// Dropped is the empty edge of an optional argument whose place in the order cannot matter, or nil. No path
	// takes it: the edge that leaves the interleave drops all the arguments that remain.
	Dropped *Edge
	// SymmetryClass lists the interchangeable arguments, this one included, which search places in a fixed order.
	// placedAfter is the one before this.
	SymmetryClass []*Thread
	placedAfter   *Thread
	// outerPin is the thread of the nearest lock around this one, or 0.
	outerPin int32

	position field
	placed   field // how many copies have started
}

// A MergeMode says which merges an interleave may still produce.
type MergeMode uint8

// An interleave starts in any of these modes, and can go from MustShuffle to merging.
const (
	Permuting   MergeMode = iota // each argument stays whole
	MustShuffle                  // none has been split yet, and one has to be
	merging                      // any
)

// An Interleave holds the threads of its arguments, and the fields of a cut that record its progress.
type Interleave struct {
	merges analysis.Merges
	thread int32 // the one that holds it
	Point  int32
	enter  []int32 // an edge for each mode in which it can start
	Leave  int32
	Args   []int32 // threads
	// Total counts the arguments, copies included; Required leaves out those that can be dropped.
	Total, Required uint32
	// span is the sum of its arguments' levels.
	span       int32
	CanShuffle bool
	Order      OrderCosts

	mode     field
	current  field // 1 + the index of the argument that is under way, unless merging
	finished field
	prefix   field // in Order.trie
	gaps     field // for the movement penalty
}

// Final gives the point at which every path ends.
func (g *Graph) Final() int32 { return g.Threads[0].End }

// LevelGain is the least by which an edge raises the sum of a cut's levels, which orders cuts topologically.
func (g *Graph) LevelGain(e *Edge) int32 {
	rise := g.Points[e.To].Level - g.Points[e.From].Level
	if e.Kind == LeaveEdge {
		rise -= g.Points[e.From].Within.span
	}
	return rise
}

// UsedOnce reports whether no derivation passes a point twice.
func (g *Graph) UsedOnce(p int32) bool {
	t := &g.Threads[g.Points[p].Thread]
	for t.Owner != nil && t.Copies == 1 {
		t = &g.Threads[t.Owner.thread]
	}
	return t.Owner == nil
}

// AddProbabilities adds two probabilities that are given as negated log10.
func AddProbabilities(a, b float64) float64 {
	return min(a, b) - math.Log1p(math.Pow(10, -math.Abs(a-b)))/math.Ln10
}

// Tolerance is how far apart two costs may be and still tie. It covers rounding in long sums.
func Tolerance(cost float64) float64 { return 1e-6 + 1e-11*math.Abs(cost) }

// Package models combines the weighted models of a search, and its word limit, into one automaton over a graph's
// edges. Start with [Product]. The scorers that it is built from are private; only what packages bound and search
// use is exported.
package models

import (
	"math"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// A Weighted is a model with its weight in the score.
type Weighted struct {
	Model  scoring.Model
	Weight float64
}

// A Product is the product automaton of all models, with their weighted scores summed. It reads a graph's edges,
// and is built on demand. A context is one of its states.
type Product struct {
	graph  *graph.Graph
	scorer scoring.Scorer
	// Transitions are cached until they fill mostCacheBytes: in a row for each context if the graph has few runs,
	// and otherwise in a map.
	rows                    [][]span
	sparse                  map[[2]int32]span
	transitions             []Transition
	entries, mostCacheBytes int
	budget                  *budget.Budget
	here, next              []scoring.Transition
	// limit, unless nil, adds a count of words to each context.
	limit *wordLimit
	// ReadCall gives the ways to read an edge that calls a part. A graph with parts needs it.
	ReadCall func(context int32, e *graph.Edge) []Transition
}

// A Transition is one way for the models to read an edge.
type Transition struct {
	To   int32
	Cost float64
}

type span struct{ start, end int32 }

const mostRunsInRows = 512

// NewProduct binds the models that have weight. A maxWords of 0 is no limit.
func NewProduct(b *budget.Budget, g *graph.Graph, weighted []Weighted, request scoring.Request, maxWords int) *Product {
	var sum scoring.Scorer = scoring.Null{}
	for _, model := range weighted {
		if model.Weight == 0 {
			continue
		}
		scorer := scaled{model.Model.Bind(request), model.Weight}
		if scorer.inner == (scoring.Null{}) {
			continue
		}
		if sum == (scoring.Null{}) {
			sum = scorer
		} else {
			sum = &pair{first: sum, second: scorer, ids: map[[2]scoring.State]int32{}}
		}
	}
	table := &Product{graph: g, scorer: sum, mostCacheBytes: int(b.Memory / budget.CacheShare), budget: b, limit: newWordLimit(g, maxWords)}
	if len(g.Runs) > mostRunsInRows {
		table.sparse = map[[2]int32]span{}
	}
	return table
}

// IsNull reports whether no model has any weight.
func (t *Product) IsNull() bool { return t.scorer == scoring.Null{} }

// NoTextFits reports whether even the shortest text is over the word limit.
func (t *Product) NoTextFits() bool { return t.limit != nil && t.limit.spare < 0 }

// Start gives the context before the first word.
func (t *Product) Start() int32 {
	if t.limit != nil {
		return t.limit.context(int32(t.scorer.Start()), 0)
	}
	return int32(t.scorer.Start())
}

// Bytes estimates the memory of the contexts reached. It leaves out the cache, which has a limit of its own.
func (t *Product) Bytes() int {
	if t.limit != nil {
		return t.scorer.Bytes() + 32*len(t.limit.contexts)
	}
	return t.scorer.Bytes()
}

func (t *Product) evictIfFull() {
	t.budget.CacheBytes = int64(8*t.entries + 16*len(t.transitions) + 40*len(t.sparse))
	if t.budget.CacheBytes > int64(t.mostCacheBytes) {
		t.entries, t.transitions = 0, nil
		clear(t.rows)
		clear(t.sparse)
	}
}

// After gives the ways in which the models read an edge from a context. Only a word limit leaves none.
func (t *Product) After(context int32, e *graph.Edge) []Transition {
	if e.Callee != 0 {
		return t.ReadCall(context, e)
	}
	if t.limit != nil {
		return t.limit.after(t, context, e)
	}
	return t.modelsAfter(context, e)
}

// Call splits the context before a call into the one in which the part starts, and a count of words that the part
// need not know. It is false if the part's shortest text would not fit.
func (t *Product) Call(context int32, e *graph.Edge) (inner, carried int32, ok bool) {
	l := t.limit
	if l == nil {
		return context, 0, true
	}
	from := l.contexts[context]
	carried = from.extra + int32(l.fewest.Delta(l.graph, e)+l.fewest.OfCallee(l.graph, e))
	return l.context(from.state, 0), carried, carried <= l.spare
}

// Return joins what [Product.Call] carried to a context of the part. It is false if the words do not fit.
func (t *Product) Return(inner, carried int32) (context int32, ok bool) {
	if carried == 0 {
		return inner, true
	}
	from := t.limit.contexts[inner]
	if from.extra+carried > t.limit.spare {
		return 0, false
	}
	return t.limit.context(from.state, from.extra+carried), true
}

// BackOff is [scoring.BackingOff] for contexts, with a cost in place of the score.
func (t *Product) BackOff(context int32, except []int32) (shorter int32, cost float64, atoms []int32) {
	from := countedContext{state: context}
	if t.limit != nil {
		from = t.limit.contexts[context]
	}
	to, log10, atoms := backOff(t.scorer, scoring.State(from.state), except)
	if t.limit != nil {
		return t.limit.context(int32(to), from.extra), -log10, atoms
	}
	return int32(to), -log10, atoms
}

func (t *Product) modelsAfter(context int32, e *graph.Edge) []Transition {
	run := e.Run
	if e.Kind == graph.FinishEdge {
		run = int32(len(t.graph.Runs))
	}
	if t.sparse != nil {
		found, known := t.sparse[[2]int32{context, run}]
		if !known {
			t.evictIfFull()
			found = t.read(context, e)
			t.sparse[[2]int32{context, run}] = found
		}
		return t.transitions[found.start:found.end]
	}
	for int(context) >= len(t.rows) {
		t.rows = append(t.rows, nil)
	}
	if t.rows[context] == nil {
		t.evictIfFull()
		t.rows[context] = make([]span, len(t.graph.Runs)+1)
		t.entries += len(t.graph.Runs)
	}
	found := &t.rows[context][run]
	if found.end == 0 {
		*found = t.read(context, e)
	}
	return t.transitions[found.start:found.end]
}

func (t *Product) read(context int32, e *graph.Edge) span {
	start := int32(len(t.transitions))
	t.here = append(t.here[:0], scoring.Transition{To: scoring.State(context)})
	if e.Kind == graph.FinishEdge {
		t.here[0] = scoring.Transition{Log10: t.scorer.End(scoring.State(context))}
	}
	for _, atom := range t.graph.Runs[e.Run] {
		t.here, t.next = readAtom(t.scorer, t.here, atom, t.next[:0]), t.here
	}
	for _, way := range t.here {
		t.transitions = append(t.transitions, Transition{int32(way.To), -way.Log10})
	}
	return span{start, int32(len(t.transitions))}
}

// readAtom extends scored states by an atom, keeping the best way into each state.
func readAtom(scorer scoring.Scorer, from []scoring.Transition, atom int32, into []scoring.Transition) []scoring.Transition {
	for _, way := range from {
		start := len(into)
		into = scorer.Next(way.To, int(atom), into)
		for i := start; i < len(into); i++ {
			into[i].Log10 += way.Log10
		}
	}
	if len(from) == 1 {
		return into
	}
	best, places := into[:0], map[scoring.State]int{}
	for _, way := range into {
		if i, seen := places[way.To]; seen {
			best[i].Log10 = math.Max(best[i].Log10, way.Log10)
		} else {
			places[way.To], best = len(best), append(best, way)
		}
	}
	return best
}

// Range bounds the models' score for an edge, over all contexts.
func (t *Product) Range(e *graph.Edge) scoring.Range {
	if e.Kind == graph.FinishEdge {
		return t.scorer.EndRange()
	}
	var sum scoring.Range
	for _, atom := range t.graph.Runs[e.Run] {
		sum = sum.Plus(t.scorer.Range(int(atom)))
	}
	return sum
}

// ScorePath gives one model's unweighted score for a path of the graph to whose atoms it is bound.
func ScorePath(scorer scoring.Scorer, g *graph.Graph, edges []int32) float64 {
	here := []scoring.Transition{{To: scorer.Start()}}
	var spare []scoring.Transition
	for _, id := range edges {
		for _, atom := range g.Runs[g.Edges[id].Run] {
			here, spare = readAtom(scorer, here, atom, spare[:0]), here
		}
	}
	best := math.Inf(-1)
	for _, way := range here {
		best = max(best, way.Log10+scorer.End(way.To))
	}
	return best
}

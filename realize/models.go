package realize

import (
	"math"

	"github.com/widl-lang/widl/internal/scoring"
)

// A contextTable is the weighted sum of all models, over a graph's runs, with recent answers remembered.
// A context is a state of that sum.
type contextTable struct {
	graph  *graph
	scorer scoring.Scorer
	// Transitions are kept until they fill mostBytes. Few runs get a row for each context, and many a map.
	rows               [][]transitionRange
	sparse             map[[2]int32]transitionRange
	transitions        []transition
	entries, mostBytes int
	// remembered is told their size.
	remembered *int64
	here, next []scoring.Transition
	// limit, unless nil, adds a count of words to each context.
	limit *wordLimit
}

type transition struct {
	to   int32
	cost float64
}

type transitionRange struct{ start, end int32 }

const mostRunsInRows = 512

func newContextTable(g *graph, s *Scoring, itemized bool, mostBytes int) *contextTable {
	request := scoring.Request{Atoms: g.atoms, Fragment: s.Fragment, Itemized: itemized}
	var sum scoring.Scorer = silence{}
	for _, model := range s.Models {
		if model.Weight == 0 {
			continue
		}
		scorer := scaled{model.Model.Bind(request), model.Weight}
		if _, isFirst := sum.(silence); isFirst {
			sum = scorer
		} else {
			sum = &pair{first: sum, second: scorer, ids: map[[2]scoring.State]int32{}}
		}
	}
	table := &contextTable{graph: g, scorer: sum, mostBytes: mostBytes, remembered: new(int64)}
	if len(g.runs) > mostRunsInRows {
		table.sparse = map[[2]int32]transitionRange{}
	}
	return table
}

func (t *contextTable) start() int32 {
	if t.limit != nil {
		return t.limit.context(int32(t.scorer.Start()), 0)
	}
	return int32(t.scorer.Start())
}

// bytes leaves out the remembered transitions, which have a limit of their own.
func (t *contextTable) bytes() int {
	if t.limit != nil {
		return t.scorer.Bytes() + 32*len(t.limit.contexts)
	}
	return t.scorer.Bytes()
}

func (t *contextTable) forgetIfFull() {
	if *t.remembered = int64(8*t.entries + 16*len(t.transitions) + 40*len(t.sparse)); *t.remembered > int64(t.mostBytes) {
		t.entries, t.transitions = 0, nil
		clear(t.rows)
		clear(t.sparse)
	}
}

// after gives the ways in which the models read an edge from a context. Only a word limit leaves none.
func (t *contextTable) after(context int32, e *edge) []transition {
	if t.limit != nil {
		return t.limit.after(t, context, e)
	}
	return t.modelsAfter(context, e)
}

func (t *contextTable) modelsAfter(context int32, e *edge) []transition {
	run := e.run
	if e.kind == finishEdge {
		run = int32(len(t.graph.runs))
	}
	if t.sparse != nil {
		found, known := t.sparse[[2]int32{context, run}]
		if !known {
			t.forgetIfFull()
			found = t.read(context, e)
			t.sparse[[2]int32{context, run}] = found
		}
		return t.transitions[found.start:found.end]
	}
	for int(context) >= len(t.rows) {
		t.rows = append(t.rows, nil)
	}
	if t.rows[context] == nil {
		t.forgetIfFull()
		t.rows[context] = make([]transitionRange, len(t.graph.runs)+1)
		t.entries += len(t.graph.runs)
	}
	found := &t.rows[context][run]
	if found.end == 0 {
		*found = t.read(context, e)
	}
	return t.transitions[found.start:found.end]
}

func (t *contextTable) read(context int32, e *edge) transitionRange {
	start := int32(len(t.transitions))
	t.here = append(t.here[:0], scoring.Transition{To: scoring.State(context)})
	if e.kind == finishEdge {
		t.here[0] = scoring.Transition{Log10: t.scorer.End(scoring.State(context))}
	}
	for _, atom := range t.graph.runs[e.run] {
		t.here, t.next = readAtom(t.scorer, t.here, atom, t.next[:0]), t.here
	}
	for _, way := range t.here {
		t.transitions = append(t.transitions, transition{int32(way.To), -way.Log10})
	}
	return transitionRange{start, int32(len(t.transitions))}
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

// outlook describes the models' score for an edge, from whatever context.
func (t *contextTable) outlook(e *edge) scoring.Outlook {
	if e.kind == finishEdge {
		return t.scorer.EndOutlook()
	}
	var sum scoring.Outlook
	for _, atom := range t.graph.runs[e.run] {
		sum = addOutlooks(sum, t.scorer.Outlook(int(atom)))
	}
	return sum
}

package models

import (
	"github.com/widl-lang/widl/realize/internal/graph"
)

// A wordLimit keeps a search to the texts of at most so many words. It counts only the words by which a path's
// shortest completion exceeds the shortest text. So a path is pruned as soon as it cannot fit, and a bag of words,
// whose texts all have one length, needs no extra contexts.
type wordLimit struct {
	// spare is the limit less the length of the shortest text. If it is negative, no text fits.
	spare int32
	// fewest gives the fewest words from each point to the end of its thread.
	fewest graph.Potentials
	graph  *graph.Graph

	ids      map[countedContext]int32
	contexts []countedContext
	ways     []Transition
}

type countedContext struct{ state, extra int32 }

// newWordLimit gives nil if no text is too long.
func newWordLimit(g *graph.Graph, most int) *wordLimit {
	if most == 0 {
		return nil
	}
	start := g.Threads[0].Start
	if longest := -g.WordsToEnd(-1)[start]; longest <= float64(most) {
		return nil
	}
	fewest := g.WordsToEnd(1)
	return &wordLimit{spare: int32(most) - int32(fewest[start]), fewest: fewest, graph: g, ids: map[countedContext]int32{}}
}

func (l *wordLimit) context(state, extra int32) int32 {
	id, _ := graph.Intern(l.ids, &l.contexts, countedContext{state, extra})
	return id
}

// after is [Product.After] for counted contexts. It gives no transition for an edge that exceeds the limit.
func (l *wordLimit) after(t *Product, context int32, e *graph.Edge) []Transition {
	from := l.contexts[context]
	extra := from.extra + int32(len(l.graph.RunWords[e.Run])) + int32(l.fewest.Delta(l.graph, e))
	if extra > l.spare {
		return nil
	}
	if e.Kind == graph.FinishEdge {
		extra = 0 // All paths end in one state.
	}
	ways := t.modelsAfter(from.state, e)
	// A caller may still be reading an earlier answer, so none is written over.
	if len(l.ways)+len(ways) > cap(l.ways) {
		l.ways = make([]Transition, 0, max(1024, len(ways)))
	}
	first := len(l.ways)
	for _, way := range ways {
		l.ways = append(l.ways, Transition{l.context(way.To, extra), way.Cost})
	}
	return l.ways[first:]
}

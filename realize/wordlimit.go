package realize

// A wordLimit keeps a search to the texts of at most so many words. It counts only the words by which a
// path has outgrown the shortest text. So a path is cut off as soon as it cannot end in time, and a bag,
// whose texts have one length, costs nothing.
type wordLimit struct {
	// spare is the limit less the length of the shortest text. If it is negative, no text fits.
	spare int32
	// fewest prices each point at the fewest words from it to the end of its thread.
	fewest priceList
	graph  *graph

	ids      map[countedContext]int32
	contexts []countedContext
	ways     []transition
}

type countedContext struct{ models, spent int32 }

// newWordLimit gives nil if no text is too long.
func newWordLimit(g *graph, most int) *wordLimit {
	if most == 0 {
		return nil
	}
	words := func(sign float64) priceList {
		return g.restPrices(func(id int32) float64 { return sign * float64(len(g.runWords[g.edges[id].run])) }, nil)
	}
	start := g.threads[0].start
	if longest := -words(-1)[start]; longest <= float64(most) {
		return nil
	}
	fewest := words(1)
	return &wordLimit{spare: int32(most) - int32(fewest[start]), fewest: fewest, graph: g, ids: map[countedContext]int32{}}
}

func (l *wordLimit) context(models, spent int32) int32 {
	id, _ := intern(l.ids, &l.contexts, countedContext{models, spent})
	return id
}

// after is [contextTable.after] for counted contexts. It gives no way along an edge that passes the limit.
func (l *wordLimit) after(t *contextTable, context int32, e *edge) []transition {
	from := l.contexts[context]
	spent := from.spent + int32(len(l.graph.runWords[e.run])) + int32(l.fewest.shift(l.graph, e))
	if spent > l.spare {
		return nil
	}
	if e.kind == finishEdge {
		spent = 0 // All paths end in one state.
	}
	ways := t.modelsAfter(from.models, e)
	// A caller may still be reading an earlier answer, so none is written over.
	if len(l.ways)+len(ways) > cap(l.ways) {
		l.ways = make([]transition, 0, max(1024, len(ways)))
	}
	first := len(l.ways)
	for _, way := range ways {
		l.ways = append(l.ways, transition{l.context(way.to, spent), way.cost})
	}
	return l.ways[first:]
}

// findFit looks for any text within the word limit, where a dive could not. That happens only when a
// shuffle is due and the shortest choices leave nothing to split.
func (s *search) findFit() {
	for size := 8 * s.options.K; len(s.best) == 0 && s.unsettled(); size = widen(size, 4) {
		outcome := s.sweeper.run(s.outlook, beamOf(size), s.ceiling())
		s.adoptOutcome(outcome)
		if outcome.finished && isInfinite(outcome.leastDiscarded) && len(s.best) == 0 {
			s.proved = true
		}
	}
	if len(s.best) > 0 {
		s.firstGuess = s.best[0].path
	}
}

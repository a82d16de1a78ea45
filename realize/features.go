package realize

import (
	"math"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/scoring"
)

func (g *graph) text(edges []int32) string {
	var text strings.Builder
	for _, id := range edges {
		for _, atom := range g.runs[g.edges[id].run] {
			if text.Len() > 0 {
				text.WriteByte(' ')
			}
			text.WriteString(g.atoms[atom])
		}
	}
	return text.String()
}

// A pathReader takes the score of a path apart into its features.
type pathReader struct {
	*graph
	scoring *Scoring
	scorers []scoring.Scorer
}

func newPathReader(g *graph, s *Scoring) *pathReader {
	reader := &pathReader{graph: g, scoring: s}
	for _, model := range s.Models {
		reader.scorers = append(reader.scorers, model.Model.Bind(scoring.Request{Atoms: g.atoms, Fragment: s.Fragment, Itemized: true}))
	}
	return reader
}

func (r *pathReader) realization(edges []int32) Realization {
	features := r.ownFeatures(edges)
	features.Models = make([]float64, len(r.scorers))
	for i, scorer := range r.scorers {
		features.Models[i] = r.modelScore(scorer, edges)
	}
	return Realization{Text: r.text(edges), Score: r.scoring.total(features), Features: features}
}

// A mergeRecord is how a path has gone through an interleave so far.
type mergeRecord struct {
	mode  mergeMode
	order []int32
}

func (r *pathReader) ownFeatures(edges []int32) Features {
	features := Features{Columns: make([]float64, r.columns)}
	addWeights := func(weights analysis.Weights, times float64) {
		for column := range features.Columns {
			features.Columns[column] += times * weights.Column(column)
		}
	}
	addEdge := func(e *edge, times uint32) {
		features.Words += int(times) * len(r.runWords[e.run])
		features.Phrases += int(times) * int(e.phrases)
		for id := e.choice; id >= 0; id = r.choices[id].outer {
			addWeights(r.choices[id].weights, float64(times))
		}
	}
	records, c := map[*interleave]*mergeRecord{}, make(cut, r.cutSize)
	for _, id := range edges {
		e := &r.edges[id]
		addEdge(e, 1)
		r.eachDropped(c, e, func(t *thread, copies uint32) { addEdge(t.dropped, copies) })
		if t := &r.threads[e.thread]; t.owner != nil && e.from == t.start {
			records[t.owner].order = append(records[t.owner].order, t.index)
		}
		if e.kind == enterEdge {
			records[r.points[e.to].within] = &mergeRecord{mode: e.mode}
		}
		if e.kind == leaveEdge {
			m := r.points[e.from].within
			weights, distance := m.weightOf(records[m])
			addWeights(weights, 1)
			addWeights(analysis.Weights{-math.Log10E}, float64(distance))
		}
		r.advance(c, e)
	}
	return features
}

// weightOf gives the log10 weights of a merge, and the distance for which it is further penalized.
func (m *interleave) weightOf(record *mergeRecord) (weights analysis.Weights, distance int) {
	if record.mode != permuting {
		return m.merges.Shuffle, 0
	}
	prefix := uint32(0)
	for _, arg := range record.order {
		prefix, _ = m.order.place(prefix, arg, 0)
	}
	if prefix != m.order.offTrie() {
		return m.order.trie[prefix].listed, 0
	}
	if m.merges.Penalized {
		places := make([]int, len(record.order)+1)
		for place, arg := range record.order {
			places[arg+1] = place + 1
		}
		for arg := 1; arg < len(places); arg++ {
			jump := places[arg] - places[arg-1] - 1
			distance += max(jump, -jump)
		}
	}
	return m.merges.Other, distance
}

func (r *pathReader) modelScore(scorer scoring.Scorer, edges []int32) float64 {
	here := []scoring.Transition{{To: scorer.Start()}}
	var spare []scoring.Transition
	for _, id := range edges {
		for _, atom := range r.runs[r.edges[id].run] {
			here, spare = readAtom(scorer, here, atom, spare[:0]), here
		}
	}
	best := math.Inf(-1)
	for _, way := range here {
		best = max(best, way.Log10+scorer.End(way.To))
	}
	return best
}

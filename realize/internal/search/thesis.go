package search

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// runThesisAlgorithm runs one of the algorithms of the thesis (3.4), which unfold the same graph as Auto does.
func (s *search) runThesisAlgorithm() {
	switch s.options.Algorithm {
	case breadthFirst:
		s.sweep(s.atomGuide, noBeam)
	case beamSearch:
		b := noBeam
		if s.options.BeamSize > 0 {
			b.size = min(s.options.BeamSize, b.size)
		}
		if s.options.BeamRatio > 0 {
			b.margin = -math.Log10(s.options.BeamRatio)
		}
		s.sweep(newEventGuide(s), b)
	case kSteps:
		s.aStar(newEventGuide(s), s.options.Steps)
	default:
		s.aStar(newEventGuide(s), math.MaxInt32)
	}
}

type openPath struct {
	bound.Hypothesis
	state int32
	trail int32
	text  int32
	units int32
}

// aStar extends the hypothesis with the lowest bound, but discards one that is more than mostLag units
// shorter than the longest extended so far. A state is extended once for each of its K best texts.
func (s *search) aStar(guide guide, mostLag int) {
	var (
		g          = s.graph
		queue      graph.MinQueue[openPath]
		states     = graph.StateTable{CutSize: g.CutSize}
		extensions []int
		steps      trail
		texts      = textTable{}
		extended   = map[[2]int32]bool{}
		successors []bound.Successor
		found      []graph.Path
		longest    int32
		discarded  = math.Inf(1)
		here, next = make(graph.Cut, g.CutSize), make(graph.Cut, g.CutSize)
	)
	enqueue := func(p openPath) {
		var isNew bool
		p.state, isNew = states.Intern(next, p.Context)
		if isNew {
			extensions = append(extensions, 0)
		}
		// Among bounds that tie, the longer path goes first; otherwise a plateau would be searched in full.
		queue.Push(p.Bound-1e-10*float64(p.units), p)
	}
	enqueue(openPath{Hypothesis: guide.Start(), trail: -1})
	for len(queue) > 0 && len(found) < s.options.K {
		mayGoOn := s.Spend(budget.MoveWork) && s.Hold(states.Bytes()+56*cap(queue)+8*cap(steps)+32*(len(texts)+len(extended)), budget.States)
		if !mayGoOn {
			break
		}
		_, p := queue.Pop()
		if extensions[p.state] == s.options.K || extended[[2]int32{p.state, p.text}] {
			continue
		}
		if int(longest-p.units) > mostLag {
			discarded = min(discarded, p.Bound)
			continue
		}
		extensions[p.state]++
		if extensions[p.state] == 1 {
			s.states++
		}
		extended[[2]int32{p.state, p.text}], longest = true, max(longest, p.units)
		if p.trail >= 0 && g.Edges[steps[p.trail].edge].Kind == graph.FinishEdge {
			edges := steps.edges(p.trail)
			slices.Reverse(edges)
			found = append(found, graph.Path{Edges: edges, Cost: p.Cost})
			continue
		}
		copy(here, states.Cut(p.state))
		successors = guide.Expand(&p.Hypothesis, here, math.Inf(1), successors[:0])
		for _, successor := range successors {
			e := &g.Edges[successor.Edge]
			longer := openPath{Hypothesis: successor.Hypothesis, trail: steps.extend(p.trail, successor.Edge), text: p.text, units: p.units}
			if e.Kind == graph.EmitEdge {
				longer.units++
			}
			if s.options.K > 1 {
				for _, word := range g.RunWords[e.Run] {
					longer.text = texts.extend(longer.text, word)
				}
			}
			copy(next, here)
			g.Advance(next, e)
			enqueue(longer)
		}
	}
	s.addPaths(found...)
	if s.Exhausted {
		return // the last expansion may have been cut short
	}
	if len(queue) > 0 {
		discarded = min(discarded, queue[0].Item.Bound)
	}
	s.conclude(discarded)
}

package realize

import (
	"math"
	"slices"
)

// This file holds the thesis's own algorithms (3.4), which unfold the same graph as Auto does.

func (s *search) runThesisAlgorithm() {
	switch o := &s.options; o.Algorithm {
	case BreadthFirst:
		s.sweep(s.outlook, noBeam)
	case Beam:
		b := noBeam
		if o.BeamSize > 0 {
			b.size = min(o.BeamSize, b.size)
		}
		if o.BeamRatio > 0 {
			b.margin = -math.Log10(o.BeamRatio)
		}
		s.sweep(newEventGuide(s), b)
	case KSteps:
		s.aStar(newEventGuide(s), o.Steps)
	default:
		s.aStar(newEventGuide(s), math.MaxInt32)
	}
}

type openPath struct {
	hypothesis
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
		queue      minQueue[openPath]
		states     = stateTable{cutSize: g.cutSize}
		extensions []int
		steps      trail
		texts      = textTable{}
		extended   = map[[2]int32]bool{}
		successors []successor
		found      []path
		longest    int32
		discarded  = math.Inf(1)
		here, next = make(cut, g.cutSize), make(cut, g.cutSize)
	)
	enqueue := func(p openPath) {
		var isNew bool
		if p.state, isNew = states.intern(next, p.context); isNew {
			extensions = append(extensions, 0)
		}
		// Among bounds that tie, the longer path goes first; otherwise a plateau would be searched in full.
		queue.push(p.bound-1e-10*float64(p.units), p)
	}
	enqueue(openPath{hypothesis: guide.start(), trail: -1})
	for len(queue) > 0 && len(found) < s.options.K && s.spend(moveWork) &&
		s.hold(states.bytes()+56*cap(queue)+8*cap(steps)+32*(len(texts)+len(extended)), heldStates) {
		_, p := queue.pop()
		if extensions[p.state] == s.options.K || extended[[2]int32{p.state, p.text}] {
			continue
		}
		if int(longest-p.units) > mostLag {
			discarded = min(discarded, p.bound)
			continue
		}
		if extensions[p.state]++; extensions[p.state] == 1 {
			s.states++
		}
		extended[[2]int32{p.state, p.text}], longest = true, max(longest, p.units)
		if p.trail >= 0 && g.edges[steps[p.trail].edge].kind == finishEdge {
			edges := steps.edges(p.trail)
			slices.Reverse(edges)
			found = append(found, path{edges, p.cost})
			continue
		}
		copy(here, states.cut(p.state))
		successors = guide.expand(&p.hypothesis, here, math.Inf(1), successors[:0])
		for _, successor := range successors {
			e := &g.edges[successor.edge]
			longer := openPath{hypothesis: successor.hypothesis, trail: steps.extend(p.trail, successor.edge), text: p.text, units: p.units}
			if e.kind == emitEdge {
				longer.units++
			}
			if s.options.K > 1 {
				for _, word := range g.runWords[e.run] {
					longer.text = texts.extend(longer.text, word)
				}
			}
			copy(next, here)
			g.advance(next, e)
			enqueue(longer)
		}
	}
	s.adopt(found...)
	if s.spent {
		return // the last expansion may have been cut short
	}
	if len(queue) > 0 {
		discarded = min(discarded, queue[0].item.bound)
	}
	s.conclude(discarded)
}

package search

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A beam limits the hypotheses that a sweep extends at each level.
type beam struct {
	size int
	// margin is how far a hypothesis's estimate may lie above the level's best.
	margin float64
}

var noBeam = beam{math.MaxInt32, math.Inf(1)}

func beamOf(size int) beam { return beam{size, math.Inf(1)} }

// A sweeper runs a beam search over the unfolding, level by level. It recombines the hypotheses that reach the
// same cut and context, and keeps its buffers from one sweep to the next.
type sweeper struct {
	*graph.Graph
	*budget.Budget
	product *models.Product
	// keepsRecombined records every path into a state, and not only the best, as a k-best list needs.
	keepsRecombined bool

	beam       beam
	levels     []*level
	spare      []*level
	levelBytes int
	scratch    graph.Cut
	estimates  []float64
	outcome    outcome
}

// An outcome is the result of one sweep.
type outcome struct {
	finished bool
	lattice  lattice
	// leastDiscarded is the lowest bound of any hypothesis that the beam pruned.
	leastDiscarded float64
	states         int
}

// A level gathers the states whose cuts have the same sum of levels.
type level struct {
	graph.StateTable
	entries    []entry
	recombined []recombination
	// cutoff is the worst estimate that can still stay in the beam. It is recomputed at nextCutoff entries.
	cutoff     float64
	nextCutoff int
}

// An entry is the best hypothesis for a state, with the lattice node and the edge by which it came.
type entry struct {
	bound.Hypothesis
	from, edge     int32
	lastRecombined int32 // 1 + an index into the level's recombined, or 0
}

// A recombination is a worse path into a state. Those of one state form a linked list.
type recombination struct {
	link
	previous int32
}

func (l *level) bytes() int { return l.Bytes() + 48*cap(l.entries) + 24*cap(l.recombined) }

// run sweeps the hypotheses whose bound lies under upperBound. The outcome is valid until the next run.
func (s *sweeper) run(guide guide, beam beam, upperBound float64) *outcome {
	if s.levels == nil {
		s.levels, s.scratch = make([]*level, s.Points[s.Final()].Level+1), make(graph.Cut, s.CutSize)
	}
	s.beam = beam
	s.outcome = outcome{lattice: s.outcome.lattice.emptied(), leastDiscarded: math.Inf(1)}
	clear(s.scratch)
	s.insert(s.levelAt(0), -1, &bound.Successor{Hypothesis: guide.Start()})
	var successors []bound.Successor
	for height, here := range s.levels {
		if here == nil {
			continue
		}
		s.eachSurvivor(here, func(id int32) bool {
			node, c := s.outcome.lattice.add(&here.entries[id], here.recombined), here.Cut(id)
			s.outcome.states++
			if s.HasParts() {
				s.outcome.lattice.contexts = append(s.outcome.lattice.contexts, here.entries[id].Context)
			}
			if height == len(s.levels)-1 {
				s.outcome.lattice.final = node
			}
			successors = guide.Expand(&here.entries[id].Hypothesis, c, upperBound, successors[:0])
			for i := range successors {
				s.offer(int32(height), node, c, &successors[i])
			}
			return s.Spend((budget.MoveWork+s.CutSize)*(4+len(successors))) && s.withinMemory()
		})
		s.levels[height], s.spare = nil, append(s.spare, here)
	}
	s.outcome.finished = !s.Exhausted
	return &s.outcome
}

func (s *sweeper) withinMemory() bool {
	return s.Hold(s.levelBytes+s.outcome.lattice.bytes(), budget.States) && (s.product == nil || s.Hold(s.product.Bytes(), budget.Contexts))
}

func (s *sweeper) levelAt(height int32) *level {
	if s.levels[height] == nil {
		l := &level{StateTable: graph.StateTable{CutSize: s.CutSize}}
		if last := len(s.spare) - 1; last >= 0 {
			l, s.spare = s.spare[last], s.spare[:last]
		}
		l.Reset()
		l.entries, l.recombined, l.cutoff, l.nextCutoff = l.entries[:0], l.recombined[:0], math.Inf(1), 2*s.beam.size
		s.levels[height] = l
	}
	return s.levels[height]
}

func (s *sweeper) offer(height, from int32, c graph.Cut, next *bound.Successor) {
	e := &s.Edges[next.Edge]
	height += s.LevelGain(e)
	if e.Kind == graph.LeaveEdge {
		s.EachDropped(c, e, func(t *graph.Thread, copies uint32) { height += int32(copies) * s.Points[t.End].Level })
	}
	into := s.levelAt(height)
	if next.Estimate > into.cutoff {
		s.discard(&next.Hypothesis)
		return
	}
	copy(s.scratch, c)
	s.Advance(s.scratch, e)
	s.insert(into, from, next)
	if len(into.entries) >= into.nextCutoff {
		into.cutoff, into.nextCutoff = s.cutoffOf(into), into.nextCutoff+into.nextCutoff/2
	}
}

// insert adds a hypothesis for the cut in scratch.
func (s *sweeper) insert(into *level, from int32, next *bound.Successor) {
	before := into.bytes()
	id, isNew := into.Intern(s.scratch, next.Context)
	if isNew {
		into.entries = graph.Push(into.entries, entry{Hypothesis: next.Hypothesis, from: from, edge: next.Edge})
	} else if known := &into.entries[id]; s.Summing {
		known.Cost = graph.AddProbabilities(known.Cost, next.Cost)
	} else {
		worse := link{from, next.Edge, next.Cost}
		if next.Cost < known.Cost {
			worse = link{known.from, known.edge, known.Cost}
			known.Hypothesis, known.from, known.edge = next.Hypothesis, from, next.Edge
		}
		if s.keepsRecombined {
			into.recombined = graph.Push(into.recombined, recombination{worse, known.lastRecombined})
			known.lastRecombined = int32(len(into.recombined))
		}
	}
	s.levelBytes += into.bytes() - before
}

func (s *sweeper) discard(h *bound.Hypothesis) {
	if h.Bound < s.outcome.leastDiscarded {
		s.outcome.leastDiscarded = h.Bound
	}
}

// cutoffOf gives the worst estimate that the beam keeps at a level.
func (s *sweeper) cutoffOf(l *level) float64 {
	if len(l.entries) <= s.beam.size && math.IsInf(s.beam.margin, 1) {
		return math.Inf(1)
	}
	s.estimates = s.estimates[:0]
	for i := range l.entries {
		s.estimates = append(s.estimates, l.entries[i].Estimate)
	}
	return min(slices.Min(s.estimates)+s.beam.margin, nthSmallest(s.estimates, min(s.beam.size, len(s.estimates))-1))
}

// eachSurvivor visits the states that the beam keeps. Of those that tie for its last places, it keeps the first.
func (s *sweeper) eachSurvivor(l *level, visit func(id int32) bool) {
	if s.Exhausted || len(l.entries) == 0 {
		return
	}
	cutoff, room := s.cutoffOf(l), s.beam.size
	for i := range l.entries {
		if l.entries[i].Estimate < cutoff {
			room--
		}
	}
	for i := range l.entries {
		h := &l.entries[i].Hypothesis
		if h.Estimate == cutoff {
			room--
		}
		if h.Estimate > cutoff || h.Estimate == cutoff && room < 0 {
			s.discard(h)
		} else if !visit(int32(i)) {
			return
		}
	}
}

// nthSmallest reorders values to find the one that sorting would put at index n.
func nthSmallest(values []float64, n int) float64 {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[(low+high)/2], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
	return values[n]
}

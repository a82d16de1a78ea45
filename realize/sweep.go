package realize

import (
	"math"
	"slices"
)

// A beam limits the hypotheses that a sweep extends at each level.
type beam struct {
	size int
	// margin is how far a hypothesis's promise may lie above the level's best.
	margin float64
}

var noBeam = beam{math.MaxInt32, math.Inf(1)}

func beamOf(size int) beam { return beam{size, math.Inf(1)} }

// A sweeper unfolds a graph level by level, joining the paths that reach the same cut and context.
// It keeps its buffers from one sweep to the next.
type sweeper struct {
	*graph
	*budget
	contexts *contextTable
	// keepsRivals records every path into a state, and not only the best, as a k-best list needs.
	keepsRivals bool

	beam       beam
	levels     []*level
	spare      []*level
	levelBytes int
	scratch    cut
	promises   []float64
	outcome    outcome
}

type outcome struct {
	finished bool
	lattice  lattice
	// leastDiscarded is the lowest bound of any hypothesis that the beam turned away.
	leastDiscarded float64
	states         int
}

// A level gathers the states whose cuts have the same sum of levels.
type level struct {
	stateTable
	entries []entry
	rivals  []rival
	// cutoff is the promise that a hypothesis must beat to have a chance of staying in the beam.
	cutoff     float64
	nextCutoff int
}

type entry struct {
	hypothesis
	from, edge int32
	rival      int32 // 1 + the last in its list
}

type rival struct {
	link
	previous int32
}

func (l *level) bytes() int { return l.stateTable.bytes() + 48*cap(l.entries) + 24*cap(l.rivals) }

// run sweeps the hypotheses whose bound lies under the ceiling. The outcome is valid until the next run.
func (s *sweeper) run(guide guide, beam beam, ceiling float64) *outcome {
	if s.levels == nil {
		s.levels, s.scratch = make([]*level, s.points[s.final()].level+1), make(cut, s.cutSize)
	}
	s.beam = beam
	s.outcome = outcome{lattice: s.outcome.lattice.emptied(), leastDiscarded: math.Inf(1)}
	clear(s.scratch)
	s.insert(s.levelAt(0), -1, &successor{hypothesis: guide.start()})
	var successors []successor
	for height, here := range s.levels {
		if here == nil {
			continue
		}
		s.eachSurvivor(here, func(id int32) bool {
			node, c := s.outcome.lattice.add(&here.entries[id], here.rivals), here.cut(id)
			s.outcome.states++
			if height == len(s.levels)-1 {
				s.outcome.lattice.final = node
			}
			successors = guide.expand(&here.entries[id].hypothesis, c, ceiling, successors[:0])
			for i := range successors {
				s.offer(int32(height), node, c, &successors[i])
			}
			return s.spend((moveWork+s.cutSize)*(4+len(successors))) && s.withinMemory()
		})
		s.levels[height], s.spare = nil, append(s.spare, here)
	}
	s.outcome.finished = !s.spent
	return &s.outcome
}

func (s *sweeper) withinMemory() bool {
	return s.hold(s.levelBytes+s.outcome.lattice.bytes(), heldStates) && (s.contexts == nil || s.hold(s.contexts.bytes(), heldContexts))
}

func (s *sweeper) levelAt(height int32) *level {
	if s.levels[height] == nil {
		l := &level{stateTable: stateTable{cutSize: s.cutSize}}
		if last := len(s.spare) - 1; last >= 0 {
			l, s.spare = s.spare[last], s.spare[:last]
		}
		l.reset()
		l.entries, l.rivals, l.cutoff, l.nextCutoff = l.entries[:0], l.rivals[:0], math.Inf(1), 2*s.beam.size
		s.levels[height] = l
	}
	return s.levels[height]
}

func (s *sweeper) offer(height, from int32, c cut, next *successor) {
	e := &s.edges[next.edge]
	height += s.rise(e)
	if e.kind == leaveEdge {
		s.eachDropped(c, e, func(t *thread, copies uint32) { height += int32(copies) * s.points[t.end].level })
	}
	into := s.levelAt(height)
	if next.promise > into.cutoff {
		s.discard(&next.hypothesis)
		return
	}
	copy(s.scratch, c)
	s.advance(s.scratch, e)
	s.insert(into, from, next)
	if len(into.entries) >= into.nextCutoff {
		into.cutoff, into.nextCutoff = s.cutoffOf(into), into.nextCutoff+into.nextCutoff/2
	}
}

// insert adds a hypothesis for the cut in scratch.
func (s *sweeper) insert(into *level, from int32, next *successor) {
	before := into.bytes()
	if id, isNew := into.intern(s.scratch, next.context); isNew {
		into.entries = push(into.entries, entry{hypothesis: next.hypothesis, from: from, edge: next.edge})
	} else if known := &into.entries[id]; s.summing {
		known.cost = addProbabilities(known.cost, next.cost)
	} else {
		loser := link{from, next.edge, next.cost}
		if next.cost < known.cost {
			loser = link{known.from, known.edge, known.cost}
			known.hypothesis, known.from, known.edge = next.hypothesis, from, next.edge
		}
		if s.keepsRivals {
			into.rivals = push(into.rivals, rival{loser, known.rival})
			known.rival = int32(len(into.rivals))
		}
	}
	s.levelBytes += into.bytes() - before
}

func (s *sweeper) discard(h *hypothesis) {
	if h.bound < s.outcome.leastDiscarded {
		s.outcome.leastDiscarded = h.bound
	}
}

// cutoffOf gives the worst promise that the beam keeps at a level.
func (s *sweeper) cutoffOf(l *level) float64 {
	if len(l.entries) <= s.beam.size && math.IsInf(s.beam.margin, 1) {
		return math.Inf(1)
	}
	s.promises = s.promises[:0]
	for i := range l.entries {
		s.promises = append(s.promises, l.entries[i].promise)
	}
	return min(slices.Min(s.promises)+s.beam.margin, nthSmallest(s.promises, min(s.beam.size, len(s.promises))-1))
}

// eachSurvivor visits the states that the beam keeps. Of those that tie for its last places, it keeps the first.
func (s *sweeper) eachSurvivor(l *level, visit func(id int32) bool) {
	if s.spent || len(l.entries) == 0 {
		return
	}
	cutoff, room := s.cutoffOf(l), s.beam.size
	for i := range l.entries {
		if l.entries[i].promise < cutoff {
			room--
		}
	}
	for i := range l.entries {
		h := &l.entries[i].hypothesis
		if h.promise == cutoff {
			room--
		}
		if h.promise > cutoff || h.promise == cutoff && room < 0 {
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

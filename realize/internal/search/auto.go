package search

import (
	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
)

// runAuto alternates between raising the lower bound, by a better relaxation, and lowering the upper bound, by a
// wider beam. The list is proved when a sweep prunes nothing that could have entered it.
func (s *search) runAuto() {
	s.addPaths(s.first)
	s.conclude(s.lowerBound)
	// With no interleave the graph is a lattice and needs no relaxation: a wide enough sweep takes linear time.
	for size := 32 * s.options.K; s.graph.RootThreads == 1 && s.unfinished(); size = widen(size, 8) {
		s.sweep(s.atomGuide, beamOf(size))
	}
	// A chart's calls are read anew with each of its beams.
	if s.relaxation == nil || s.chart != nil {
		s.relaxation = s.relaxWhileSweeping()
	}
	if s.relaxation != nil && s.unfinished() {
		s.closeGap(s.relaxation)
	}
}

func (s *search) unfinished() bool { return !s.proved && !s.Exhausted }

// workBeforeFirstSweep is about two milliseconds, in which most relaxations are built.
const workBeforeFirstSweep = 1 << 21

// relaxWhileSweeping builds the relaxation in stages. Between them it sweeps with the atom guide, so that an early
// timeout still gets a good answer. If the relaxation does not fit in memory, the sweeps go on alone. It gives nil
// if the search ended meanwhile.
func (s *search) relaxWhileSweeping() *bound.Relaxation {
	var composition *bound.Composition
	size, work, fits := 2*s.options.K, workBeforeFirstSweep, true
	if s.product.IsNull() && s.unfinished() {
		s.sweep(s.atomGuide, beamOf(size))
	}
	for ; s.unfinished(); size = widen(size, 4) {
		if fits && composition == nil {
			mostArcs := int(s.Memory / budget.RelaxationShare / 64)
			composition = bound.NewComposition(s.graph, s.product, s.detail, min(mostArcs, max(work/budget.MoveWork, 4*len(s.graph.Edges))))
			fits = composition != nil || work/budget.MoveWork < mostArcs
		}
		if composition != nil {
			r := composition.Resume(s.Budget, work)
			if r != nil {
				return r
			}
			fits = composition.Fits(s.Budget)
			if !fits {
				composition = nil
			}
		}
		before := s.Work
		s.sweep(s.atomGuide, beamOf(size))
		work = max(2*work, 4*(s.Work-before))
	}
	return nil
}

func widen(size, factor int) int { return min(size, noBeam.size/factor) * factor }

const (
	roundsPerStage = 30
	beamGrowth     = 3
	// The relaxation gets at most so many times the work of the sweeps, since either may close the gap first.
	relaxingPerSweeping = 7
)

// closeGap improves the relaxation and sweeps under it, in turn, until the list is proved or the budget runs out.
func (s *search) closeGap(r *bound.Relaxation) {
	size, sweeping, start := s.firstBeam, 0, s.Work
	sweep := func() {
		before := s.Work
		s.sweep(r, beamOf(size))
		size, sweeping = widen(size, beamGrowth), sweeping+s.Work-before
	}
	ratio := relaxingPerSweeping
	if r.LooksAhead() {
		ratio = 1
	}
	sweep()
	for s.unfinished() {
		r.Optimize(roundsPerStage, s.best[0].Cost, s.Budget)
		// Tightening has removed the paths above the upper bound, so the network's bound does not cover them.
		s.conclude(min(r.LowerBound(), s.upperBound()))
		for first := true; s.unfinished() && (first || ratio*sweeping < s.Work-start-sweeping); first = false {
			sweep()
		}
		if s.unfinished() {
			r.Tighten(s.upperBound(), s.Budget)
			s.relaxation = nil
		}
	}
}

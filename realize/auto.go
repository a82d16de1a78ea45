package realize

// improveAndProve is the Auto algorithm. It alternates between raising the floor, by a better
// relaxation, and lowering the ceiling, by a wider beam. The two meet when a sweep turns away nothing
// that could have entered the list.
func (s *search) improveAndProve() {
	s.adopt(s.firstGuess)
	s.conclude(s.floor)
	// A lattice is its own relaxation, and one sweep that is wide enough takes linear time.
	for size := 32 * s.options.K; len(s.graph.threads) == 1 && s.unsettled(); size = widen(size, 8) {
		s.sweep(s.outlook, beamOf(size))
	}
	if r := s.relaxWhileSweeping(); r != nil {
		s.closeGap(r)
	}
}

func (s *search) unsettled() bool { return !s.proved && !s.spent }

// workBeforeFirstSweep is about two milliseconds, in which most relaxations are built.
const workBeforeFirstSweep = 1 << 21

// relaxWhileSweeping builds the relaxation, and gives equal shares of work to sweeps that need none.
// Those go on alone if it does not fit in memory. It gives nil if the search ended meanwhile.
func (s *search) relaxWhileSweeping() *relaxation {
	var w *weaver
	size, work, fits := 2*s.options.K, workBeforeFirstSweep, true
	if _, modelless := s.contexts.scorer.(silence); modelless && s.unsettled() {
		s.sweep(s.outlook, beamOf(size))
	}
	for ; s.unsettled(); size = widen(size, 4) {
		if fits && w == nil {
			mostArcs := int(s.memory / relaxationShare / 64)
			if k := newSkeleton(s.graph, s.detail, min(mostArcs, max(work/moveWork, 4*len(s.graph.edges)))); k != nil {
				w = newWeaver(k, s.contexts)
			} else {
				fits = work/moveWork < mostArcs
			}
		}
		if w != nil {
			if n := w.weave(s.budget, work); n != nil {
				return newRelaxation(w.skeleton, n)
			}
			if fits = w.fits(s.budget); !fits {
				w = nil
			}
		}
		before := s.work
		s.sweep(s.outlook, beamOf(size))
		work = max(2*work, 4*(s.work-before))
	}
	return nil
}

func widen(size, factor int) int { return min(size, noBeam.size/factor) * factor }

const (
	roundsPerStage = 30
	beamGrowth     = 3
	// Sweeps get at least one part of the work for so many of the relaxation's, since either may be what pays.
	relaxingPerSweeping = 7
)

func (s *search) closeGap(r *relaxation) {
	size, sweeping, start := s.firstBeam, 0, s.work
	sweep := func() {
		before := s.work
		s.sweep(r, beamOf(size))
		size, sweeping = widen(size, beamGrowth), sweeping+s.work-before
	}
	for sweep(); s.unsettled(); {
		r.reprice(roundsPerStage, s.best[0].cost, s.budget)
		// Paths above the ceiling have left the network, so its floor says nothing of them.
		s.conclude(min(r.floor(), s.ceiling()))
		for first := true; s.unsettled() && (first || relaxingPerSweeping*sweeping < s.work-start-sweeping); first = false {
			sweep()
		}
		if s.unsettled() {
			r.tighten(s.ceiling(), s.budget)
		}
	}
}

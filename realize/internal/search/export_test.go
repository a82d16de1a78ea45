package search

import (
	"math"

	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// The tests are in an external package, so that they can also go through package realize. These let them reach in.

type Search = search

var New = newSearch

func (s *search) Run()                { s.run() }
func (s *search) FindFirst()          { s.findFirst() }
func (s *search) Result() Result      { return s.result() }
func (s *search) Graph() *graph.Graph { return s.graph }

// RelaxEverything makes small expressions take the routes that only large ones otherwise do.
func RelaxEverything(s *search) {
	s.detail, s.firstBeam, s.firstChartBeam, s.narrow = bound.Detail{}, 1, 1, false
}

// NarrowTheChart has a chart prune, and widen its beam, on small forests.
func NarrowTheChart(s *search) { s.firstChartBeam = 1 }

// Relax builds the whole relaxation, with no interleave unfolded.
func (s *search) Relax() *bound.Relaxation {
	if s.chart != nil {
		s.chart.Reset(noBeam.size)
	}
	return bound.NewComposition(s.graph, s.product, bound.Detail{}, math.MaxInt32).Resume(s.Budget, math.MaxInt32)
}

// SweepUnder runs one sweep that only the bound prunes.
func (s *search) SweepUnder(r *bound.Relaxation, upperBound float64) {
	s.addOutcome(s.sweeper.run(r, noBeam, upperBound))
}

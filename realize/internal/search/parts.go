package search

import (
	"cmp"
	"context"
	"math"

	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/forest"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// widestInChart is the width up to which the relaxation gains too little to be worth building.
const widestInChart = 4

func (s *search) prepareChart(plan *graph.Plan) {
	s.narrow, s.firstChartBeam = s.graph.RootThreads == 1 || plan.Expr.Width() <= widestInChart, 16
	if s.graph.HasParts() || plan.Wide && s.graph.RootThreads == 1 && s.options.Algorithm == auto {
		s.chart = forest.NewChart(s.graph, s.Budget, s.product, forest.Heuristics{Estimates: s.atomGuide.typical, Bounds: s.atomGuide.bounds}, s.options.K)
		s.product.ReadCall = s.chart.ReadCall
	}
}

// runWithChart searches with ever wider beams in the chart, until one prunes nothing. If the whole expression has a
// wide interleave, the usual search runs over it, and the chart reads only its calls.
func (s *search) runWithChart() {
	for size := s.firstChartBeam; ; size = widen(size, 8) {
		s.chart.Reset(size)
		if s.first.Edges == nil {
			s.findFirst()
		}
		switch {
		case s.first.Edges == nil:
		case s.narrow:
			s.parse()
		default:
			s.runAuto()
		}
		s.states += s.chart.States()
		s.proved = s.proved && !s.chart.Pruned
		if !s.unfinished() {
			return
		}
	}
}

func (s *search) parse() {
	s.addPaths(s.first)
	if len(s.best) < s.options.K && !s.graph.HasParts() {
		// A narrow sweep fills the list, so that the chart has an upper bound to prune by.
		s.sweep(s.atomGuide, beamOf(2*s.options.K))
	}
	final, found := s.chart.Parse(s.product.Start(), s.upperBound())
	complete := !s.Exhausted
	if found {
		var paths []graph.Path
		paths, complete = s.chart.BestDistinct(final)
		s.addPaths(paths...)
	}
	if complete {
		s.conclude(s.upperBound())
	}
}

// bestDistinct reads the list from a sweep's lattice. The text of a call is known only to the chart.
func (s *search) bestDistinct(l *lattice) (paths []graph.Path, complete bool) {
	if s.chart == nil || l.final == 0 || !s.graph.HasParts() {
		return l.bestDistinct(s.graph, s.options.K, s.Budget)
	}
	start := s.chart.AddNode(l.contexts[0])
	for node := int32(1); node <= l.final; node++ {
		s.chart.AddNode(l.contexts[node])
		for _, in := range l.linksInto(node) {
			s.chart.AddLink(start+in.from, in.edge, in.cost)
		}
	}
	defer s.chart.RemoveFrom(start)
	return s.chart.BestDistinct(start + l.final)
}

// A textReader lets a chart match a text. Its contexts count the words matched.
type textReader struct {
	*Matcher
	way [1]models.Transition
}

func (r *textReader) After(matched int32, e *graph.Edge) []models.Transition {
	matched, ok := r.match(matched, e)
	if !ok {
		return nil
	}
	r.way[0].To = matched
	return r.way[:]
}

func (*textReader) Call(matched int32, _ *graph.Edge) (inner, carried int32, ok bool) {
	return matched, 0, true
}

func (*textReader) Return(matched, _ int32) (int32, bool) { return matched, true }

func (*textReader) BackOff(matched int32, except []int32) (int32, float64, []int32) {
	return matched, 0, except
}

func (*textReader) Bytes() int { return 0 }

func (m *Matcher) chart(b *budget.Budget) *forest.Chart {
	chart := forest.NewChart(m.Graph, b, &textReader{Matcher: m}, forest.Heuristics{Estimates: m.rest, Bounds: m.rest}, 1)
	chart.Reset(noBeam.size)
	return chart
}

// parse is [Matcher.BestPath] for a forest.
func (m *Matcher) parse(ctx context.Context, b *budget.Budget) ([]int32, error) {
	chart := m.chart(b)
	final, found := chart.Parse(0, math.Inf(1))
	switch {
	case b.Exhausted:
		return nil, cmp.Or(ctx.Err(), ErrLimit)
	case !found:
		return nil, ctx.Err()
	}
	paths, _ := chart.BestDistinct(final)
	return paths[0].Edges, ctx.Err()
}

package tune

import (
	"math"
	"testing"
)

func TestAMoveIsKeptOnlyWherePeaksAgree(t *testing.T) {
	l := &landscape{start: []float64{1, 0, 0}, axes: []axis{{0, 1, false}, {1, 1, true}, {2, 1, true}}}
	// Both of the last two weights rise by 0.1 on average, but the peaks agree only on the first of them.
	var peaks []peak
	for _, luck := range []float64{-0.3, 0.5} {
		peaks = append(peaks, peak{point: []float64{1, 0.1, luck}})
	}
	if got := l.shrunk(centre(peaks), peaks); math.Abs(got[1]-0.1) > 0.005 || got[2] <= 0 || got[2] > 0.01 {
		t.Errorf("with doubt on one axis, got %v", got)
	}
	goal := normalized([]float64{0.1, -1, 1})
	if got := l.shrunk(goal, []peak{{point: goal}, {point: goal}}); dot(got, goal) < 1-1e-9 {
		t.Errorf("with no doubt, got %v, want %v", got, goal)
	}
}

func TestShrinkingMakesNoWeightNegative(t *testing.T) {
	l := &landscape{start: []float64{1, 0, 0}, axes: []axis{{0, 1, false}, {1, 1, false}, {2, 1, false}}}
	// Drawing the second weight back along the line between these would take the third below 0.
	peaks := []peak{{point: []float64{1, 0, 0}}, {point: normalized([]float64{1, 1, 1})}}
	if got := l.shrunk(normalized([]float64{1, 0.3, 0}), peaks); got[1] <= 0 || got[2] != 0 {
		t.Errorf("got %v", got)
	}
}

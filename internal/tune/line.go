package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/tune/metric"
)

const (
	// leastGain is above the rounding errors of a metric's sums.
	leastGain = 1e-9
	// leastArc is the narrowest stretch of a line, in radians, that is worth moving to. Rounding the weights
	// would miss a narrower one.
	leastArc = 1e-4
)

// A change is a step along a line at which a list's best candidate becomes another.
type change struct {
	step     float64
	from, to *metric.Stats
}

// A line is a candidate's score as a function of the step.
type line struct{ slope, intercept float64 }

// bestStep finds exactly where the metric is highest on point + step × direction, for steps from least to most.
// The metric is constant between changes, so it gives the middle of the best stretch. Both vectors have length 1,
// and the middle is that of the angles, which an endless stretch has too.
func (l *landscape) bestStep(point, direction []float64, least, most float64) (step, height float64) {
	var changes []change
	var lines []line
	sum := l.settled
	for _, candidates := range l.lists {
		lines = lines[:0]
		for i := range candidates {
			lines = append(lines, line{dot(direction, candidates[i].features), dot(point, candidates[i].features)})
		}
		top := lowestSlope(lines)
		sum.Add(&candidates[top].stats)
		for next, at := overtaker(lines, top); next >= 0 && at < most; next, at = overtaker(lines, top) {
			changes, top = append(changes, change{at, &candidates[top].stats, &candidates[next].stats}), next
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.step, b.step) })

	// Neighbouring stretches of one height count as one, and of equal heights the widest wins.
	var best, current stretch
	best.height, current.height = math.Inf(-1), math.Inf(-1)
	from := math.Atan(least)
	reach := func(step float64) {
		to := math.Atan(step)
		if to-from >= leastArc {
			if height := l.metric.Score(sum); math.Abs(height-current.height) > leastGain || from-current.to > 1e-9 {
				current = stretch{from: from, height: height}
			}
			if current.to = to; current.beats(best) {
				best = current
			}
		}
		from = max(from, to)
	}
	for _, c := range changes {
		reach(c.step)
		sum.Remove(c.from)
		sum.Add(c.to)
	}
	reach(most)
	return math.Tan((best.from + best.to) / 2), best.height
}

// A stretch is a range of angles over which the metric has one height.
type stretch struct{ from, to, height float64 }

func (s stretch) beats(other stretch) bool {
	if math.Abs(s.height-other.height) > leastGain {
		return s.height > other.height
	}
	return s.to-s.from > other.to-other.from
}

// lowestSlope gives the line that is on top far to the left.
func lowestSlope(lines []line) int {
	top := 0
	for i, l := range lines {
		if l.slope < lines[top].slope || l.slope == lines[top].slope && l.intercept > lines[top].intercept {
			top = i
		}
	}
	return top
}

// overtaker gives the line that follows top on the upper envelope and the step where it does, or -1. An envelope
// has few pieces, so a scan for each is quicker than sorting the lines.
func overtaker(lines []line, top int) (next int, step float64) {
	next, step = -1, math.Inf(1)
	leader := lines[top]
	for i, l := range lines {
		if l.slope > leader.slope {
			at := (leader.intercept - l.intercept) / (l.slope - leader.slope)
			if at < step || at == step && next >= 0 && l.slope > lines[next].slope {
				next, step = i, at
			}
		}
	}
	return next, step
}

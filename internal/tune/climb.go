package tune

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/realize"
)

// A peak is a point from which no line that was tried leads higher.
type peak struct {
	point  []float64
	height float64
}

// propose gives the weights to try next. It climbs from the given ones, and from random points.
func (t *tuner) propose(ctx context.Context, random *rand.Rand, from ...realize.Scoring) (realize.Scoring, error) {
	l := newLandscape(t.pool)
	type outset struct {
		point []float64
		// Each climb has its own numbers, so that the order in which they run is of no account.
		random *rand.Rand
	}
	outsets := make([]outset, len(from)+t.Restarts)
	for i := range outsets {
		outsets[i] = outset{l.randomPoint(random), rand.New(rand.NewPCG(random.Uint64(), 0))}
		if i < len(from) {
			outsets[i].point = l.point(t.pool.weights(from[i]))
		}
	}
	var peaks []peak
	err := parallel.Map(ctx, t.Jobs, slices.Values(outsets),
		func(ctx context.Context, o outset) (peak, error) { return l.climb(ctx, o.point, o.random), nil },
		func(p peak) error {
			peaks = append(peaks, p)
			return nil
		})
	if err != nil {
		return realize.Scoring{}, err
	}
	slices.SortStableFunc(peaks, func(a, b peak) int { return cmp.Compare(b.height, a.height) })
	return t.pool.scoring(l.weights(l.choose(peaks, t.Tight))), nil
}

// choose makes one point of some peaks, highest first.
func (l *landscape) choose(peaks []peak, tight bool) []float64 {
	if !tight {
		return l.shrunk(centre(peaks[:(len(peaks)+1)/2]), peaks)
	}
	equals := 1
	for equals < len(peaks) && peaks[equals].height > peaks[0].height-leastGain {
		equals++
	}
	// Between equal peaks on one plateau, the margins are wider.
	if middle := centre(peaks[:equals]); l.height(middle) > peaks[0].height-leastGain {
		return middle
	}
	return peaks[0].point
}

func centre(peaks []peak) []float64 {
	sum := make([]float64, len(peaks[0].point))
	for _, p := range peaks {
		for i, x := range p.point {
			sum[i] += x
		}
	}
	return normalized(sum)
}

// climb moves along each axis and as many random directions, for as long as one of them gains.
func (l *landscape) climb(ctx context.Context, point []float64, random *rand.Rand) peak {
	height := l.height(point)
	for gained := true; gained && ctx.Err() == nil; {
		gained = false
		for _, turn := range random.Perm(2 * len(l.axes)) {
			direction := l.randomDirection(random)
			if turn < len(l.axes) {
				clear(direction)
				direction[turn] = 1
			}
			least, most := l.allowedSteps(point, direction)
			if step, reached := l.bestStep(point, direction, least, most); reached > height+leastGain {
				for i := range point {
					point[i] += step * direction[i]
				}
				point, height, gained = normalized(point), reached, true
			}
		}
	}
	return peak{point, height}
}

// allowedSteps gives the part of a line on which no weight is negative that may not be.
func (l *landscape) allowedSteps(point, direction []float64) (least, most float64) {
	least, most = math.Inf(-1), math.Inf(1)
	for i, a := range l.axes {
		switch {
		case a.signed:
		case direction[i] > 0:
			least = max(least, -point[i]/direction[i])
		case direction[i] < 0:
			most = min(most, -point[i]/direction[i])
		}
	}
	return least, most
}

func (l *landscape) randomDirection(random *rand.Rand) []float64 {
	direction := make([]float64, len(l.axes))
	for i := range direction {
		direction[i] = random.NormFloat64()
	}
	return normalized(direction)
}

func (l *landscape) randomPoint(random *rand.Rand) []float64 {
	point := l.randomDirection(random)
	for i, a := range l.axes {
		if !a.signed {
			point[i] = math.Abs(point[i])
		}
	}
	return point
}

package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/tune/metric"
)

// randomLandscape has small whole features, so that lines are often parallel, equal, or meet in threes.
func randomLandscape(random *rand.Rand, m metric.Metric) *landscape {
	text := func() string {
		words := make([]string, 4+random.IntN(5))
		for i := range words {
			words[i] = string(rune('a' + random.IntN(2)))
		}
		return strings.Join(words, " ")
	}
	l := &landscape{metric: m, axes: make([]axis, 2+random.IntN(3))}
	for range 1 + random.IntN(5) {
		reference, candidates := text(), make([]candidate, 1+random.IntN(8))
		for i := range candidates {
			candidates[i].stats = m.Count(text(), reference)
			for range l.axes {
				candidates[i].features = append(candidates[i].features, float64(random.IntN(4)))
			}
		}
		l.lists = append(l.lists, candidates)
	}
	return l
}

func along(point, direction []float64, step float64) []float64 {
	moved := slices.Clone(point)
	for i := range moved {
		moved[i] += step * direction[i]
	}
	return moved
}

// highestByBruteForce tries a point between each two steps at which any two candidates cross.
func highestByBruteForce(l *landscape, point, direction []float64, least, most float64) float64 {
	angles := []float64{math.Atan(least), math.Atan(most)}
	for _, candidates := range l.lists {
		for _, a := range candidates {
			for _, b := range candidates {
				step := (dot(point, a.features) - dot(point, b.features)) / (dot(direction, b.features) - dot(direction, a.features))
				if step > least && step < most {
					angles = append(angles, math.Atan(step))
				}
			}
		}
	}
	slices.Sort(angles)
	highest := math.Inf(-1)
	for i := 1; i < len(angles); i++ {
		if angles[i]-angles[i-1] >= leastArc {
			highest = max(highest, l.height(along(point, direction, math.Tan((angles[i]+angles[i-1])/2))))
		}
	}
	return highest
}

func TestLineSearchAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		l := randomLandscape(random, []metric.Metric{metric.BLEU, metric.ROUGE2, metric.Tau, metric.Exact}[seed%4])
		for i := range l.axes {
			l.axes[i].signed = random.IntN(3) > 0
		}
		point, direction := l.randomPoint(random), l.randomDirection(random)
		if random.IntN(2) == 0 {
			clear(direction)
			direction[0] = 1
		}
		least, most := l.allowedSteps(point, direction)
		step, height := l.bestStep(point, direction, least, most)
		if want := highestByBruteForce(l, point, direction, least, most); math.Abs(height-want) > 1e-9 {
			t.Fatalf("seed %d: the highest is %g, but the search gave %g", seed, want, height)
		}
		moved := along(point, direction, step)
		if there := l.height(moved); math.Abs(there-height) > 1e-9 {
			t.Fatalf("seed %d: step %g has height %g, not %g", seed, step, there, height)
		}
		for i, a := range l.axes {
			if !a.signed && moved[i] < 0 {
				t.Fatalf("seed %d: step %g makes weight %d negative", seed, step, i)
			}
		}
	}
}

func TestLineSearchTakesTheMiddleOfTheBestStretch(t *testing.T) {
	right, wrong := metric.Exact.Count("a", "a"), metric.Exact.Count("b", "a")
	// The right text wins for steps from 0 to 1, which is from 0° to 45°.
	l := &landscape{metric: metric.Exact, lists: [][]candidate{{{[]float64{0, -1}, wrong}, {[]float64{0, 0}, right}, {[]float64{-1, 1}, wrong}}}}
	step, _ := l.bestStep([]float64{1, 0}, []float64{0, 1}, math.Inf(-1), math.Inf(1))
	if want := math.Tan(math.Pi / 8); math.Abs(step-want) > 1e-9 {
		t.Errorf("got step %g, want %g", step, want)
	}
}

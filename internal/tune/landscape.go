package tune

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune/metric"
)

// A landscape is the metric on the merged lists, as a function of the weights. It has an axis for each feature
// that varies within a list, in units of that variation, so that a step means as much along any of them.
type landscape struct {
	metric metric.Metric
	axes   []axis
	// lists hold the candidates' features on the axes, less those of the list's first.
	lists [][]candidate
	// settled adds up the problems that have no candidate.
	settled metric.Stats
	// start holds the weights that the tuning began with.
	start []float64
}

type axis struct {
	feature int
	unit    float64
	// signed says that the weight may be negative.
	signed bool
}

func newLandscape(p *pool) *landscape {
	l := &landscape{metric: p.metric, start: p.weights(p.start)}
	for feature, weight := range l.start {
		if feature == phrases && weight == 0 && phrasesAreWords(p.lists) {
			continue
		}
		if unit := spread(p.lists, feature); unit > 0 {
			l.axes = append(l.axes, axis{feature, unit, feature < firstModel || weight < 0})
		}
	}
	for _, from := range p.lists {
		if len(from.candidates) == 0 {
			l.settled.Add(new(p.metric.Count("", from.reference)))
			continue
		}
		scaled := make([]candidate, len(from.candidates))
		for i, c := range from.candidates {
			scaled[i] = candidate{make([]float64, len(l.axes)), c.stats}
			for j, a := range l.axes {
				scaled[i].features[j] = from.offset(i, a.feature) / a.unit
			}
		}
		l.lists = append(l.lists, scaled)
	}
	return l
}

// offset gives how far a candidate's feature lies from that of the first. It is rounded, so that candidates
// which tie do so exactly.
func (l *list) offset(i, feature int) float64 {
	own, first := l.candidates[i].features, l.candidates[0].features
	if feature >= min(len(own), len(first)) {
		return 0
	}
	return math.Round((own[feature]-first[feature])*1e7) / 1e7
}

// phrasesAreWords reports whether the two counts vary together, so that one weight does for both.
func phrasesAreWords(lists []list) bool {
	for _, l := range lists {
		for i := range l.candidates {
			if l.offset(i, phrases) != l.offset(i, words) {
				return false
			}
		}
	}
	return true
}

// spread gives the standard deviation of a feature within lists.
func spread(lists []list, feature int) float64 {
	var deviations, size float64
	for _, l := range lists {
		var sum, squares float64
		for i := range l.candidates {
			offset := l.offset(i, feature)
			sum, squares = sum+offset, squares+offset*offset
		}
		if n := float64(len(l.candidates)); n > 0 {
			deviations, size = deviations+squares-sum*sum/n, size+n
		}
	}
	return math.Sqrt(deviations / max(size, 1))
}

// point gives the place of some weights, on the unit sphere.
func (l *landscape) point(weights []float64) []float64 {
	point := make([]float64, len(l.axes))
	for i, a := range l.axes {
		point[i] = weights[a.feature] * a.unit
	}
	return normalized(point)
}

// weights gives those of a point, at the scale of the start and rounded.
func (l *landscape) weights(point []float64) []float64 {
	var size, wanted float64
	for i, a := range l.axes {
		size, wanted = size+math.Abs(point[i]/a.unit), wanted+math.Abs(l.start[a.feature])
	}
	weights := slices.Clone(l.start)
	if size == 0 {
		return weights
	}
	if wanted == 0 {
		wanted = 1
	}
	for i, a := range l.axes {
		weights[a.feature] = display.Round(point[i] / a.unit * min(wanted, mostWeight) / size)
	}
	return weights
}

// mostWeight is the largest that a search takes.
const mostWeight = 1e6

// height gives the metric at a point. Of candidates that tie, the first wins.
func (l *landscape) height(point []float64) float64 {
	sum := l.settled
	for _, candidates := range l.lists {
		best, most := 0, math.Inf(-1)
		for i := range candidates {
			if score := dot(point, candidates[i].features); score > most {
				best, most = i, score
			}
		}
		sum.Add(&candidates[best].stats)
	}
	return l.metric.Score(sum)
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// normalized scales a vector, in place, to length 1 unless it has none.
func normalized(v []float64) []float64 {
	if length := math.Sqrt(dot(v, v)); length > 0 {
		for i := range v {
			v[i] /= length
		}
	}
	return v
}

package tune

import (
	"slices"

	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/realize"
)

// A pool holds the merged lists. Its vectors run: words, phrases, the models, and then as many columns as
// any problem has.
type pool struct {
	metric metric.Metric
	lists  []list
	start  realize.Scoring
	// columns is the most that a realization has had, and size counts the candidates.
	columns, size int
}

// The places of features in a vector.
const (
	words = iota
	phrases
	firstModel
)

type list struct {
	reference  string
	candidates []candidate
	// byText indexes the candidates. Other weights may favour another derivation of a text, which is
	// another candidate.
	byText map[string][]int
}

type candidate struct {
	features []float64
	stats    metric.Stats
}

func newPool(problems []Problem, m metric.Metric, start realize.Scoring) *pool {
	p := &pool{metric: m, start: start, columns: len(start.Columns)}
	for _, problem := range problems {
		p.lists = append(p.lists, list{reference: problem.Reference, byText: map[string][]int{}})
	}
	return p
}

// merge adds to a problem's list, and gives the statistics of the first realization.
func (p *pool) merge(problem int, found []realize.Realization) (first metric.Stats, added int) {
	l := &p.lists[problem]
	if len(found) == 0 {
		return p.metric.Count("", l.reference), 0
	}
	for _, r := range found {
		f := r.Features
		features := slices.Concat([]float64{float64(f.Words), float64(f.Phrases)}, f.Models, f.Columns)
		known := l.byText[r.Text]
		if slices.ContainsFunc(known, func(i int) bool { return slices.EqualFunc(l.candidates[i].features, features, alike) }) {
			continue
		}
		l.byText[r.Text] = append(known, len(l.candidates))
		l.candidates = append(l.candidates, candidate{features, p.metric.Count(r.Text, l.reference)})
		p.columns = max(p.columns, len(f.Columns))
		added++
	}
	p.size += added
	return l.candidates[l.byText[found[0].Text][0]].stats, added
}

// alike allows for sums whose terms were added in different orders.
func alike(a, b float64) bool { return max(a-b, b-a) < 1e-6 }

// weights gives the vector of a scoring.
func (p *pool) weights(s realize.Scoring) []float64 {
	weights := []float64{s.Words, s.Phrases}
	for _, model := range s.Models {
		weights = append(weights, model.Weight)
	}
	return slices.Concat(weights, s.Columns, slices.Repeat([]float64{1}, p.columns-len(s.Columns)))
}

// scoring is the inverse of weights.
func (p *pool) scoring(weights []float64) realize.Scoring {
	s := p.start
	s.Words, s.Phrases, s.Models = weights[words], weights[phrases], slices.Clone(s.Models)
	for i := range s.Models {
		s.Models[i].Weight = weights[firstModel+i]
	}
	s.Columns = weights[firstModel+len(s.Models):]
	return s
}

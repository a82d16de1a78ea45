package dependency

import (
	"maps"
	"math"
	"slices"
)

// outcomeBits is the room of an outcome in a key, whose higher bits are its context.
const outcomeBits = 21

// A table gives a sparse row of values for each context. It is read in place, by binary search.
type table struct {
	contexts []uint64
	// Row i has the entries from starts[i] to starts[i+1].
	starts   []uint32
	outcomes []uint32
	values   []int32
	// totals adds up each row's values.
	totals []float64
}

// A row lists outcomes in order.
type row struct {
	outcomes []uint32
	values   []int32
	total    float64
}

// entries are a table while it is made.
type entries map[uint64]int32

func key(context uint64, outcome int) uint64 { return context<<outcomeBits | uint64(outcome) }

func splitKey(key uint64) (context uint64, outcome int) {
	return key >> outcomeBits, int(key & (1<<outcomeBits - 1))
}

func (e entries) table() table {
	var t table
	for i, key := range slices.Sorted(maps.Keys(e)) {
		context, outcome := splitKey(key)
		if i == 0 || context != t.contexts[len(t.contexts)-1] {
			t.contexts, t.starts = append(t.contexts, context), append(t.starts, uint32(i))
		}
		t.outcomes, t.values = append(t.outcomes, uint32(outcome)), append(t.values, e[key])
	}
	t.starts = append(t.starts, uint32(len(e)))
	t.addUp()
	return t
}

func (t *table) addUp() {
	t.totals = make([]float64, len(t.contexts))
	for i := range t.totals {
		for _, value := range t.values[t.starts[i]:t.starts[i+1]] {
			t.totals[i] += float64(value)
		}
	}
}

func (t *table) row(context uint64) row {
	i, found := slices.BinarySearch(t.contexts, context)
	if !found {
		return row{}
	}
	return t.rowAt(i)
}

func (t *table) rowAt(i int) row {
	return row{t.outcomes[t.starts[i]:t.starts[i+1]], t.values[t.starts[i]:t.starts[i+1]], t.totals[i]}
}

func (r *row) find(outcome int) (value int32, found bool) {
	i, found := slices.BinarySearch(r.outcomes, uint32(outcome))
	if !found {
		return 0, false
	}
	return r.values[i], true
}

func (r *row) value(outcome int) int32 {
	value, _ := r.find(outcome)
	return value
}

// A ratio is stored as its log10, in steps of this size.
const (
	ratioStep = 0.04
	mostRatio = 200
)

var ratios = func() (ratios [2*mostRatio + 1]float64) {
	for i := range ratios {
		ratios[i] = math.Pow(10, float64(i-mostRatio)*ratioStep)
	}
	return ratios
}()

func storedRatio(ratio float64) int32 {
	return int32(max(-mostRatio, min(math.Round(math.Log10(ratio)/ratioStep), mostRatio)))
}

// ratio is 1 for an outcome that the row lacks.
func (r *row) ratio(outcome int) float64 { return ratios[r.value(outcome)+mostRatio] }

// A mixture is a distribution from rows of counts, smoothed by Witten-Bell interpolation down to a uniform one.
type mixture struct {
	rows [4]row
	// weights turn the counts of each row into probability.
	weights [4]float64
	uniform float64
}

// mix takes up to four contexts, the most specific first.
func (t *table) mix(outcomes int, novelty float64, contexts ...uint64) (m mixture) {
	rest := 1.0
	for i, context := range contexts {
		if m.rows[i] = t.row(context); len(m.rows[i].outcomes) > 0 {
			unseen := novelty * float64(len(m.rows[i].outcomes))
			m.weights[i] = rest / (m.rows[i].total + unseen)
			rest = m.weights[i] * unseen
		}
	}
	m.uniform = rest / float64(outcomes)
	return m
}

func (m *mixture) probability(outcome int) float64 {
	p := m.uniform
	for i := range m.rows {
		p += m.weights[i] * float64(m.rows[i].value(outcome))
	}
	return p
}

// addTo adds each outcome's probability to its place in sums.
func (m *mixture) addTo(sums []float64) {
	for i := range sums {
		sums[i] += m.uniform
	}
	for i, r := range m.rows {
		for j, outcome := range r.outcomes {
			sums[outcome] += m.weights[i] * float64(r.values[j])
		}
	}
}

// Package metric judges texts against their references. Each metric works from statistics that add up over
// texts, so that a tuner or a bootstrap can swap one text for another without reading the rest again.
package metric

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A Metric scores a set of texts. Higher is better.
type Metric interface {
	// Name is how flags and JSON spell the metric.
	Name() string
	// Count gives the statistics of one text, whose words have white space between them.
	Count(candidate, reference string) Stats
	// Score gives the score of the texts whose statistics were added up, or 0 for none.
	Score(Stats) float64
	// Format rounds a score for people.
	Format(score float64) string
}

// Stats mean something only to the metric that counted them. The zero value stands for no texts.
type Stats [9]float64

// Add takes in more texts.
func (s *Stats) Add(other *Stats) {
	for i := range s {
		s[i] += other[i]
	}
}

// Remove takes out texts that were added.
func (s *Stats) Remove(other *Stats) {
	for i := range s {
		s[i] -= other[i]
	}
}

// CountAll gives the statistics of each candidate against the reference at its index.
func CountAll(m Metric, candidates, references []string) []Stats {
	all := make([]Stats, len(candidates))
	for i, candidate := range candidates {
		all[i] = m.Count(candidate, references[i])
	}
	return all
}

// Total gives the score of some texts together.
func Total(m Metric, texts []Stats) float64 {
	var sum Stats
	for i := range texts {
		sum.Add(&texts[i])
	}
	return m.Score(sum)
}

// A label gives a metric its name and its decimal places.
type label struct {
	name   string
	places int
}

func (l label) Name() string { return l.name }

func (l label) Format(score float64) string { return strconv.FormatFloat(score, 'f', l.places, 64) }

// mean scores statistics that hold a sum and then the number of its terms.
func mean(s Stats) float64 {
	if s[1] == 0 {
		return 0
	}
	return s[0] / s[1]
}

// Title spells a metric as papers do.
func Title(m Metric) string {
	return strings.NewReplacer("bleu", "BLEU", "rouge", "ROUGE-").Replace(m.Name())
}

// An Estimate is a score with its 95% confidence interval.
type Estimate struct{ Score, Low, High float64 }

// Bootstrap scores some texts, and takes the interval from the percentiles of 1,000 sets drawn from them
// with replacement (Koehn 2004). One seed draws the same sets for every system and metric.
func Bootstrap(m Metric, texts []Stats, seed uint64) Estimate {
	const draws, tail = 1000, 25
	random := rand.New(rand.NewPCG(seed, 0))
	scores := make([]float64, draws)
	for i := range scores {
		var sum Stats
		for range texts {
			sum.Add(&texts[random.IntN(len(texts))])
		}
		scores[i] = m.Score(sum)
	}
	slices.Sort(scores)
	return Estimate{Total(m, texts), scores[tail], scores[draws-1-tail]}
}

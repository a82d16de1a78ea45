package coherence

import (
	"cmp"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/system/floats"
)

// A contentModel is a hidden Markov model whose states are topics (thesis Equation 6.4; Barzilay and Lee 2004).
type contentModel struct {
	Topics []topic `json:"topics"`
	// Shifts holds the log10 chance of going from one topic to another. One more row and column stand for the
	// start and the end of the document.
	Shifts [][]float32 `json:"shifts"`
}

// A reading is a topic that a sentence may have.
type reading struct {
	topic int
	// log10 is the sentence's probability under the topic, against that under its likeliest, and weighted.
	log10 float64
}

const (
	// mostReadings of a sentence are kept. The others are unlikely, and each would add a state to the search.
	mostReadings = 3
	// mostClustered sentences seed the topics, since clustering takes quadratic time and memory.
	mostClustered = 3000
	mostTopics    = 100
	viterbiPasses = 3
	// emissionWeight is low because a sentence's words are far from independent signs of its topic.
	emissionWeight = 0.15
)

func (c *contentModel) edge() int { return len(c.Topics) }

// readings gives a sentence's likeliest topics, best first.
func (c *contentModel) readings(s *sentence, v *vocabulary) []reading {
	all := make([]reading, len(c.Topics))
	for i := range c.Topics {
		all[i] = reading{i, c.Topics[i].log10(s, v)}
	}
	slices.SortStableFunc(all, func(a, b reading) int { return cmp.Compare(b.log10, a.log10) })
	kept := slices.Clone(all[:min(len(all), mostReadings)])
	for i := range kept {
		kept[i].log10 = emissionWeight * (kept[i].log10 - all[0].log10)
	}
	return kept
}

// trainContent seeds the topics by clustering, and then gives each sentence in turn the topic of the best path.
func trainContent(corpus [][]sentence, v *vocabulary) contentModel {
	var all []*sentence
	for _, document := range corpus {
		for i := range document {
			all = append(all, &document[i])
		}
	}
	var sample []*sentence
	for i := range min(len(all), mostClustered) {
		sample = append(sample, all[i*len(all)/min(len(all), mostClustered)])
	}
	var c contentModel
	for _, group := range cluster(sample, v, min(mostTopics, (len(sample)+3)/4)) {
		var members []*sentence
		for _, i := range group {
			members = append(members, sample[i])
		}
		c.Topics = append(c.Topics, newTopic(members))
	}
	c.fitShifts(nil)
	for range viterbiPasses {
		paths, members := make([][]int, len(corpus)), make([][]*sentence, len(c.Topics))
		for i, document := range corpus {
			paths[i] = c.bestPath(document, v)
			for at, topic := range paths[i] {
				members[topic] = append(members[topic], &document[at])
			}
		}
		for i := range c.Topics {
			c.Topics[i] = newTopic(members[i])
		}
		c.fitShifts(paths)
	}
	return c
}

func (c *contentModel) fitShifts(paths [][]int) {
	size := c.edge() + 1
	counts, entered := make([][]float64, size), slices.Repeat([]float64{1}, size)
	for from := range counts {
		counts[from] = make([]float64, size)
	}
	for _, path := range paths {
		from := c.edge()
		for _, to := range append(slices.Clip(path), c.edge()) {
			counts[from][to]++
			entered[to]++
			from = to
		}
	}
	const shiftPrior = 5
	c.Shifts = make([][]float32, size)
	for from, row := range counts {
		for to, count := range row {
			chance := (count + shiftPrior*entered[to]/floats.Sum(entered)) / (floats.Sum(row) + shiftPrior)
			c.Shifts[from] = append(c.Shifts[from], float32(math.Log10(chance)))
		}
	}
}

// bestPath gives the likeliest topics of a document in its true order.
func (c *contentModel) bestPath(document []sentence, v *vocabulary) []int {
	type step struct {
		reading
		before *step
	}
	last := []step{{reading: reading{topic: c.edge()}}}
	into := func(r reading) step {
		best := step{reading: reading{r.topic, math.Inf(-1)}}
		for i, from := range last {
			if score := from.log10 + float64(c.Shifts[from.topic][r.topic]) + r.log10; score > best.log10 {
				best.log10, best.before = score, &last[i]
			}
		}
		return best
	}
	for i := range document {
		var next []step
		for _, r := range c.readings(&document[i], v) {
			next = append(next, into(r))
		}
		last = next
	}
	path, at := make([]int, len(document)), into(reading{topic: c.edge()}).before
	for i := len(path) - 1; i >= 0; i, at = i-1, at.before {
		path[i] = at.topic
	}
	return path
}

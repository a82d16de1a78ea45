package metric

import (
	"math/rand/v2"
	"slices"
)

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

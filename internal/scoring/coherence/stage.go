package coherence

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// A stageModel guesses from a sentence's words how far into its document it stands, from 0 to 1. The other
// parts see only neighbours, and so can put whole passages the wrong way round.
type stageModel struct {
	Cues    []cue     `json:"cues"`
	Weights []float32 `json:"weights"`

	weightOf map[cue]float32
}

// A cue is a bigram, or a word after [anyWord].
type cue = [2]word

const anyWord word = -1

func compareBigrams(a, b [2]word) int { return slices.Compare(a[:], b[:]) }

// cuesOf includes the boundary, whose weight is the regression's intercept.
func cuesOf(s *sentence) (cues []cue) {
	s.eachBigram(func(before, w word) { cues = append(cues, cue{before, w}, cue{anyWord, w}) })
	slices.SortFunc(cues, compareBigrams)
	return slices.Compact(cues)
}

// trainStages runs ridge regression, by coordinate descent on its dual.
func trainStages(corpus [][]sentence) stageModel {
	type example struct {
		cues        []cue
		stage, dual float64
	}
	var examples []example
	for _, document := range corpus {
		for at := range document {
			examples = append(examples, example{cues: cuesOf(&document[at]), stage: float64(at) / float64(len(document)-1)})
		}
	}
	const ridge, passes = 0.7, 20
	m, random := stageModel{weightOf: map[cue]float32{}}, rand.New(rand.NewPCG(1, 0))
	for range passes {
		for _, i := range random.Perm(len(examples)) {
			e := &examples[i]
			change := (e.stage - m.stage(e.cues) - ridge*e.dual) / (1 + ridge)
			e.dual += change
			for _, c := range e.cues {
				m.weightOf[c] += float32(change / math.Sqrt(float64(len(e.cues))))
			}
		}
	}
	m.Cues = slices.SortedFunc(maps.Keys(m.weightOf), compareBigrams)
	for _, c := range m.Cues {
		m.Weights = append(m.Weights, m.weightOf[c])
	}
	return m
}

func (m *stageModel) index() {
	m.weightOf = make(map[cue]float32, len(m.Cues))
	for i, c := range m.Cues {
		m.weightOf[c] = m.Weights[i]
	}
}

func (m *stageModel) stage(cues []cue) float64 {
	total := 0.0
	for _, c := range cues {
		total += float64(m.weightOf[c])
	}
	return 0.5 + total/math.Sqrt(float64(len(cues)))
}

// link penalizes the square of each change in stage. From the lowest stage to the highest, the sum of those
// squares is smallest in rising order, so search needs to remember only the last sentence.
func (m *stageModel) link(sentences []sentence) link {
	stages := make([]float64, len(sentences))
	least, most := 0.0, 1.0
	for i := range sentences {
		stages[i] = m.stage(cuesOf(&sentences[i]))
		least, most = min(least, stages[i]), max(most, stages[i])
	}
	return link{
		score: func(from, to int) float64 {
			before, after := least, most
			if from != edge {
				before = stages[from]
			}
			if to != edge {
				after = stages[to]
			}
			return -(after - before) * (after - before)
		},
		reach: (most - least) * (most - least),
	}
}

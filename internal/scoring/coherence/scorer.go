package coherence

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
)

// edge stands in a link for the start or the end of the document.
const edge = -1

// A link scores one sentence, by its index, straight after another.
type link struct {
	score func(from, to int) float64
	// reach bounds the size of any score.
	reach float64
}

// A scorer's state is the last sentence with its topic, which is hidden. State 0 is the start.
type scorer struct {
	content       *contentModel
	contentWeight float64
	fragment      bool
	link
	// states holds each sentence's readings together, from firstState on.
	states     []state
	firstState []int
	// known remembers the scores of links.
	known map[[2]int32]float64
}

type state struct {
	sentence int
	reading
}

// Bind implements [scoring.Model]. Entities are salient by their counts among the atoms, and nothing depends on
// the atoms' order.
func (m *Model) Bind(request scoring.Request) scoring.Scorer {
	sentences := m.Vocabulary.read(request.Atoms)
	s := &scorer{
		content: &m.Content, contentWeight: m.Weights[Content], fragment: request.Fragment, link: m.link(sentences),
		states: []state{{edge, reading{topic: m.Content.edge()}}}, known: map[[2]int32]float64{},
	}
	for i := range sentences {
		s.firstState = append(s.firstState, len(s.states))
		readings := []reading{{}}
		if s.contentWeight != 0 {
			readings = m.Content.readings(&sentences[i], &m.Vocabulary)
		}
		for _, r := range readings {
			s.states = append(s.states, state{i, r})
		}
	}
	s.firstState = append(s.firstState, len(s.states))
	return s
}

// link adds up the parts that have no hidden state.
func (m *Model) link(sentences []sentence) link {
	v := &m.Vocabulary
	reach := triggerReach(edgeSentence.words, v)
	for i := range sentences {
		reach = max(reach, triggerReach(sentences[i].words, v))
	}
	words := func(at int) []word { return sentenceAt(sentences, at).words }
	links := [len(PartNames)]link{
		Direct:  {func(from, to int) float64 { return m.Direct.score(words(from), words(to), v) }, reach},
		Inverse: {func(from, to int) float64 { return m.Inverse.score(words(to), words(from), v) }, reach},
		Entity:  m.Entity.link(sentences),
		Stage:   m.Stage.link(sentences),
	}
	total := link{score: func(from, to int) (score float64) {
		for part, l := range links {
			if weight := m.Weights[part]; weight != 0 && l.score != nil {
				score += weight * l.score(from, to)
			}
		}
		return score
	}}
	for part, l := range links {
		total.reach += m.Weights[part] * l.reach
	}
	return total
}

func (s *scorer) Start() scoring.State { return 0 }

func (s *scorer) Next(from scoring.State, atom int, transitions []scoring.Transition) []scoring.Transition {
	linked := s.linked(s.states[from].sentence, atom)
	for to := s.firstState[atom]; to < s.firstState[atom+1]; to++ {
		score := linked + s.shift(from, to) + s.contentWeight*s.states[to].log10
		transitions = append(transitions, scoring.Transition{To: scoring.State(to), Log10: score})
	}
	return transitions
}

func (s *scorer) End(from scoring.State) float64 {
	return s.linked(s.states[from].sentence, edge) + s.shift(from, 0)
}

func (s *scorer) linked(from, to int) float64 {
	if s.fragment && (from == edge || to == edge) {
		return 0
	}
	pair := [2]int32{int32(from), int32(to)}
	score, isKnown := s.known[pair]
	if !isKnown {
		score = s.score(from, to)
		s.known[pair] = score
	}
	return score
}

func (s *scorer) shift(from scoring.State, to int) float64 {
	if s.fragment && (from == 0 || to == 0) {
		return 0
	}
	return s.contentWeight * float64(s.content.Shifts[s.states[from].topic][s.states[to].topic])
}

// mostCompared is the most states for which a range is found by trying them all.
const mostCompared = 200

func (s *scorer) Range(atom int) scoring.Range {
	var ways []scoring.Transition
	return s.scoreRange(s.states[s.firstState[atom+1]-1].log10, func(from scoring.State) []scoring.Transition {
		ways = s.Next(from, atom, ways[:0])
		return ways
	})
}

func (s *scorer) EndRange() scoring.Range {
	return s.scoreRange(0, func(from scoring.State) []scoring.Transition { return []scoring.Transition{{Log10: s.End(from)}} })
}

// scoreRange takes the best transition as typical, since in a good order most sentences follow their best
// predecessor.
func (s *scorer) scoreRange(worstReading float64, ways func(from scoring.State) []scoring.Transition) scoring.Range {
	if len(s.states) > mostCompared {
		worstShift := float32(0)
		for _, row := range s.content.Shifts {
			worstShift = min(worstShift, slices.Min(row))
		}
		return scoring.Range{Least: s.contentWeight*(float64(worstShift)+worstReading) - s.reach, Most: s.reach}
	}
	least, most := math.Inf(1), math.Inf(-1)
	for from := range s.states {
		for _, way := range ways(scoring.State(from)) {
			least, most = min(least, way.Log10), max(most, way.Log10)
		}
	}
	return scoring.Range{Least: least, Typical: most, Most: most}
}

func (s *scorer) Bytes() int { return 32*len(s.states) + 40*len(s.known) }

package ngram

import (
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/scoring"
)

// A scorer reads a request's atoms through the contexts that their words can form.
type scorer struct {
	contextTree
	// atomWords holds each atom's words in turn, as indexes into ids, and atomStarts says where.
	atomWords  []uint32
	atomStarts []int
	// end is the index of </s>, or none if the end is not scored.
	end uint32
	// states gives the context of each state. Not every context becomes one.
	states []int32
	// atomsByWord lists the atoms that start with each word. It is made when first needed.
	atomsByWord [][]int32
}

// Bind restricts the model to the atoms of one expression. It is how the realize package uses a model.
func (m *Model) Bind(request scoring.Request) scoring.Scorer {
	s := &scorer{end: none, atomStarts: make([]int, 1, len(request.Atoms)+1)}
	indexes := map[uint32]uint32{}
	for _, atom := range request.Atoms {
		for word := range strings.FieldsSeq(atom) {
			id := m.lookUp(word)
			s.atomWords, indexes[id] = append(s.atomWords, id), 0
		}
		s.atomStarts = append(s.atomStarts, len(s.atomWords))
	}
	scoresEnd := !request.Fragment && m.end != none
	if scoresEnd {
		indexes[m.end] = 0
	}
	ids := slices.Sorted(maps.Keys(indexes))
	for index, id := range ids {
		indexes[id] = uint32(index)
	}
	for i, id := range s.atomWords {
		s.atomWords[i] = indexes[id]
	}
	if scoresEnd {
		s.end = indexes[m.end]
	}
	// A back-off weight can be added early only if another word, at least </s>, is sure to be scored.
	s.contextTree = newContextTree(m, ids, scoresEnd && !request.Itemized)

	start := emptyContext
	if !request.Fragment && m.begin != none && m.Order() > 1 {
		start = s.addContext(1, m.begin, emptyContext)
		if s.contexts[start].arcCount == 0 && s.contexts[start].backoff == 0 {
			start = emptyContext
		}
	}
	s.state(start)
	return s
}

func (s *scorer) state(context int32) scoring.State {
	c := &s.contexts[context]
	if c.state == unset {
		c.state, s.states = int32(len(s.states)), append(s.states, context)
	}
	return scoring.State(c.state)
}

func (s *scorer) wordsOf(atom int) []uint32 {
	return s.atomWords[s.atomStarts[atom]:s.atomStarts[atom+1]]
}

func (s *scorer) Start() scoring.State { return 0 }

func (s *scorer) Next(from scoring.State, atom int, transitions []scoring.Transition) []scoring.Transition {
	context, total := s.states[from], 0.0
	for _, word := range s.wordsOf(atom) {
		a, backoffs := s.follow(context, word)
		context, total = a.to, total+backoffs+a.log10+a.prepaid
	}
	return append(transitions, scoring.Transition{To: s.state(context), Log10: total})
}

func (s *scorer) BackOff(from scoring.State, except []int32) (scoring.State, float64, []int32) {
	if s.states[from] == emptyContext {
		return from, 0, except
	}
	if s.atomsByWord == nil {
		s.atomsByWord = make([][]int32, len(s.ids))
		for atom := range len(s.atomStarts) - 1 {
			first := s.wordsOf(atom)[0]
			s.atomsByWord[first] = append(s.atomsByWord[first], int32(atom))
		}
	}
	c := s.contexts[s.states[from]]
	for _, a := range s.arcs[c.firstArc:][:c.arcCount] {
		except = append(except, s.atomsByWord[a.word]...)
	}
	return s.state(c.shorter), c.backoff, except
}

func (s *scorer) End(state scoring.State) float64 {
	if s.end == none {
		return 0
	}
	a, backoffs := s.follow(s.states[state], s.end)
	return backoffs + a.log10
}

func (s *scorer) Bytes() int {
	return 32*(len(s.arcs)-len(s.ids)) + 40*len(s.contexts) + 4*len(s.states)
}

func (s *scorer) Range(atom int) scoring.Range {
	var sum scoring.Range
	words := s.wordsOf(atom)
	for i, word := range words {
		// Within an atom, a weight that is added early is already in the next word's range. So only the last
		// word's counts.
		sum = sum.Plus(s.model.scoreRange(s.ids[word], s.prepays && i == len(words)-1))
	}
	return sum
}

func (s *scorer) EndRange() scoring.Range {
	if s.end == none {
		return scoring.Range{}
	}
	return s.model.scoreRange(s.model.end, false)
}

func (m *Model) scoreRange(word uint32, prepays bool) scoring.Range {
	bounds := m.scoreBounds.at(word)
	if prepays {
		bounds = bounds.plus(m.backoffBounds.at(word))
	}
	return scoring.Range{Least: bounds.least, Typical: float64(m.unigram(word)), Most: bounds.most}
}

// Package ngram reads, trains, mixes and queries back-off n-gram language models. Start with [Model], which
// [Open], [Train] and [English] give. It scores a sentence by [Model.Score], and package realize searches under
// it.
//
// Every model, whether read from ARPA or a binary file, or embedded, is the same block of bytes, queried in place:
// a bit-packed trie with a level for each n-gram length. To read the code, start with level.go for the trie,
// entries.go for the back-off rule, and bind.go for the automaton that search sees.
package ngram

import (
	"io"
	"slices"
	"strings"
)

const (
	maxOrder = 12
	// unknownLog10 scores an unknown word where the model has no <unk>.
	unknownLog10 = -100
)

// A Model is an n-gram language model. It is immutable, and safe for concurrent use.
type Model struct {
	data       []byte
	header     header
	vocabulary vocabulary
	// scoreBounds bound each word's score in any context, and backoffBounds the back-off weights of the contexts
	// that end in it.
	scoreBounds, backoffBounds intervals
	// levels[n] holds the n-grams of n+1 words.
	levels []level
	// begin and end are none where the model lacks them.
	begin, end, unknown uint32
	readingWarnings     []string
}

// Order gives the number of words in the model's longest n-grams.
func (m *Model) Order() int { return len(m.levels) }

// Warnings describes what is odd about the model, though it can be used.
func (m *Model) Warnings() []string {
	warnings := slices.Clone(m.readingWarnings)
	if m.begin == none {
		warnings = append(warnings, "the model has no <s>, so a sentence's first word is scored without context")
	}
	if m.end == none {
		warnings = append(warnings, "the model has no </s>, so the end of a sentence is not scored")
	}
	if m.levels[0].probability(m.unknown) == unknownLog10 {
		warnings = append(warnings, "the model has no <unk>, so an unknown word scores log10 -100")
	}
	return warnings
}

// Knows reports whether the model has a word, as typed or in lower case.
func (m *Model) Knows(word string) bool {
	return m.lookUp(word) != m.unknown
}

// lookUp gives the id under which a word of a text is scored. A literal <s> or </s> is an unknown word.
func (m *Model) lookUp(word string) uint32 {
	id := m.vocabulary.find(word)
	if id == none {
		// The vocabulary holds only canonical spellings, so a word found as typed needed no change.
		spelling := canonical(word)
		if spelling != word {
			id = m.vocabulary.find(spelling)
		}
		if id == none {
			id = m.vocabulary.find(canonical(strings.ToLower(spelling)))
		}
		if id == none {
			id = m.vocabulary.findNumber(spelling)
		}
	}
	if id == none || id == m.begin || id == m.end {
		return m.unknown
	}
	return id
}

func (m *Model) unigram(word uint32) float32 {
	return m.levels[0].value(word, &m.levels[0].probabilities, unknownLog10)
}

// WriteTo writes the model in the binary format, which Open reads.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	n, err := w.Write(m.data)
	return int64(n), err
}

// Info describes the size of a model.
type Info struct {
	// Counts[n] is the number of n-grams of n+1 words that have a probability.
	Counts []int
	// ValueBits is the width of each value past the unigrams: 32 if they are exact, else from 2 to 16.
	ValueBits int
	// Bytes is the size of the model in memory, and in the binary format.
	Bytes int
}

// Info describes the model. It reads all of it.
func (m *Model) Info() Info {
	info := Info{Counts: make([]int, len(m.levels)), ValueBits: int(m.header.ValueBits), Bytes: len(m.data)}
	for n := range m.levels {
		l := &m.levels[n]
		for entry := range l.count {
			if l.probability(entry) != pruned {
				info.Counts[n]++
			}
		}
	}
	return info
}

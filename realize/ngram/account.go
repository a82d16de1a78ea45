package ngram

import "strings"

// A Step says how a model scored one word of a text, or the text's end. The word's score is Log10 + Backoff.
type Step struct {
	// Word is as typed, or "</s>".
	Word string
	// Gram is the longest n-gram of the model that ends here, in the model's spelling, and Log10 its probability.
	Gram  string
	Log10 float64
	// Backoff is the log10 paid for the longer contexts that the word does not follow in the model.
	Backoff float64
	Unknown bool
}

// Account takes the score of a text apart, word by word. A fragment has no sentence boundaries.
func (m *Model) Account(text string, fragment bool) []Step {
	past := newHistory(none)
	var read []string
	if !fragment && m.begin != none {
		past[0], read = m.begin, []string{beginWord}
	}
	var steps []Step
	score := func(word string, id uint32) {
		read = append(read, string(m.vocabulary.spelling(id)))
		total := m.advance(&past, id)
		length, log10 := m.longestGram(&past)
		steps = append(steps, Step{word, strings.Join(read[len(read)-length:], " "), log10, total - log10, id == m.unknown})
	}
	for word := range strings.FieldsSeq(text) {
		score(word, m.lookUp(word))
	}
	if !fragment && m.end != none {
		score(endWord, m.end)
	}
	return steps
}

// longestGram describes the n-gram that scored the last word of a history.
func (m *Model) longestGram(past *history) (length int, log10 float64) {
	for n := len(m.levels) - 1; n > 0; n-- {
		if past[n] == none {
			continue
		}
		if p := m.levels[n].probability(past[n]); p != pruned {
			return n + 1, float64(p)
		}
	}
	return 1, float64(m.unigram(past[0]))
}

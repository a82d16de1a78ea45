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
	ids := make([]uint32, 0, 64) // on the stack, for all but long texts
	var read []string
	if !fragment && m.begin != none {
		ids, read = append(ids, m.begin), []string{beginWord}
	}
	var steps []Step
	score := func(word string, id uint32) {
		ids, read = append(ids, id), append(read, string(m.vocabulary.spelling(id)))
		length, log10, backoffs := m.backOff(ids)
		total := backoffs + log10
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

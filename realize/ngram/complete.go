package ngram

import (
	"slices"
	"sort"
	"strings"
)

// Complete gives up to most of the model's words that start with a prefix, as typed or in lower case,
// the most frequent first. It reads the whole vocabulary.
func (m *Model) Complete(prefix string, most int) []string {
	typed, lower := canonical(prefix), canonical(strings.ToLower(prefix))
	starts := func(word []byte, with string) bool { return len(word) >= len(with) && string(word[:len(with)]) == with }
	var ids []uint32
	for id := range m.vocabulary.size {
		word := m.vocabulary.spelling(id)
		if !starts(word, lower) && (typed == lower || !starts(word, typed)) || id == m.unknown || id == m.begin || id == m.end {
			continue
		}
		if place := sort.Search(len(ids), func(i int) bool { return m.unigram(ids[i]) < m.unigram(id) }); place < most {
			ids = slices.Insert(ids[:min(len(ids), most-1)], place, id)
		}
	}
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = string(m.vocabulary.spelling(id))
	}
	return words
}

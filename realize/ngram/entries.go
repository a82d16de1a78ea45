package ngram

import "iter"

// entries gives each entry of a level in order, with its words. The slice is reused.
func (m *Model) entries(n int) iter.Seq2[uint32, []uint32] {
	return func(yield func(uint32, []uint32) bool) {
		words, path := make([]uint32, n+1), make([]uint32, n+1)
		for entry := range m.levels[n].count {
			path[n], words[n] = entry, m.levels[n].lastWord(entry)
			for depth := n - 1; depth >= 0; depth-- {
				l, before := &m.levels[depth], path[depth]
				for path[depth]+1 < l.count && l.children(path[depth]).end <= path[depth+1] {
					path[depth]++
				}
				if path[depth] == before && entry > 0 {
					break
				}
				words[depth] = l.lastWord(path[depth])
			}
			if !yield(entry, words) {
				return
			}
		}
	}
}

// entryOf gives the entry of one or more words, or none. Any of them may be none.
func (m *Model) entryOf(words []uint32) uint32 {
	entry := words[0]
	for n, word := range words[1:] {
		entry = m.child(n, entry, word)
	}
	return entry
}

// child gives the entry that extends one of level n by a word, or none. Either may be none.
func (m *Model) child(n int, entry, word uint32) uint32 {
	if entry == none || word == none {
		return none
	}
	return m.levels[n+1].find(m.levels[n].children(entry), word)
}

// backOff applies the back-off rule to the last of some words, after the others, which may be none. It gives the
// length and the log10 probability of the longest n-gram that the model has there, and the sum of the back-off
// weights of the longer contexts.
//
// The rule has two faster forms: [Model.scoreRun] for whole sentences, and [contextTree.follow] for search.
func (m *Model) backOff(words []uint32) (length int, log10, backoffs float64) {
	word := words[len(words)-1]
	for context := words[max(0, len(words)-len(m.levels)) : len(words)-1]; len(context) > 0; context = context[1:] {
		n, entry := len(context)-1, m.entryOf(context)
		if longer := m.child(n, entry, word); longer != none && m.levels[n+1].probability(longer) != pruned {
			return n + 2, float64(m.levels[n+1].probability(longer)), backoffs
		}
		if entry != none {
			backoffs += float64(m.levels[n].backoff(entry))
		}
	}
	return 1, float64(m.unigram(word)), backoffs
}

// scoreLast gives the log10 probability of the last of some words after the others.
func (m *Model) scoreLast(words []uint32) float64 {
	_, log10, backoffs := m.backOff(words)
	return backoffs + log10
}

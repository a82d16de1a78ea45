package ngram

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// runWords is the most words that are scored together.
//
// A model is far larger than the processor's caches, so a query mostly waits for memory. Each step is
// therefore taken for all the words of a run before the next, which lets their waits overlap.
const runWords = 32

// Score gives the log10 probability of a sentence between its boundaries. White space separates its words.
func (m *Model) Score(sentence string) float64 {
	past, total := newHistory(m.begin), 0.0
	var r run
	for {
		sentence = r.read(sentence)
		ids := m.lookUpAll(&r)
		if len(ids) < runWords {
			if m.end != none {
				ids = append(ids, m.end)
			}
			return total + m.scoreRun(&past, ids)
		}
		total += m.scoreRun(&past, ids)
	}
}

// A history holds, at n, the entry of the last n+1 words read, or none.
type history [maxOrder]uint32

// newHistory gives the history of one word, which may be none.
func newHistory(word uint32) history {
	var past history
	for n := range past {
		past[n] = none
	}
	past[0] = word
	return past
}

// A run is some words of a text.
type run struct {
	count       int
	words       [runWords]string
	hashes, ids [runWords]uint32
}

// read takes as many words as there is room for, split as by [strings.Fields], and gives the rest of the text.
func (r *run) read(text string) (rest string) {
	for r.count = 0; r.count < runWords && text != ""; {
		// Nearly every word is ASCII and ends in a space, and is hashed on the way there.
		h, end := emptyHash, 0
		for ; end < len(text) && ' ' < text[end] && text[end] < utf8.RuneSelf; end++ {
			h = h.with(text[end])
		}
		word, wordHash, gap := text[:end], h.finish(), min(1, len(text)-end)
		if end < len(text) && text[end] != ' ' {
			end = strings.IndexFunc(text, unicode.IsSpace)
			if end < 0 {
				end = len(text)
			}
			word, wordHash = text[:end], hash(text[:end])
			_, gap = utf8.DecodeRuneInString(text[end:])
		}
		r.words[r.count], r.hashes[r.count], text = word, wordHash, text[end+gap:]
		r.count += oneIf(word != "")
	}
	return text
}

// lookUpAll is lookUp for a run. Most words are first or second in their buckets, and looking there
// brings the rest of the bucket into the cache.
func (m *Model) lookUpAll(r *run) []uint32 {
	v, words, ids := &m.vocabulary, r.words[:r.count], r.ids[:r.count]
	var starts [runWords]uint32
	for i := range ids {
		ids[i] = min(v.bucketStarts.at(v.bucketOf(r.hashes[i])), v.size-1)
	}
	for i, id := range ids {
		starts[i] = min(v.textStarts.at(id), uint32(len(v.text)-1))
	}
	for i, word := range words {
		ids[i] = min(ids[i]+uint32(oneIf(v.text[starts[i]] != word[0])), v.size-1)
	}
	for i, id := range ids {
		if string(v.spelling(id)) != words[i] || id == m.begin || id == m.end {
			ids[i] = m.lookUp(words[i])
		}
	}
	return ids
}

// scoreRun sums [Model.scoreLast] over up to runWords words, and adds them to the history. It works upward from the
// unigrams, a level at a time for all the words, so that their cache misses overlap.
func (m *Model) scoreRun(past *history, words []uint32) float64 {
	var scores [runWords]float64
	// entries[i] is the current level's entry that ends just before word i, or none.
	var entries [runWords + 1]uint32
	var searches [runWords]search
	for i, word := range words {
		scores[i], entries[i+1] = float64(m.unigram(word)), word
	}
	for n := 1; n < len(m.levels); n++ {
		shorter, longer := &m.levels[n-1], &m.levels[n]
		entries[0], past[n-1] = past[n-1], entries[len(words)]
		open := 0
		for i, word := range words {
			if context := entries[i]; context != none {
				scores[i] += float64(shorter.backoff(context))
				s, children := &searches[open], shorter.children(context)
				s.span, s.word, s.least, s.beyond, s.place = children, word, 0, longer.vocabularySize, uint32(i)
				s.guess = children.interpolate(word, 0, longer.vocabularySize)
				open += oneIf(children.start < children.end)
			}
		}
		found := entries[1:][:len(words)]
		longer.findAll(searches[:open], found)
		for i, entry := range found {
			if entry != none {
				if p := longer.probability(entry); p != pruned {
					scores[i] = float64(p)
				}
			}
		}
	}
	total := 0.0
	for _, score := range scores[:len(words)] {
		total += score
	}
	return total
}

// A search is the state of one interpolation search, as in [level.find].
type search struct {
	span
	word, least, beyond uint32
	guess, guessed      uint32
	// place says where the result goes.
	place uint32
}

// findAll is find for many words at once. No branch depends on the memory that is read, so the reads overlap.
func (l *level) findAll(searches []search, found []uint32) {
	for i := range found {
		found[i] = none
	}
	records, word := l.records, l.word
	for len(searches) > 0 {
		for i := range searches {
			searches[i].guessed = records.get(searches[i].guess, word)
		}
		open := 0
		for i := range searches {
			s := &searches[i]
			start, end, least, beyond, entry := s.start, s.end, s.least, s.beyond, uint32(none)
			guess, guessed, word := s.guess, s.guessed, s.word
			if guessed <= word {
				start, least = guess+1, guessed+1
			}
			if guessed >= word {
				end, beyond = guess, guessed
			}
			if guessed == word {
				entry = guess
			}
			found[s.place] = entry
			// To avoid a branch, a finished search is written too; the next one overwrites it.
			next := &searches[open]
			next.start, next.end, next.least, next.beyond, next.word, next.place = start, end, least, beyond, word, s.place
			next.guess = span{start, end}.interpolate(word, least, beyond)
			open += oneIf(start < end)
		}
		searches = searches[:open]
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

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
	ids, read := make([]uint32, 0, 64), make([]string, 0, 64) // on the stack, for all but long texts
	if !fragment && m.begin != none {
		ids, read = append(ids, m.begin), append(read, beginWord)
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

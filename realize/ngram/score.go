package ngram

import "strings"

// runWords is the most words that are scored together.
//
// A model is far larger than the processor's caches, so a query mostly waits for memory. Each step is
// therefore taken for all the words of a run before the next, which lets their waits overlap.
const runWords = 32

// Score gives the log10 probability of a sentence between its boundaries. White space separates its words.
func (m *Model) Score(sentence string) float64 {
	defer m.release(m.hold())
	past, total := newHistory(m.begin), 0.0
	var words [runWords]string
	var ids [runWords + 1]uint32
	count := 0
	for word := range strings.FieldsSeq(sentence) {
		words[count] = word
		if count++; count == runWords {
			total, count = total+m.scoreRun(&past, m.lookUpAll(ids[:], words[:])), 0
		}
	}
	last := m.lookUpAll(ids[:], words[:count])
	if m.end != none {
		last = append(last, m.end)
	}
	return total + m.scoreRun(&past, last)
}

// lookUpAll is lookUp for up to runWords words. Most words are first or second in their buckets, and
// looking there brings the rest of the bucket into the cache.
func (m *Model) lookUpAll(ids []uint32, words []string) []uint32 {
	v, ids := &m.vocabulary, ids[:len(words)]
	var starts [runWords]uint32
	for i, word := range words {
		ids[i] = v.bucket(word)
	}
	for i, bucket := range ids {
		ids[i] = min(v.bucketStarts.at(bucket), v.size-1)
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

// scoreRun is advance for up to runWords words. It works upward from the unigrams.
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

// A search is a call of find that is under way.
type search struct {
	span
	word, least, beyond uint32
	guess, guessed      uint32
	// place says where the result goes.
	place uint32
}

// findAll is find for many words at once. No branch depends on what is read, so nothing waits for it.
func (l *level) findAll(searches []search, found []uint32) {
	for i := range found {
		found[i] = none
	}
	records, word := l.records, l.word
	for len(searches) > 0 {
		for i := range searches {
			s := &searches[i]
			s.guess = s.interpolate(s.word, s.least, s.beyond)
		}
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
			next := &searches[open]
			next.start, next.end, next.least, next.beyond, next.word, next.place = start, end, least, beyond, word, s.place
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

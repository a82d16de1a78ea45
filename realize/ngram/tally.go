package ngram

import (
	"iter"
	"slices"
)

// A tally counts the distinct n-grams of one length, in the order of a level.
type tally struct {
	lastWords, counts []uint32
	// These are the entries, in the tally before, of each n-gram without its last word and without its first.
	// For unigrams they are 0.
	prefixes, suffixes []uint32
	// adjusted holds the counts that Kneser-Ney smoothing uses: how many different words come before an
	// n-gram, or its plain count if it is of the greatest length or starts a sentence.
	adjusted []uint32
}

func newTally(size int) *tally {
	return &tally{
		lastWords: make([]uint32, size), counts: make([]uint32, size),
		prefixes: make([]uint32, size), suffixes: make([]uint32, size),
	}
}

// tallies counts the n-grams of each length up to an order, in one pass of a radix sort for each.
func (c *corpus) tallies(order int) iter.Seq[*tally] {
	return func(yield func(*tally) bool) {
		k := newCounter(c)
		current := k.unigrams()
		for range order - 1 {
			longer := k.extend(current)
			current.adjustBy(longer)
			if !yield(current) {
				return
			}
			current = longer
		}
		current.adjusted = current.counts
		yield(current)
	}
}

func (t *tally) adjustBy(longer *tally) {
	t.adjusted = make([]uint32, len(t.counts))
	for _, suffix := range longer.suffixes {
		t.adjusted[suffix]++
	}
	for entry, wordsBefore := range t.adjusted {
		if wordsBefore == 0 {
			t.adjusted[entry] = t.counts[entry]
		}
	}
}

// An occurrence is a place in the text, and the entry of the n-gram that starts there.
type occurrence struct{ position, entry uint32 }

// A counter holds the occurrences of all n-grams of one length, sorted by their words.
type counter struct {
	*corpus
	sorted, spare []occurrence
	// The occurrences that start with a word lie from its start to its end, and there may be a gap after them.
	starts, ends []uint32
}

func newCounter(c *corpus) *counter {
	k := &counter{corpus: c, sorted: make([]occurrence, len(c.text)), starts: make([]uint32, len(c.counts))}
	for word, count := range c.counts[:len(c.counts)-1] {
		k.starts[word+1] = k.starts[word] + count
	}
	k.ends = slices.Clone(k.starts)
	for position, word := range c.text {
		k.sorted[k.ends[word]] = occurrence{uint32(position), word}
		k.ends[word]++
	}
	return k
}

func (k *counter) startingWith(word int) []occurrence { return k.sorted[k.starts[word]:k.ends[word]] }

func (k *counter) unigrams() *tally {
	t := newTally(len(k.counts))
	for word := range t.lastWords {
		t.lastWords[word] = uint32(word)
	}
	copy(t.counts, k.counts)
	// The start of a sentence is never predicted.
	t.counts[k.begin] = 0
	return t
}

// extend counts the n-grams that have one more word at the front than those last counted.
func (k *counter) extend(shorter *tally) *tally {
	firstPrefixes := make([]uint32, len(k.starts))
	for word := range firstPrefixes {
		if found := k.startingWith(word); len(found) > 0 {
			firstPrefixes[word] = found[0].entry
		}
	}
	t, entry := newTally(k.stepBack()), -1
	for word, prefix := range firstPrefixes {
		found, suffix := k.startingWith(word), uint32(none)
		for i := range found {
			if found[i].entry != suffix {
				entry, suffix = entry+1, found[i].entry
				// For "a b c", the suffix of the prefix "a b" is the prefix of the suffix "b c". Both increase
				// with the entries, so one forward scan finds each prefix.
				for middle := shorter.prefixes[suffix]; shorter.suffixes[prefix] != middle; {
					prefix++
				}
				t.lastWords[entry], t.prefixes[entry], t.suffixes[entry] = shorter.lastWords[suffix], prefix, suffix
			}
			t.counts[entry]++
			found[i].entry = uint32(entry)
		}
	}
	return t
}

// stepBack moves each occurrence to the word before it, and gives the number of distinct n-grams that
// result. Their entries are still those of their suffixes.
func (k *counter) stepBack() int {
	if k.spare == nil {
		k.spare = make([]occurrence, len(k.sorted))
	}
	ends := slices.Clone(k.starts)
	var before [256]uint32
	for word := range k.starts {
		if uint32(word) == k.begin {
			continue
		}
		for found := range slices.Chunk(k.startingWith(word), len(before)) {
			// Gathering has a loop of its own, so that its cache misses overlap.
			for i, o := range found {
				before[i] = k.text[o.position-1]
			}
			for i, o := range found {
				k.spare[ends[before[i]]] = occurrence{o.position - 1, o.entry}
				ends[before[i]]++
			}
		}
	}
	k.sorted, k.spare, k.ends = k.spare, k.sorted, ends
	distinct := 0
	for word := range k.starts {
		last := uint32(none)
		for _, o := range k.startingWith(word) {
			if o.entry != last {
				distinct++
			}
			last = o.entry
		}
	}
	return distinct
}

package ngram

import "math"

const (
	// none stands for a word or an entry that the model lacks.
	none = math.MaxUint32
	// pruned is the probability of an entry that is there only as the prefix of longer ones.
	pruned = math.MaxFloat32
	// maxLog10 bounds the size of every probability and back-off, so that sums stay finite.
	maxLog10 = 1e6
)

// A level holds the n-grams of one length, as one depth of a trie. The entries that extend one shorter
// entry are adjacent, and sorted by their last word. A unigram's entry is its word's id.
//
// Every value read from the data is clamped, so that a damaged file cannot make a query go out of range.
type level struct {
	records
	holdsUnigrams bool
	// longerCount is the number of entries in the next level.
	count, longerCount, vocabularySize uint32
	word, firstChild                   field
	probabilities, backoffs            valueField
}

// A valueField holds the bits of a float32, or else an index into a codebook that has every index.
type valueField struct {
	field
	codebook floats
}

// A span is a range of entries in one level.
type span struct{ start, end uint32 }

// interpolate guesses where a word is in a span whose words run from least to below beyond. The guess is
// inside the span, unless that is empty.
func (s span) interpolate(word, least, beyond uint32) uint32 {
	// Many processors take several times as long to divide integers.
	size := s.end - s.start
	return s.start + min(uint32(float32(word-least)/float32(beyond-least)*float32(size)), size-1)
}

// value reads a field of an entry, and gives a substitute for what is out of range.
func (l *level) value(entry uint32, f *valueField, substitute float32) float32 {
	code := l.get(entry, f.field)
	if f.codebook != nil {
		code = integers(f.codebook).at(code)
	}
	// Without its sign a float32 orders as its bits do, and NaN comes last.
	if code<<1 > math.Float32bits(maxLog10)<<1 {
		return substitute
	}
	return math.Float32frombits(code)
}

func (l *level) probability(entry uint32) float32 { return l.value(entry, &l.probabilities, pruned) }

func (l *level) backoff(entry uint32) float32 { return l.value(entry, &l.backoffs, 0) }

// lastWord gives the id of the word in which an entry ends.
func (l *level) lastWord(entry uint32) uint32 {
	if l.holdsUnigrams {
		return entry
	}
	return min(l.get(entry, l.word), l.vocabularySize-1)
}

// children gives the entries of the next level that extend an entry.
func (l *level) children(entry uint32) span {
	end := min(l.get(entry+1, l.firstChild), l.longerCount)
	return span{min(l.get(entry, l.firstChild), end), end}
}

// find gives the entry among siblings that ends in a word, or none. It is an interpolation search.
func (l *level) find(siblings span, word uint32) uint32 {
	// Always least <= word < beyond, whatever the data holds.
	least, beyond := uint32(0), l.vocabularySize
	for siblings.start < siblings.end {
		guess := siblings.interpolate(word, least, beyond)
		switch found := l.get(guess, l.word); {
		case found < word:
			siblings.start, least = guess+1, found+1
		case found > word:
			siblings.end, beyond = guess, found
		default:
			return guess
		}
	}
	return none
}

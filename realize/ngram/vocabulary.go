package ngram

import (
	"encoding/binary"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/text/numeral"
)

const (
	beginWord   = "<s>"
	endWord     = "</s>"
	unknownWord = "<unk>"
)

// canonical gives the one spelling under which a word is stored: NFC, with straight apostrophes.
func canonical(word string) string {
	return strings.ReplaceAll(norm.NFC.String(word), "’", "'")
}

// A vocabulary numbers words in the order of their hashes. That makes each hash bucket a range of
// ids, and spreads the words that follow any context evenly, as interpolation search needs.
type vocabulary struct {
	size uint32
	// There are as many buckets as words. Both tables have a last entry that closes the last range.
	bucketStarts, textStarts integers
	text                     []byte
}

// newVocabulary sorts words into the order of their ids, and drops repeats.
func newVocabulary(words []string) vocabulary {
	// Each key is a word's hash and then its place, so that the sort compares only numbers.
	keys, unsorted := make([]uint64, len(words)), slices.Clone(words)
	for i, word := range words {
		keys[i] = uint64(hash(word))<<32 | uint64(i)
	}
	slices.Sort(keys)
	start := 0
	for i, key := range keys {
		words[i] = unsorted[uint32(key)]
		if i+1 == len(keys) || keys[i+1]>>32 != key>>32 {
			slices.Sort(words[start : i+1])
			start = i + 1
		}
	}
	words = slices.Compact(words)
	v := vocabulary{size: uint32(len(words))}
	for id, word := range words {
		for uint32(len(v.bucketStarts)/4) <= v.bucket(word) {
			v.bucketStarts = binary.LittleEndian.AppendUint32(v.bucketStarts, uint32(id))
		}
		v.textStarts = binary.LittleEndian.AppendUint32(v.textStarts, uint32(len(v.text)))
		v.text = append(v.text, word...)
	}
	v.textStarts = binary.LittleEndian.AppendUint32(v.textStarts, uint32(len(v.text)))
	for len(v.bucketStarts) < len(v.textStarts) {
		v.bucketStarts = binary.LittleEndian.AppendUint32(v.bucketStarts, v.size)
	}
	return v
}

// find gives the id of an exact spelling, or none.
func (v *vocabulary) find(word string) uint32 {
	bucket := v.bucket(word)
	for id, end := v.bucketStarts.at(bucket), min(v.bucketStarts.at(bucket+1), v.size); id < end; id++ {
		if string(v.spelling(id)) == word {
			return id
		}
	}
	return none
}

func (v *vocabulary) spelling(id uint32) []byte {
	end := min(v.textStarts.at(id+1), uint32(len(v.text)))
	return v.text[min(v.textStarts.at(id), end):end]
}

func (v *vocabulary) bucket(word string) uint32 { return v.bucketOf(hash(word)) }

func (v *vocabulary) bucketOf(hash uint32) uint32 { return uint32(uint64(hash) * uint64(v.size) >> 32) }

// hash is part of the binary format: 64-bit FNV-1a, mixed so that the last byte reaches the top bits.
func hash(word string) uint32 {
	h := emptyHash
	for i := range len(word) {
		h = h.with(word[i])
	}
	return h.finish()
}

type runningHash uint64

const emptyHash runningHash = 14695981039346656037

func (h runningHash) with(c byte) runningHash { return (h ^ runningHash(c)) * 1099511628211 }

func (h runningHash) finish() uint32 { return uint32((h ^ h>>32) * 0x9e3779b97f4a7c15 >> 32) }

// findNumber gives the id of the word that stands for a number's kind, or none.
func (v *vocabulary) findNumber(word string) uint32 {
	kind, ok := numeral.Kind(word)
	if !ok {
		return none
	}
	return v.find(kind)
}

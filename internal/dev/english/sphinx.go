package main

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
)

// A cursor reads a file from start to end.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func integer(array []byte, i int) int { return int(binary.LittleEndian.Uint32(array[4*i:])) }

// value reads a number that is stored as a float32 logarithm to Sphinx's base, 1.0001.
func value(array []byte, i int) float64 {
	return math.Pow(1.0001, float64(math.Float32frombits(uint32(integer(array, i)))))
}

func bitField(packed []byte, offset, width int) int {
	return int(binary.LittleEndian.Uint64(packed[offset/8:]) >> (offset % 8) & (1<<width - 1))
}

// readSphinx reads a trigram in Sphinx's trie format. It trusts the file,
// whose hash has been checked.
func readSphinx(file cursor) table {
	const valueBits = 16
	file.take(len("Trie Language Model") + 1)
	counts := file.take(4 * 4)
	unigramCount, bigramCount, trigramCount := integer(counts, 0), integer(counts, 1), integer(counts, 2)
	wordBits, childBits := bits.Len(uint(unigramCount)), bits.Len(uint(trigramCount))
	bigramBits, trigramBits := wordBits+2*valueBits+childBits, wordBits+valueBits

	bigramProbabilities, bigramBackoffs := file.take(4<<valueBits), file.take(4<<valueBits)
	trigramProbabilities := file.take(4 << valueBits)
	unigrams := file.take(12 * (unigramCount + 1))
	bigrams := file.take(((bigramCount+1)*bigramBits+7)/8 + 8)
	trigrams := file.take(((trigramCount+1)*trigramBits+7)/8 + 8)
	words := strings.Split(string(file.take(integer(file.take(4), 0))), "\x00")

	firstTrigram := func(b int) int { return bitField(bigrams, (b+1)*bigramBits-childBits, childBits) }
	t := table{}
	// The trie runs from the last word to the first. It is walked, since the header counts too many bigrams.
	for u, last := range words[:unigramCount] {
		t.add([]string{last}, value(unigrams, 3*u), value(unigrams, 3*u+1))
		for b := integer(unigrams, 3*u+2); b < integer(unigrams, 3*u+5); b++ {
			middle := words[bitField(bigrams, b*bigramBits, wordBits)]
			t.add([]string{middle, last},
				value(bigramProbabilities, bitField(bigrams, b*bigramBits+wordBits+valueBits, valueBits)),
				value(bigramBackoffs, bitField(bigrams, b*bigramBits+wordBits, valueBits)))
			for i := firstTrigram(b); i < firstTrigram(b+1); i++ {
				t.add([]string{words[bitField(trigrams, i*trigramBits, wordBits)], middle, last},
					value(trigramProbabilities, bitField(trigrams, i*trigramBits+wordBits, valueBits)), 1)
			}
		}
	}
	t.sort()
	return t
}

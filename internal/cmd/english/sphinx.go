package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// A gram is an n-gram with its log10 values.
type gram struct {
	words                []string
	probability, backoff float64
}

// A cursor reads a file from start to end.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func integer(table []byte, i int) int { return int(binary.LittleEndian.Uint32(table[4*i:])) }

// log10 reads a float32 logarithm to Sphinx's base, 1.0001.
func log10(table []byte, i int) float64 {
	const log10OfBase = 4.342727686266485e-05
	return float64(math.Float32frombits(uint32(integer(table, i)))) * log10OfBase
}

func bitField(packed []byte, offset, width int) int {
	return int(binary.LittleEndian.Uint64(packed[offset/8:]) >> (offset % 8) & (1<<width - 1))
}

// readSphinx lists the 1-, 2- and 3-grams of a trigram in Sphinx's trie format. It trusts the file,
// whose hash has been checked.
func readSphinx(file cursor) [][]gram {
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
	lists := make([][]gram, 3)
	// The trie runs from the last word to the first. It is walked, since the header counts too many bigrams.
	for u, last := range words[:unigramCount] {
		lists[0] = append(lists[0], gram{[]string{last}, log10(unigrams, 3*u), log10(unigrams, 3*u+1)})
		for b := integer(unigrams, 3*u+2); b < integer(unigrams, 3*u+5); b++ {
			middle := words[bitField(bigrams, b*bigramBits, wordBits)]
			lists[1] = append(lists[1], gram{
				words:       []string{middle, last},
				backoff:     log10(bigramBackoffs, bitField(bigrams, b*bigramBits+wordBits, valueBits)),
				probability: log10(bigramProbabilities, bitField(bigrams, b*bigramBits+wordBits+valueBits, valueBits)),
			})
			for t := firstTrigram(b); t < firstTrigram(b+1); t++ {
				lists[2] = append(lists[2], gram{
					words:       []string{words[bitField(trigrams, t*trigramBits, wordBits)], middle, last},
					probability: log10(trigramProbabilities, bitField(trigrams, t*trigramBits+wordBits, valueBits)),
				})
			}
		}
	}
	return lists
}

// unknownWord scores as a rare word does, so that nine known words in ten are likelier.
func unknownWord(unigrams []gram) gram {
	probabilities := make([]float64, len(unigrams))
	for i, unigram := range unigrams {
		probabilities[i] = unigram.probability
	}
	slices.Sort(probabilities)
	return gram{words: []string{"<unk>"}, probability: probabilities[len(probabilities)/10]}
}

func writeARPA(w io.Writer, lists [][]gram) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, `\data\`)
	for n, list := range lists {
		fmt.Fprintf(out, "ngram %d=%d\n", n+1, len(list))
	}
	for n, list := range lists {
		fmt.Fprintf(out, "\n\\%d-grams:\n", n+1)
		for _, g := range list {
			fmt.Fprintf(out, "%.6f\t%s", g.probability, strings.Join(g.words, " "))
			if g.backoff != 0 {
				fmt.Fprintf(out, "\t%.6f", g.backoff)
			}
			fmt.Fprintln(out)
		}
	}
	fmt.Fprintln(out, "\n\\end\\")
	return out.Flush()
}

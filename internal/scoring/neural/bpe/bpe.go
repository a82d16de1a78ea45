// Package bpe splits text into the tokens of a byte-pair encoding, as the tokenizers library of Hugging Face does. It has the two
// kinds that the Llama family uses: that of GPT-2, over bytes, and that of SentencePiece, over characters. Start with [Parse].
//
// Text is always read as text: the spelling of a special token, such as <|endoftext|>, gives ordinary tokens.
package bpe

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dlclark/regexp2"
	"golang.org/x/text/unicode/norm"
)

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	// Lead goes before the start of a text. It is a space for SentencePiece, which spells a first word as it does any other.
	Lead string
	// Size is one more than the highest token.
	Size int

	vocabulary map[string]int32
	merges     map[[2]int32]merge
	// splits cut a text into pieces, between which nothing is merged.
	splits  []*regexp2.Regexp
	unknown []int32

	composes, overBytes, byteFallback, fusesUnknown, prefersWhole bool

	mutex sync.Mutex
	known map[string][]int32
}

type merge struct{ rank, token int32 }

// Words splits a text before each space that stands alone. No token reaches across such a place.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := 1; at+1 < len(text); at++ {
			if text[at] != ' ' {
				continue
			}
			before, _ := utf8.DecodeLastRuneInString(text[:at])
			after, _ := utf8.DecodeRuneInString(text[at+1:])
			if unicode.IsSpace(before) || unicode.IsSpace(after) {
				continue
			}
			if !yield(text[start:at]) {
				return
			}
			start = at
		}
		if start < len(text) {
			yield(text[start:])
		}
	}
}

// Append adds the tokens of a text. It takes time quadratic in the length of the longest word.
func (t *Tokenizer) Append(tokens []int32, text string) []int32 {
	const mostKnown = 1 << 15
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for word := range Words(text) {
		found, isKnown := t.known[word]
		if !isKnown {
			if len(t.known) == mostKnown {
				clear(t.known)
			}
			found = t.encode(word)
			t.known[strings.Clone(word)] = found
		}
		tokens = append(tokens, found...)
	}
	return tokens
}

func (t *Tokenizer) encode(word string) (tokens []int32) {
	if t.composes {
		word = norm.NFC.String(word)
	}
	pieces := []string{word}
	for _, pattern := range t.splits {
		var finer []string
		for _, piece := range pieces {
			finer = appendSplit(finer, piece, pattern)
		}
		pieces = finer
	}
	for _, piece := range pieces {
		spelling := t.spell(piece)
		if token, found := t.vocabulary[spelling]; found && t.prefersWhole {
			tokens = append(tokens, token)
		} else {
			tokens = append(tokens, t.merged(t.characters(spelling))...)
		}
	}
	return tokens
}

// appendSplit makes a piece of each match, and of each stretch between two.
func appendSplit(pieces []string, text string, pattern *regexp2.Regexp) []string {
	runes, start := []rune(text), 0
	cutAt := func(end int) {
		if end > start {
			pieces, start = append(pieces, string(runes[start:end])), end
		}
	}
	// The only error is a timeout, and none is set.
	for match, _ := pattern.FindRunesMatch(runes); match != nil; match, _ = pattern.FindNextMatch(match) {
		cutAt(match.Index)
		cutAt(match.Index + match.Length)
	}
	cutAt(len(runes))
	return pieces
}

// spaceMark is how SentencePiece writes a space.
const spaceMark = "▁"

// byteRunes is how GPT-2 writes each byte: as itself if that is a visible character, and else as the next one from U+0100.
var byteRunes = func() (runes [256]rune) {
	next := rune(0x100)
	for b := range rune(len(runes)) {
		if runes[b] = b; b == ' ' || !unicode.IsPrint(b) {
			runes[b], next = next, next+1
		}
	}
	return runes
}()

// spell writes a piece as the vocabulary does.
func (t *Tokenizer) spell(piece string) string {
	if !t.overBytes {
		return strings.ReplaceAll(piece, " ", spaceMark)
	}
	runes := make([]rune, len(piece))
	for i := range runes {
		runes[i] = byteRunes[piece[i]]
	}
	return string(runes)
}

// characters drops one that the vocabulary has no way to write.
func (t *Tokenizer) characters(spelling string) (tokens []int32) {
	for _, character := range spelling {
		switch token, found := t.vocabulary[string(character)]; {
		case found:
			tokens = append(tokens, token)
		case t.byteFallback:
			for _, b := range []byte(string(character)) {
				tokens = append(tokens, t.vocabulary[byteToken(b)])
			}
		case !t.fusesUnknown || !slices.Equal(tokens[max(len(tokens)-1, 0):], t.unknown):
			tokens = append(tokens, t.unknown...)
		}
	}
	return tokens
}

func byteToken(b byte) string { return fmt.Sprintf("<0x%02X>", b) }

// merged joins the pair of the lowest rank, the leftmost first, until none is left.
func (t *Tokenizer) merged(tokens []int32) []int32 {
	// A pair that cannot be merged has rank 0.
	pairs := make([]merge, max(len(tokens)-1, 0))
	lookUp := func(i int) {
		if i >= 0 && i < len(pairs) {
			pairs[i] = t.merges[[2]int32{tokens[i], tokens[i+1]}]
		}
	}
	for i := range pairs {
		lookUp(i)
	}
	for {
		best := -1
		for i, pair := range pairs {
			if pair.rank != 0 && (best < 0 || pair.rank < pairs[best].rank) {
				best = i
			}
		}
		if best < 0 {
			return tokens
		}
		tokens, pairs = slices.Replace(tokens, best, best+2, pairs[best].token), slices.Delete(pairs, best, best+1)
		lookUp(best - 1)
		lookUp(best)
	}
}

// MadeOf lists, in order, the tokens that consist only of the given ASCII characters.
func (t *Tokenizer) MadeOf(characters string) (tokens []int32) {
	allowed := t.spell(characters)
	for spelling, token := range t.vocabulary {
		if spelling != "" && strings.Trim(spelling, allowed) == "" {
			tokens = append(tokens, token)
		}
	}
	for _, character := range characters {
		tokens = append(tokens, t.characters(t.spell(string(character)))...)
	}
	slices.Sort(tokens)
	return slices.DeleteFunc(slices.Compact(tokens), func(token int32) bool { return slices.Contains(t.unknown, token) })
}

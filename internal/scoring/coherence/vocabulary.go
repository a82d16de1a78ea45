package coherence

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/system/floats"
	"github.com/widl-lang/widl/internal/text/prose"
)

// A word is an index into the vocabulary.
type word = int32

// The words that every vocabulary starts with. No text is split into such spellings.
const (
	// boundary stands for either end of a sentence, and for IBM Model 1's NULL.
	boundary word = iota
	// documentEdge is the only word of the sentences that stand for the ends of a document.
	documentEdge
	rareWord
	rareName
	rareNumber
)

var reservedWords = []string{"<s>", "<d>", "<word>", "<name>", "<number>"}

const (
	mostVocabulary = 5000
	// mostSentenceWords are read of a sentence, since comparing two takes the product of their lengths.
	mostSentenceWords = 100
)

// A vocabulary holds the words that several documents have. The others count only as their kind, so that
// the models learn from one story what carries over to the next.
type vocabulary struct {
	Words []string `json:"words"`
	// Shares are the words' probabilities in the whole text.
	Shares []float32 `json:"shares"`

	ids map[string]word
}

// A sentence is an atom as the parts see it.
type sentence struct {
	words []word
	// given is the sentence's row of the entity grid, if the atom has one, and found stands in for that.
	given, found []mention
}

var edgeSentence = sentence{words: []word{documentEdge}}

func newVocabulary(documents [][]string) vocabulary {
	documentCounts := map[string]int{}
	for _, atoms := range documents {
		seen := map[string]bool{}
		for _, atom := range atoms {
			for _, typed := range typedWords(atom) {
				seen[spelling(typed)] = true
			}
		}
		for spelled := range seen {
			documentCounts[spelled]++
		}
	}
	maps.DeleteFunc(documentCounts, func(spelled string, count int) bool {
		return count < min(2, len(documents)) || slices.Contains(reservedWords, spelled)
	})
	common := slices.SortedFunc(maps.Keys(documentCounts), func(a, b string) int {
		return cmp.Or(documentCounts[b]-documentCounts[a], strings.Compare(a, b))
	})
	v := vocabulary{Words: slices.Concat(reservedWords, common[:min(len(common), mostVocabulary)])}
	v.index()
	v.measureShares(documents)
	return v
}

func (v *vocabulary) index() {
	v.ids = make(map[string]word, len(v.Words))
	for id, spelled := range v.Words {
		v.ids[spelled] = word(id)
	}
}

func (v *vocabulary) measureShares(documents [][]string) {
	counts := slices.Repeat([]float64{1}, len(v.Words))
	for _, atoms := range documents {
		counts[documentEdge]++
		for _, atom := range atoms {
			counts[boundary]++
			for place, typed := range typedWords(atom) {
				counts[v.id(typed, place)]++
			}
		}
	}
	total := floats.Sum(counts)
	for _, count := range counts {
		v.Shares = append(v.Shares, float32(count/total))
	}
}

func (v *vocabulary) read(atoms []string) []sentence {
	sentences := make([]sentence, len(atoms))
	for i, atom := range atoms {
		_, given := splitAtom(atom)
		typed := typedWords(atom)
		s := sentence{words: make([]word, len(typed)), given: given}
		for place, t := range typed {
			s.words[place] = v.id(t, place)
		}
		s.found = v.mentionsIn(typed)
		sentences[i] = s
	}
	return sentences
}

func typedWords(atom string) []string {
	text, _ := splitAtom(atom)
	words := prose.Words(text)
	return words[:min(len(words), mostSentenceWords)]
}

// spelling leaves out letter case, and of a number keeps only the shape.
func spelling(typed string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, typed)
}

func (v *vocabulary) id(typed string, place int) word {
	if id, known := v.ids[spelling(typed)]; known {
		return id
	}
	switch first, _ := utf8.DecodeRuneInString(typed); {
	case unicode.IsDigit(first):
		return rareNumber
	case unicode.IsUpper(first) && place > 0:
		return rareName
	}
	return rareWord
}

package headline

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/text/english"
)

// A keyword is a content word of an article, with a guess at the chance that its headline has it.
type keyword struct {
	// text is the first mention, and position counts the words before it.
	text            string
	position, count int
	weight          float64
}

// keywords are found by their stems.
type keywords map[string]*keyword

func findKeywords(sentences []sentence) keywords {
	found, position := keywords{}, 0
	for _, s := range sentences {
		for _, w := range s.telegraphic() {
			if stem := w.stem(); w.Class.IsContent() {
				if found[stem] == nil {
					found[stem] = &keyword{text: w.Text, position: position}
				}
				found[stem].count++
			}
			position++
		}
	}
	for stem, k := range found {
		k.weight = k.chance(-english.Likelihood(stem), position)
	}
	return found
}

// chance rises with a word's count and its rarity in general English, and falls with its distance from the start.
func (k *keyword) chance(rarity float64, length int) float64 {
	odds := 0.5 + 1.1*math.Log(float64(k.count)) + 0.1*min(rarity, 5) - 0.6*math.Log(float64(k.position+5)) - 0.2*math.Log(float64(length))
	return 1 / (1 + math.Exp(-odds))
}

// linkWeight is the weight of a preposition, which is in many headlines.
const linkWeight = 0.15

func (k keywords) weightOf(w *word) float64 {
	switch {
	case w.Class.IsContent() && k[w.stem()] != nil:
		return k[w.stem()].weight
	case w.Class == english.Preposition:
		return linkWeight
	}
	return 0
}

// ranked lists the keywords, the weightiest first.
func (k keywords) ranked() []*keyword {
	return slices.SortedFunc(maps.Values(k), func(a, b *keyword) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.position, b.position))
	})
}

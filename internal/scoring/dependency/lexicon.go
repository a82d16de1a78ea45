package dependency

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/prose"
)

// A candidate is a category that a word may have.
type candidate struct {
	category int
	lexeme   lexeme
	// probability is that of the category, given the word.
	probability float64
}

const (
	longestEnding = 4
	// endingMark sets a word's ending apart from the words of the vocabulary, which have no spaces.
	endingMark = " "
)

// endings gives the names under which the categories of rare words are counted, the least specific first.
func endings(word string) []string {
	shape := endingMark
	switch {
	case !strings.ContainsFunc(word, prose.IsAlphanumeric):
		shape += "."
	case strings.ContainsAny(word, "0123456789<"):
		shape += "0"
	case strings.Contains(word, "-"):
		shape += "-"
	}
	names, letters := []string{endingMark, shape + endingMark}, []rune(word)
	for n := 1; n <= longestEnding && n+1 < len(letters); n++ {
		names = append(names, shape+endingMark+string(letters[len(letters)-n:]))
	}
	return names
}

// These count, in uses, the weight of what is known before an ending's counts, a word's counts of tags, and its counts of flags.
const endingPrior, wordPrior, flagPrior = 8, 1.2, 20

// tagsOf gives the probability of each tag for a word, from its own counts and those of its endings. A capital is evidence only
// within a sentence, and the lack of one never is, since expressions are often all in lower case.
func (m *Model) tagsOf(word string, capital bool) []float64 {
	tags := slices.Clone(m.tagShares)
	blend := func(name string, prior float64) {
		counts := m.wordRow(wordCounts, name)
		for t := range tags {
			tags[t] *= prior / (counts.total + prior)
		}
		for i, c := range counts.outcomes {
			tags[m.Categories[c].Tag] += float64(counts.values[i]) / (counts.total + prior)
		}
	}
	for _, ending := range endings(word) {
		blend(ending, endingPrior)
	}
	blend(word, wordPrior)
	total := 0.0
	for t := range tags {
		if own := m.Tags[t].Word; own != "" && own != word {
			tags[t] *= negligible
		} else if capital {
			tags[t] *= m.Capitals[m.Tags[t].Class]
		}
		total += tags[t]
	}
	for t := range tags {
		tags[t] /= total
	}
	return tags
}

// Uses estimates how often the training text had a word, in lower case, as each part of speech of Universal Dependencies. For a word
// that it lacked, they add up to 1 and follow the word's ending.
func (m *Model) Uses(word string) map[string]float64 {
	uses, count := map[string]float64{}, m.wordRow(wordCounts, word).total+1
	for t, probability := range m.tagsOf(word, false) {
		uses[classes[m.Tags[t].Class]] += count * probability
	}
	return uses
}

func (m *Model) wordRow(table int, word string) row {
	if id, found := m.wordID(word); found {
		return m.tables[table].row(uint64(id))
	}
	return row{}
}

// candidates gives the likeliest categories of a word, the best first.
func (m *Model) candidates(word string, capital bool) (all []candidate) {
	const mostCandidates, tagBeam, candidateBeam = 16, 0.002, 0.0003
	tags, counts, lemmaOf := m.tagsOf(word, capital), m.wordRow(wordCounts, word), m.wordRow(lemmas, word)
	least := slices.Max(tags) * tagBeam
	for t, probability := range tags {
		if probability < least {
			continue
		}
		l, seen := unknownLexeme, 0.0
		if lemma, found := lemmaOf.find(m.Tags[t].Class); found {
			l = newLexeme(int(lemma), m.Tags[t].Class)
		}
		for _, c := range m.categoriesOf[t] {
			seen += float64(counts.value(c))
		}
		for _, c := range m.categoriesOf[t] {
			share := (float64(counts.value(c)) + flagPrior*m.categoryShares[c]/m.tagShares[t]) / (seen + flagPrior)
			all = append(all, candidate{c, l, probability * share})
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.probability, a.probability) })
	for len(all) > mostCandidates || all[len(all)-1].probability < all[0].probability*candidateBeam {
		all = all[:len(all)-1]
	}
	return all
}

package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/numeral"
)

var lastMarks = []string{".", "?", "!", "...", "…"}

// teachWriting gives Sphinx's model of speech the commonest words that only writing has. Each takes after
// spoken words, or the pauses between sentences. Without them the mix would mostly ignore their context.
func teachWriting(speech table) {
	const numbers = "three four five six seven eight nine ten twelve fifteen"
	const ordinals = "third fourth fifth sixth seventh tenth fifteenth twentieth"
	rare := rarerHalf(speech)
	for _, lesson := range []struct {
		word string
		// The word comes where these do, with a share of their probability.
		comesLike string
		share     float64
		goesOnAs  string
	}{
		{unknown, rare, 0.3, rare},
		{",", end, 0.1, begin},
		{numeral.Number, numbers, 0.5, numbers},
		{numeral.Ordinal, ordinals, 0.5, ordinals},
		{numeral.Money, numbers, 0.05, "dollars"},
		{numeral.Percent, numbers, 0.05, "percent"},
		{numeral.Time, "noon midnight", 1, "noon midnight o'clock"},
		{"1", "one", 0.02, "one"},
		{"%", "percent", 0.1, "percent"},
		{"mr.", "mr", 1, "mr"},
		{"mrs.", "mrs", 1, "mrs"},
		{"dr.", "dr", 1, "dr"},
	} {
		speech.predictLike(lesson.word, each(lesson.comesLike, lesson.share))
		speech.continueLike(lesson.word, each(lesson.goesOnAs, 1), 2)
	}
	speech.normalize()
}

func rarerHalf(t table) string {
	entries := slices.Clone(t[context{}].entries)
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.probability, b.probability) })
	var words []string
	for _, e := range entries[:len(entries)/2] {
		if e.word != begin {
			words = append(words, e.word)
		}
	}
	return strings.Join(words, " ")
}

// punctuate shares out each end of a sentence among the marks that can close it and no mark at all. A full
// stop is a fixed multiple of no mark, so that words take the same order with and without one.
func punctuate(mix table) {
	// Only the text has these two, and it is the lesser part of the mix, so its evidence is magnified.
	mix.predictLike("?", shares{"?": 6, end: 0.12})
	mix.predictLike("!", shares{"!": 2, end: 0.06})
	mix.predictLike(".", shares{end: 0.55})
	mix.predictLike(end, shares{end: 0.35})
	for _, mark := range append([]string{"(", "“", ":"}, lastMarks...) {
		mix.continueLike(mark, shares{begin: 1}, 1)
	}
	mix.predictLike("–", shares{"—": 1})
	for _, mark := range []string{";", "-", "--", "–", "—"} {
		mix.continueLike(mark, shares{",": 1}, 1)
	}
	mix.normalize()
}

// finish makes the changes that would mislead pruning, which keeps only what is likely.
func finish(mix table) {
	// These are odds against the start of another sentence.
	for _, mark := range lastMarks {
		r := mix[context{"", mark}]
		r.set(end, 100)
		for _, closer := range []string{`"`, "”", ")"} {
			r.set(closer, 0.5)
		}
	}
	// Backing off would allow these, since no text shows how wrong they are.
	const hardlyEver = 1e-7
	for _, before := range slices.Concat([]string{begin, "(", "“", ",", ";", ":"}, lastMarks) {
		for _, mark := range []string{",", ";", ":", ".", "?", "!"} {
			mix[context{"", before}].set(mark, hardlyEver)
		}
	}
	// A word that stands for many must score as one of them, or a misspelling would beat the right word.
	mix.predictLike(unknown, shares{unknown: 5e-5})
	for _, kind := range []string{numeral.Number, numeral.Year, numeral.Ordinal, numeral.Money, numeral.Percent, numeral.Time} {
		mix.predictLike(kind, shares{kind: 0.05})
	}
	mix.normalize()
}

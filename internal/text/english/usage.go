package english

import (
	"strings"

	"github.com/widl-lang/widl/realize/ngram"
)

// This file asks the embedded model about words, in place of a dictionary.

// Rarest is the log10 probability given to a word that the embedded model lacks.
const Rarest = -7

// Likelihood gives the log10 probability of a text's last word after the others, in general English.
func Likelihood(text string) float64 {
	steps := ngram.English().Account(text, true)
	if len(steps) == 0 || steps[len(steps)-1].Unknown {
		return Rarest
	}
	last := steps[len(steps)-1]
	return max(last.Log10+last.Backoff, Rarest)
}

// verbOdds stands in for a dictionary of verbs: it is the log10 of how much better a word goes after
// the words that come before verbs than after those that come before nouns.
func verbOdds(lower string) float64 {
	before := []string{"will ", "they "}
	if strings.HasSuffix(lower, "s") && !strings.HasSuffix(lower, "ss") {
		before = []string{"he ", "it "}
	}
	return max(Likelihood(before[0]+lower), Likelihood(before[1]+lower)) - max(Likelihood("the "+lower), Likelihood("of "+lower))
}

// IsCollocation reports whether two words make one term, as "human rights" does.
func IsCollocation(first, second string) bool {
	after := Likelihood(first + " " + second)
	return after > -1.3 && after-Likelihood(second) > 2
}

// IsWord reports whether the embedded model knows a word.
func IsWord(word string) bool {
	steps := ngram.English().Account(word, true)
	return len(steps) == 1 && !steps[0].Unknown
}

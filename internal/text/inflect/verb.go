package inflect

import (
	"regexp"
	"strings"
	"unicode"
)

// Present gives the third person singular of a verb's infinitive.
func Present(word string) string { return conjugate(word, presents(), regularPresent, "s") }

// Past gives the past tense of a verb's infinitive, in the singular.
func Past(word string) string { return conjugate(word, pasts(), regularPast, "ed") }

// Participle gives the past participle of a verb's infinitive.
func Participle(word string) string { return conjugate(word, participles(), regularPast, "ed") }

// Gerund gives the form in "ing" of a verb's infinitive.
func Gerund(word string) string { return conjugate(word, gerunds(), regularGerund, "ing") }

func conjugate(word string, exceptions table, rule func(string) string, ending string) string {
	return within(word, func(word string) string {
		before, verb := cutLastPart(word)
		after := ""
		if len(before) > 1 && particles[strings.ToLower(verb)] {
			before, verb, after = "", before[:len(before)-1], word[len(before)-1:]
		}
		lower := strings.ToLower(verb)
		switch {
		case isSpelledVerb(verb) && ending == "s" && endsIn(lower, "s", "x", "sh"):
			verb += "es"
		case isSpelledVerb(verb), !unicode.IsLetter(lastRune(verb)):
			verb += ending
		default:
			verb = respell(verb, exceptions.formOf(lower, rule))
		}
		return before + verb + after
	})
}

// particles follow the verb in a compound such as sign-up.
var particles = map[string]bool{"up": true, "down": true, "in": true, "out": true, "on": true, "off": true}

// isSpelledVerb tells CC and OK from GO and SHIP.
func isSpelledVerb(verb string) bool {
	return endsInCapital(verb) && (!isShouted(verb) || !strings.ContainsAny(verb, "AEIOUY") || verb == "OK" || verb == "ID")
}

func regularPresent(lower string) string {
	if endsIn(lower, "o") && !endsIn(lower, "eo", "io", "oo") {
		return lower + "es"
	}
	return addS(lower)
}

func regularPast(lower string) string {
	switch {
	case endsIn(lower, "e"):
		return lower + "d"
	case endsInConsonantY(lower):
		return lower[:len(lower)-1] + "ied"
	}
	return beforeVowel(lower) + "ed"
}

func regularGerund(lower string) string {
	switch {
	case endsIn(lower, "ie"):
		return lower[:len(lower)-2] + "ying"
	case len(lower) > 2 && endsIn(lower, "e") && !endsIn(lower, "ee", "oe", "ye"):
		return lower[:len(lower)-1] + "ing"
	}
	return beforeVowel(lower) + "ing"
}

// shortSyllable matches one syllable with a short vowel, which keeps its stress after a prefix.
var shortSyllable = regexp.MustCompile(`^(?:(?:re|un|de|pre|mis|dis|out|over|under|up|auto)?(?:y|s?qu|[^aeiouy]+))?[aeiouy][bdfgklmnprtvz]$`)

// beforeVowel respells a stem so that its last syllable keeps its sound.
func beforeVowel(lower string) string {
	switch {
	case shortSyllable.MatchString(lower):
		return lower + lower[len(lower)-1:]
	case endsIn(lower, "ic", "ac"):
		return lower + "k"
	}
	return lower
}

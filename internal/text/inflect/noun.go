package inflect

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestAcronym is the length up to which a noun in capitals is taken for an acronym. Short ones such as PIN and SIM
// are far more common than short words in capitals.
const longestAcronym = 4

// Plural gives the plural of a noun. One that is already plural, or has no plural, stays as it is.
// An acronym takes its ending in lower case (APIs, OSes, BOXes), and a longer word in capitals does not (INVOICES).
func Plural(word string) string { return within(word, plural) }

// afterHead finds the phrase that follows the head of a compound such as mother-in-law.
var afterHead = regexp.MustCompile(`(?i)-(?:in|of|at|de)-\pL`)

func plural(word string) string {
	lower := strings.ToLower(word)
	before, last := cutLastPart(word)
	if before != "" {
		if form, isListed := plurals()[lower]; isListed {
			return respell(word, form)
		}
		if at := afterHead.FindStringIndex(word); at != nil && at[0] > 0 {
			return pluralOfPart(word[:at[0]], word) + word[at[0]:]
		}
	}
	return before + pluralOfPart(last, word)
}

func pluralOfPart(part, whole string) string {
	lower := strings.ToLower(part)
	stem, endsInS := strings.CutSuffix(part, "s")
	switch {
	case len(whole) == 1 && unicode.IsLower(rune(whole[0])):
		return part + "'s" // "as" and "is" would read as other words.
	case endsInS && len(stem) > 1 && endsInCapital(stem):
		return part
	case endsInCapital(part) && isAcronym(whole):
		if endsIn(lower, "s", "x", "sh") {
			return part + "es"
		}
		return part + "s"
	}
	return respell(part, plurals().formOf(lower, regularPlural))
}

func isAcronym(word string) bool {
	return !isShouted(word) || utf8.RuneCountInString(word) <= longestAcronym || !strings.ContainsAny(word, "AEIOUY") ||
		strings.ContainsAny(word, "0123456789.&") || strings.Contains(word, "-") && hasShortParts(word)
}

// hasShortParts tells CD-ROM from MOTHER-IN-LAW.
func hasShortParts(word string) bool {
	for part := range strings.SplitSeq(word, "-") {
		if len(part) > longestAcronym {
			return false
		}
	}
	return true
}

func regularPlural(lower string) string {
	switch {
	case endsIn(lower, "sis"):
		return lower[:len(lower)-2] + "es"
	case endsIn(lower, "s") && !endsIn(lower, "ss", "us", "is"):
		return lower
	}
	return addS(lower)
}

var possessivePronouns = map[string]string{
	"you": "your", "he": "his", "she": "her", "it": "its", "we": "our", "they": "their", "who": "whose",
}

// Possessive gives the possessive of a noun or a personal pronoun. A plural in s takes only an apostrophe (users'), and
// a singular takes another s as well (James's).
func Possessive(word string) string {
	return within(word, func(word string) string {
		lower := strings.ToLower(word)
		switch {
		case word == "I":
			return "my"
		case possessivePronouns[lower] != "" && !isShouted(word): // IT and WHO are names.
			return respell(word, possessivePronouns[lower])
		case endsIn(lower, "'s", "’s", "s'", "s’"):
			return word
		case endsIn(lower, "s") && plural(word) == word:
			return word + "'"
		}
		return word + "'s"
	})
}

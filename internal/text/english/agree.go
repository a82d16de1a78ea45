package english

import (
	"strings"

	"github.com/widl-lang/widl/internal/text/inflect"
)

// An Agreement is as much of a subject's person and number as a verb shows.
type Agreement uint8

// "You" counts as plural.
const (
	ThirdSingular Agreement = iota
	FirstSingular
	Plural
)

// Finite gives the present or the past of a verb's infinitive.
func Finite(verb string, subject Agreement, isPast bool) string {
	switch {
	case verb == "be" && isPast:
		return [...]string{"was", "was", "were"}[subject]
	case verb == "be":
		return [...]string{"is", "am", "are"}[subject]
	case isPast:
		return inflect.Past(verb)
	case subject == ThirdSingular:
		return inflect.Present(verb)
	}
	return verb
}

// A PersonalPronoun has a form for each case.
type PersonalPronoun struct {
	Subject, Object, Possessive, Reflexive string
	Agreement                              Agreement
}

// Pronouns has each under its subject form, in lower case.
var Pronouns = map[string]*PersonalPronoun{
	"i":    {"I", "me", "my", "myself", FirstSingular},
	"you":  {"you", "you", "your", "yourself", Plural},
	"he":   {"he", "him", "his", "himself", ThirdSingular},
	"she":  {"she", "her", "her", "herself", ThirdSingular},
	"it":   {"it", "it", "its", "itself", ThirdSingular},
	"we":   {"we", "us", "our", "ourselves", Plural},
	"they": {"they", "them", "their", "themselves", Plural},
}

var irregularGrades = map[string][2]string{
	"good": {"better", "best"}, "well": {"better", "best"}, "bad": {"worse", "worst"}, "badly": {"worse", "worst"},
	"far": {"farther", "farthest"}, "much": {"more", "most"}, "many": {"more", "most"},
}

// Graded gives an adjective's comparative or superlative, if that is one word.
func Graded(adjective string, isSuperlative bool) (graded string, exists bool) {
	ending, grade := "er", 0
	if isSuperlative {
		ending, grade = "est", 1
	}
	if grades, found := irregularGrades[adjective]; found {
		return grades[grade], true
	}
	for _, stem := range Stems(adjective) {
		if IsWord(stem+"er") && IsWord(stem+"est") {
			return stem + ending, true
		}
	}
	return "", false
}

// Stems gives the ways in which a word may be spelled before an ending that starts with a vowel.
func Stems(word string) []string {
	if stem, found := strings.CutSuffix(word, "e"); found || word == "" {
		return []string{stem}
	} else if stem, found := strings.CutSuffix(word, "y"); found {
		return []string{stem + "i", word}
	}
	return []string{word + word[len(word)-1:], word}
}

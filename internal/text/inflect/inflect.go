// Package inflect gives English words their endings and their indefinite article, in American spelling.
//
// The rules are in the code, and their exceptions are in tables that internal/dev/inflections writes. Run that again
// after changing a rule, since a table holds only what the rules get wrong.
//
// All but [Article] take one word. They keep its case and the quotes or brackets around it, and give back unchanged a
// word that has no letter or digit.
package inflect

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	openers = `"“‘«([{*_`
	closers = `"”»)]}*_,;:!?`
)

// within changes a word inside the punctuation around it.
func within(word string, change func(string) string) string {
	if !strings.ContainsFunc(word, isAlphanumeric) {
		return word
	}
	rest := strings.TrimLeft(word, openers+"' ")
	before, ends := word[:len(word)-len(rest)], closers+" "
	if strings.ContainsAny(before, "'‘") {
		ends += "'’" // With no opening quote, these are apostrophes.
	}
	core := strings.TrimRight(rest, ends)
	return before + change(core) + rest[len(core):]
}

// respell gives a form, which is in lower case, the case of the word that it was made from.
func respell(word, form string) string {
	if isShouted(word) {
		return strings.ToUpper(form)
	}
	for i, letter := range word {
		next, size := utf8.DecodeRuneInString(form)
		if size == 0 || unicode.ToLower(letter) != next {
			if i == 0 && unicode.IsUpper(letter) {
				return string(unicode.ToUpper(next)) + form[size:]
			}
			return word[:i] + form
		}
		form = form[size:]
	}
	return word + form
}

// isShouted reports whether a word has several letters, and all are capitals.
func isShouted(word string) bool {
	return utf8.RuneCountInString(word) > 1 && endsInCapital(word) && !strings.ContainsFunc(word, unicode.IsLower)
}

func endsInCapital(word string) bool { return unicode.IsUpper(lastRune(word)) }

func lastRune(word string) rune {
	last, _ := utf8.DecodeLastRuneInString(word)
	return last
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// cutLastPart splits a compound after its last hyphen or slash.
func cutLastPart(word string) (before, last string) {
	at := strings.LastIndexAny(strings.TrimRight(word, "-/"), "-/") + 1
	return word[:at], word[at:]
}

func endsIn(word string, ends ...string) bool {
	for _, end := range ends {
		if strings.HasSuffix(word, end) {
			return true
		}
	}
	return false
}

func endsInConsonantY(lower string) bool {
	return len(lower) > 1 && endsIn(lower, "y") && (!endsIn(lower, "ay", "ey", "iy", "oy", "uy") || endsIn(lower, "quy"))
}

// addS gives the ending that plurals and the present tense share.
func addS(lower string) string {
	switch {
	case endsIn(lower, "s", "sh", "ch", "x", "z"):
		return lower + "es"
	case endsInConsonantY(lower):
		return lower[:len(lower)-1] + "ies"
	}
	return lower + "s"
}

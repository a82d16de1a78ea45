// Package inflect gives English words their endings and their indefinite article, in American spelling.
package inflect

import "strings"

// Article gives "a" or "an", by the sound of the phrase's start.
func Article(phrase string) string {
	lower := strings.ToLower(strings.TrimLeft(phrase, " \"'($"))
	if lower != "" && strings.Contains("aeiou8", lower[:1]) {
		return "an"
	}
	return "a"
}

// Plural gives the plural of one noun.
func Plural(word string) string { return Present(word) }

// Possessive gives the possessive of one noun, singular or plural.
func Possessive(word string) string {
	switch {
	case word == "":
		return ""
	case strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && word == strings.ToLower(word):
		return word + "'"
	}
	return word + "'s"
}

// Present gives the third person singular of one verb.
func Present(word string) string {
	switch {
	case word == "":
		return ""
	case endsIn(word, "s", "sh", "ch", "x", "z"):
		return word + "es"
	case endsInConsonantY(word):
		return word[:len(word)-1] + "ies"
	}
	return word + "s"
}

// Past gives the past tense of one verb.
func Past(word string) string {
	switch {
	case word == "":
		return ""
	case endsInConsonantY(word):
		return word[:len(word)-1] + "ied"
	}
	return strings.TrimSuffix(word, "e") + "ed"
}

// Participle gives the past participle of one verb.
func Participle(word string) string { return Past(word) }

// Gerund gives the form of one verb that ends in "ing".
func Gerund(word string) string {
	switch {
	case word == "":
		return ""
	case endsIn(word, "ie"):
		return word[:len(word)-2] + "ying"
	case endsIn(word, "ee"):
		return word + "ing"
	}
	return strings.TrimSuffix(word, "e") + "ing"
}

func endsInConsonantY(word string) bool {
	return endsIn(word, "y") && !endsIn(word, "ay", "ey", "oy", "uy")
}

func endsIn(word string, ends ...string) bool {
	for _, end := range ends {
		if strings.HasSuffix(word, end) {
			return true
		}
	}
	return false
}

package inflect

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Article gives "a" or "an", by the sound of the phrase's start. It passes over quotes, brackets and currency signs.
func Article(phrase string) string {
	start := strings.IndexFunc(phrase, isAlphanumeric)
	if start < 0 {
		return "a"
	}
	sign, rest := lastRune(phrase[:start]), phrase[start:]
	first, _ := utf8.DecodeRuneInString(rest)
	switch {
	case sign == '@':
		return "an"
	case sign == '.' && !endsIn(phrase[:start], ".."), unicode.IsDigit(first) && strings.ContainsRune("-−+±#", sign):
		return "a" // The sign is said: dot, point, minus, plus or number.
	case unicode.IsDigit(first):
		return anIf(numberStartsWithVowel(rest))
	case elision.MatchString(rest):
		return "a"
	}
	return articleOfLetters(leadingLetters(rest))
}

// elision matches a consonant that is said with the word after it, as in L'Oréal.
var elision = regexp.MustCompile(`(?i)^[lmns]['’][aeiouhéè]`)

func anIf(isVowel bool) string {
	if isVowel {
		return "an"
	}
	return "a"
}

// numberStartsWithVowel finds eight, eleven and eighteen. It reads 1800 as eighteen hundred, and 1,800 as one thousand.
func numberStartsWithVowel(text string) bool {
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	isTeen := strings.HasPrefix(text, "11") || strings.HasPrefix(text, "18")
	return text[0] == '8' || isTeen && (digits%3 == 2 || digits == 4)
}

// leadingLetters gives the first run of letters, without accents.
func leadingLetters(text string) []rune {
	var letters []rune
	for _, r := range text {
		switch {
		case unicode.IsLetter(r):
			base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
			letters = append(letters, base)
		case !unicode.IsMark(r):
			return letters
		}
	}
	return letters
}

func articleOfLetters(letters []rune) string {
	capitals := 0
	for capitals < len(letters) && unicode.IsUpper(letters[capitals]) {
		capitals++
	}
	if len(letters) == 1 || capitals == 0 && unicode.IsUpper(letters[1]) { // X-ray, mRNA
		return articleOfLetter(letters[0])
	}
	if capitals > 1 {
		letters = letters[:capitals] // MPs, MSc
		if article, isListed := articles()[string(letters)]; isListed {
			return article
		}
		// Few acronyms of three letters are said as words, and few of four that start with U.
		if capitals <= 3 || capitals == 4 && letters[0] == 'U' {
			return articleOfLetter(letters[0])
		}
	}
	lower := strings.ToLower(string(letters))
	if article := articles().byStart(lower); article != "" {
		return article
	}
	return regularArticle(lower)
}

// articleOfLetter goes by the letter's name.
func articleOfLetter(letter rune) string {
	return anIf(strings.ContainsRune("aefhilmnorsxæøœαεηιουω", unicode.ToLower(letter)))
}

var (
	// sayable matches the ways in which a word can start with a consonant whose name starts with a vowel.
	sayable = regexp.MustCompile(`^(?:f[jlr]?|h|ll?|m|mc[a-z]{1,3}|n|rh?|s(?:c[lr]?|c?h[lmnrtw]?|k[lr]?|p[hlr]?|tr?|[jlmnqrvwz])?|x)[aeiouyæøœ]`)
	// glide matches vowels that are said with a y or a w first: user, unit, European, ewe.
	glide = regexp.MustCompile(`^(?:u[^aeiounp]?[aeiou]|uni(?:[^dmn]|$)|e[uw])`)
)

func regularArticle(lower string) string {
	first, _ := utf8.DecodeRuneInString(lower)
	if strings.ContainsRune("fhlmnrsx", first) {
		return anIf(!sayable.MatchString(lower)) // What cannot be said is spelled out: html, nhs.
	}
	return anIf(strings.ContainsRune("aeiouæøœαεηιουω", first) && !glide.MatchString(lower))
}

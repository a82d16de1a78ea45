// Package english knows the forms and the function words of English, from short lists and the embedded model. Start at
// [ClosedClasses] and [BaseOf].
package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Class is a part of speech, as finely as headlines need it.
type Class uint8

// The classes.
const (
	Noun Class = iota // adjectives too
	Name
	Number
	Verb
	PastVerb // the past tense or the participle
	Adverb
	// The classes from here on say nothing of a topic.
	Pronoun
	Article
	Determiner
	Preposition
	Auxiliary
	Conjunction
	Subordinator
	Relative
	Comma
	Stop
)

// IsContent reports whether a word can name a topic.
func (c Class) IsContent() bool { return c < Pronoun }

// IsVerb includes auxiliaries.
func (c Class) IsVerb() bool { return c == Verb || c == PastVerb || c == Auxiliary }

// A Token is a word or a sign.
type Token struct {
	Text string
	// Lower is the text in lower case.
	Lower string
	Class Class
}

// NewToken gives a noun.
func NewToken(text string) Token { return Token{Text: text, Lower: strings.ToLower(text)} }

// IsPossessive goes by the apostrophe.
func (w *Token) IsPossessive() bool {
	return strings.HasSuffix(w.Lower, "'s") || strings.HasSuffix(w.Lower, "s'")
}

// IsCapitalised looks at the first letter.
func (w *Token) IsCapitalised() bool {
	first, _ := utf8.DecodeRuneInString(w.Text)
	return unicode.IsUpper(first)
}

// IsNumeral reports whether a word starts with a digit, or with a currency and a digit.
func IsNumeral(text string) bool {
	digits := strings.TrimLeft(text, "$£€¥")
	return digits != "" && '0' <= digits[0] && digits[0] <= '9'
}

// Package english knows the forms and the parts of speech of English words, from short lists and the embedded
// model. Start at [Sentence.Tag] and [BaseOf].
package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Class is a part of speech, as finely as a shallow parser needs it.
type Class uint8

// The classes.
const (
	Noun Class = iota // adjectives too
	Name
	Number
	FiniteVerb
	PastVerb // the past tense or the participle
	Gerund
	infinitive
	Adverb
	// The classes from here on say nothing of a topic.
	Pronoun
	Article
	Determiner
	Hedge // as in "at least" before a number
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

// IsNominal reports whether a word can head a noun phrase.
func (c Class) IsNominal() bool { return c <= Number }

// IsVerb includes auxiliaries.
func (c Class) IsVerb() bool { return FiniteVerb <= c && c <= infinitive || c == Auxiliary }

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

// A Sentence holds its words and its signs.
type Sentence []Token

func (s Sentence) at(i int) Token {
	if i < 0 || i >= len(s) {
		return Token{Class: Stop}
	}
	return s[i]
}

// Package lexical reads a declaration as tokens and paired brackets. Unlike the syntax tree, these exist while
// it is half written. Start at [CursorAt].
package lexical

import (
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// A Token has a span that counts from the start of the text that was scanned.
type Token struct {
	parser.Span
	// Kind is Close for a closing brace too, and Quoted for a text whose closing quote is missing.
	Kind scanner.Kind
	Text string
	// Within is the index of the bracket around the token, and Partner that of a bracket's other half.
	// Both are -1 where there is none. A pair of brackets is not within itself.
	Within, Partner int
}

// Tokens are those of one declaration, without its comments.
type Tokens []Token

// At gives a token of kind None for an index that is out of range.
func (t Tokens) At(i int) Token {
	if i < 0 || i >= len(t) {
		return Token{Within: -1, Partner: -1}
	}
	return t[i]
}

// Scan reads a span of a text that starts at a token.
func Scan(text string, span parser.Span) Tokens {
	var tokens Tokens
	within := -1
	for scanned := range scanner.Tokens(text[:span.End], span.Start) {
		kind := scanned.Kind
		switch kind {
		case scanner.Comment:
			continue
		case scanner.CloseBrace:
			kind = scanner.Close
		case scanner.UnclosedQuote:
			kind = scanner.Quoted
		}
		token := Token{parser.Span{Start: scanned.Start, End: scanned.End}, kind, text[scanned.Start:scanned.End], within, -1}
		if kind.Opens() {
			within = len(tokens)
		} else if kind == scanner.Close && within >= 0 {
			tokens[within].Partner, token.Partner = len(tokens), within
			within = tokens[within].Within
			token.Within = within
		}
		tokens = append(tokens, token)
	}
	return tokens
}

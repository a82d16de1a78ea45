package parser

import "github.com/widl-lang/widl/internal/syntax/scanner"

// The parser's own kinds of token.
const (
	// Their place in a declaration turns some of the scanner's kinds into these.
	tokenName = scanner.FirstUnused + iota
	tokenImport
	tokenAs
	tokenExpect
	tokenVerb
	tokenText
	tokenTarget
	tokenIndex
	tokenOther
	tokenPerms
	tokenShuffles
	tokenPermFunction
	tokenShuffleFunction
	tokenUniform
	tokenNumber
	tokenTrailingComma
	tokenUse

	// These tell the grammar where a part of a statement stands.
	tokenAtTop
	tokenInChoice
	tokenInParentheses
	tokenInBraces
	tokenInFields
)

type token struct {
	Span
	kind       scanner.Kind
	startsLine bool
	// unmatched marks a bracket that has no partner.
	unmatched bool
	// closer is the index in its statement of the bracket that closes this one.
	closer int32
}

// scan appends the tokens of text to tokens, and returns the comments beside them.
func scan(text string, tokens []token) ([]token, []Span) {
	var comments []Span
	for t := range scanner.Tokens(text, 0) {
		if t.Kind == scanner.Comment {
			comments = append(comments, Span{t.Start, t.End})
		} else {
			tokens = append(tokens, token{Span: Span{t.Start, t.End}, kind: t.Kind, startsLine: t.StartsLine})
		}
	}
	return tokens, comments
}

// IsName reports whether text can name a declaration or a namespace.
func IsName(text string) bool { return text != "" && scanner.NameLength(text) == len(text) }

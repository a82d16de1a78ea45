// Package lexical reads a declaration as tokens and brackets. Unlike the syntax tree, these exist while
// it is half written.
package lexical

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/parser"
)

// A Kind is a sort of token.
type Kind uint8

// The kinds of token. None is that of the token before the first and after the last.
const (
	None Kind = iota
	Word
	Quoted
	Reference
	Or
	Interleave
	Lock
	Open
	OpenBrace
	Close
	Comma
	Equals
	Arrow
	Dot
	Reserved
)

// IsOperator reports whether the token is the keyword or symbol of a bracketed operator.
func (k Kind) IsOperator() bool { return k == Or || k == Interleave || k == Lock }

// Opens reports whether the token is an opening bracket.
func (k Kind) Opens() bool { return k == Open || k == OpenBrace }

// A Token has a span that counts from the start of the text that was scanned.
type Token struct {
	parser.Span
	Kind Kind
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
	for at := span.Start; at < span.End; {
		rest := text[at:span.End]
		if r, size := utf8.DecodeRuneInString(rest); IsSpace(r) {
			at += size
			continue
		} else if r == '#' {
			at += lengthBefore(rest, isLineBreak)
			continue
		}
		kind, size := scanToken(rest)
		token := Token{parser.Span{Start: at, End: at + size}, kind, rest[:size], within, -1}
		if kind.Opens() {
			within = len(tokens)
		} else if kind == Close && within >= 0 {
			tokens[within].Partner, token.Partner = len(tokens), within
			within = tokens[within].Within
			token.Within = within
		}
		tokens, at = append(tokens, token), at+size
	}
	return tokens
}

var keywords = map[string]Kind{"or": Or, "interleave": Interleave, "lock": Lock}

func scanToken(text string) (Kind, int) {
	if kind, size := scanSymbol(text); kind != None {
		return kind, size
	}
	if text[0] == '"' {
		return Quoted, quotedLength(text)
	}
	if size := nameLength(text[1:]); text[0] == '$' && size > 0 {
		if rest, dotted := strings.CutPrefix(text[1+size:], "."); dotted && nameLength(rest) > 0 {
			size += 1 + nameLength(rest)
		}
		return Reference, 1 + size
	}
	for i, r := range text {
		if kind, _ := scanSymbol(text[i:]); kind.Opens() && keywords[strings.ToLower(text[:i])] != None {
			return keywords[strings.ToLower(text[:i])], i
		} else if kind != None || r == '"' || IsSpace(r) {
			return Word, i
		}
	}
	return Word, len(text)
}

func scanSymbol(text string) (Kind, int) {
	if strings.HasPrefix(text, "->") {
		return Arrow, 2
	} else if strings.HasPrefix(text, "||") {
		return Interleave, 2
	}
	switch r, size := utf8.DecodeRuneInString(text); r {
	case '(':
		return Open, size
	case '{':
		return OpenBrace, size
	case ')', '}':
		return Close, size
	case ',':
		return Comma, size
	case '=':
		return Equals, size
	case '→':
		return Arrow, size
	case '·':
		return Dot, size
	case '∨':
		return Or, size
	case '‖', '∥':
		return Interleave, size
	case '×':
		return Lock, size
	case '[', ']', '|':
		return Reserved, size
	}
	return None, 0
}

// quotedLength ends a quoted text that is never closed with its line.
func quotedLength(text string) int {
	escaped := false
	for i, r := range text[1:] {
		if isLineBreak(r) {
			return i + 1
		} else if r == '"' && !escaped {
			return i + 2
		}
		escaped = r == '\\' && !escaped
	}
	return len(text)
}

func nameLength(text string) int {
	for i, r := range text {
		follows := unicode.IsDigit(r) || unicode.IsMark(r) || r == '-' && !strings.HasPrefix(text[i:], "->")
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !follows) {
			return i
		}
	}
	return len(text)
}

func lengthBefore(text string, ends func(rune) bool) int {
	if i := strings.IndexFunc(text, ends); i >= 0 {
		return i
	}
	return len(text)
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' }

// IsSpace reports whether a character only parts tokens.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

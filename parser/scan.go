package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota

	// The scanner gives these.
	tokenWord
	tokenQuoted
	tokenReference
	tokenUnclosedQuote
	tokenOr
	tokenInterleave
	tokenLock
	tokenOpen
	tokenClose
	tokenOpenBrace
	tokenCloseBrace
	tokenOpenSquare
	tokenCloseSquare
	tokenBar
	tokenComma
	tokenEquals
	tokenDot
	tokenArrow

	// Their place in a declaration turns some of those into these.
	tokenName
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

	// These tell the grammar where a part of a statement stands.
	tokenAtTop
	tokenInChoice
	tokenInParentheses
	tokenInBraces
)

type token struct {
	Span
	kind       tokenKind
	startsLine bool
	// unmatched marks a bracket that has no partner.
	unmatched bool
	// closer is the index in its statement of the bracket that closes this one.
	closer int32
}

func (k tokenKind) opens() bool  { return k == tokenOpen || k == tokenOpenBrace }
func (k tokenKind) closes() bool { return k == tokenClose || k == tokenCloseBrace }
func (k tokenKind) isAtom() bool { return k == tokenWord || k == tokenQuoted || k == tokenReference }

func (k tokenKind) isOperator() bool { return k == tokenOr || k == tokenInterleave || k == tokenLock }

// scan appends the tokens of text to tokens, and returns the comments beside them.
func scan(text string, tokens []token) ([]token, []Span) {
	var comments []Span
	for start := 0; start < len(text); {
		end, next := endOfLine(text, start)
		line, first := text[:end], true
		for at := skipSpace(line, start); at < end; at = skipSpace(line, at) {
			if line[at] == '#' {
				comments = append(comments, Span{at, at + len(strings.TrimRightFunc(line[at:], isSpace))})
				break
			}
			kind, size := scanToken(line[at:])
			tokens = append(tokens, token{Span: Span{at, at + size}, kind: kind, startsLine: first})
			at, first = at+size, false
		}
		start = next
	}
	return tokens, comments
}

func scanToken(text string) (kind tokenKind, size int) {
	if kind, size = scanSymbol(text); size > 0 {
		return kind, size
	}
	if text[0] == '"' {
		return scanQuoted(text)
	}
	if text[0] == '$' {
		if size = qualifiedNameLength(text[1:]); size > 0 {
			return tokenReference, 1 + size
		}
	}
	size = wordLength(text)
	if size < len(text) && (text[size] == '(' || text[size] == '{') {
		return operatorNamed(text[:size]), size
	}
	return tokenWord, size
}

var asciiSymbols = [utf8.RuneSelf]tokenKind{
	'(': tokenOpen, ')': tokenClose, '{': tokenOpenBrace, '}': tokenCloseBrace,
	'[': tokenOpenSquare, ']': tokenCloseSquare, '|': tokenBar, ',': tokenComma, '=': tokenEquals,
}

func scanSymbol(text string) (tokenKind, int) {
	switch c := text[0]; {
	case strings.HasPrefix(text, "->"):
		return tokenArrow, 2
	case strings.HasPrefix(text, "||"):
		return tokenInterleave, 2
	case c < utf8.RuneSelf && asciiSymbols[c] != tokenEnd:
		return asciiSymbols[c], 1
	case c < utf8.RuneSelf:
		return tokenEnd, 0
	}
	switch r, size := utf8.DecodeRuneInString(text); r {
	case '·':
		return tokenDot, size
	case '‖', '∥':
		return tokenInterleave, size
	case '∨':
		return tokenOr, size
	case '×':
		return tokenLock, size
	case '→':
		return tokenArrow, size
	}
	return tokenEnd, 0
}

func scanQuoted(text string) (tokenKind, int) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return tokenQuoted, i + 1
		}
	}
	return tokenUnclosedQuote, len(text)
}

// operatorNamed gives tokenWord for any word that is not an operator's keyword.
func operatorNamed(word string) tokenKind {
	switch {
	case strings.EqualFold(word, "or"):
		return tokenOr
	case strings.EqualFold(word, "lock"):
		return tokenLock
	case strings.EqualFold(word, "interleave"):
		return tokenInterleave
	}
	return tokenWord
}

func wordLength(text string) int {
	for i, r := range text {
		if 'a' <= r && r <= 'z' {
			continue
		}
		if _, symbol := scanSymbol(text[i:]); symbol > 0 || r == '"' || isSpace(r) {
			return i
		}
	}
	return len(text)
}

func nameLength(text string) int {
	for i, r := range text {
		switch {
		case r == '_' || unicode.IsLetter(r):
		case i == 0:
			return 0
		case unicode.IsDigit(r) || unicode.IsMark(r):
		case r == '-' && !strings.HasPrefix(text[i:], "->"):
		default:
			return i
		}
	}
	return len(text)
}

func qualifiedNameLength(text string) int {
	size := nameLength(text)
	if size > 0 && size < len(text) && text[size] == '.' {
		if second := nameLength(text[size+1:]); second > 0 {
			return size + 1 + second
		}
	}
	return size
}

// IsName reports whether text can name a declaration or a namespace.
func IsName(text string) bool { return text != "" && nameLength(text) == len(text) }

// isSpace counts byte-order marks, since joining two files leaves one in the middle.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func skipSpace(text string, at int) int {
	for i, r := range text[at:] {
		if !isSpace(r) {
			return at + i
		}
	}
	return len(text)
}

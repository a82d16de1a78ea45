// Package scanner splits WIDL into tokens, for the parser and for the editor's view of half-written text.
// Start at [Tokens].
package scanner

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a sort of token.
type Kind uint8

// The kinds of token. None is that of the token before the first and after the last.
const (
	None Kind = iota
	Word
	Quoted
	Reference
	UnclosedQuote
	Or
	Interleave
	Lock
	Open
	Close
	OpenBrace
	CloseBrace
	OpenSquare
	CloseSquare
	Bar
	Comma
	Equals
	Dot
	Arrow
	Comment
	// Form is the keyword of a template's form, such as `if`.
	Form
	// Key is a name or a label before a Colon. Both occur only in a template's brackets, as do the next two.
	Key
	Colon
	// OpenList and OpenRecord start values, and end at a CloseSquare and a CloseBrace.
	OpenList
	OpenRecord
	// FirstUnused lets the parser number kinds of its own.
	FirstUnused
)

// Closer gives the bracket that closes this one, or None.
func (k Kind) Closer() Kind {
	switch k {
	case Open:
		return Close
	case OpenBrace, OpenRecord:
		return CloseBrace
	case OpenSquare, OpenList:
		return CloseSquare
	}
	return None
}

// Opens reports whether the token is an opening bracket.
func (k Kind) Opens() bool { return k.Closer() != None }

// Closes reports whether the token is a closing bracket.
func (k Kind) Closes() bool { return k == Close || k == CloseBrace || k == CloseSquare }

// IsAtom reports whether the token is a word, a quoted text or a reference.
func (k Kind) IsAtom() bool { return k == Word || k == Quoted || k == Reference }

// IsOperator reports whether the token is the keyword or symbol of a bracketed operator.
func (k Kind) IsOperator() bool { return k == Or || k == Interleave || k == Lock }

// A Token lies between two byte offsets, on one line.
type Token struct {
	Kind       Kind
	Start, End int
	StartsLine bool
}

// Tokens gives the tokens and comments of a text, from an offset that lies in neither.
func Tokens(text string, from int) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var brackets templateBrackets
		for start := from; start < len(text); {
			end, next := EndOfLine(text, start)
			line, first := text[:end], true
			for at := SkipSpace(line, start); at < end; at = SkipSpace(line, at) {
				kind, size := Next(line[at:])
				kind, size = brackets.reread(line[at:], kind, size, first)
				if !yield(Token{kind, at, at + size, first}) {
					return
				}
				at, first = at+size, false
			}
			start = next
		}
	}
}

// Next reads the token that starts the rest of a line.
func Next(text string) (kind Kind, size int) {
	if kind, size = scanSymbol(text); size > 0 {
		return kind, size
	}
	switch text[0] {
	case '#':
		return Comment, len(strings.TrimRightFunc(text, IsSpace))
	case '"':
		return scanQuoted(text)
	case '$':
		if size = QualifiedNameLength(text[1:]); size > 0 {
			return Reference, 1 + size
		}
	}
	size = wordLength(text)
	if size < len(text) && (text[size] == '(' || text[size] == '{') {
		return OperatorNamed(text[:size]), size
	}
	if size < len(text) && text[size] == '[' && FormNamed(text[:size]) >= 0 {
		return Form, size
	}
	return Word, size
}

var asciiSymbols = [utf8.RuneSelf]Kind{
	'(': Open, ')': Close, '{': OpenBrace, '}': CloseBrace,
	'[': OpenSquare, ']': CloseSquare, '|': Bar, ',': Comma, '=': Equals,
}

func scanSymbol(text string) (Kind, int) {
	switch c := text[0]; {
	case strings.HasPrefix(text, "->"):
		return Arrow, 2
	case strings.HasPrefix(text, "||"):
		return Interleave, 2
	case c < utf8.RuneSelf && asciiSymbols[c] != None:
		return asciiSymbols[c], 1
	case c < utf8.RuneSelf:
		return None, 0
	}
	switch r, size := utf8.DecodeRuneInString(text); r {
	case '·':
		return Dot, size
	case '‖', '∥':
		return Interleave, size
	case '∨':
		return Or, size
	case '×':
		return Lock, size
	case '→':
		return Arrow, size
	}
	return None, 0
}

func scanQuoted(text string) (Kind, int) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return Quoted, i + 1
		}
	}
	return UnclosedQuote, len(text)
}

// OperatorNamed gives Word for any word that is not an operator's keyword.
func OperatorNamed(word string) Kind {
	switch {
	case strings.EqualFold(word, "or"):
		return Or
	case strings.EqualFold(word, "lock"):
		return Lock
	case strings.EqualFold(word, "interleave"):
		return Interleave
	}
	return Word
}

func wordLength(text string) int {
	for i, r := range text {
		if 'a' <= r && r <= 'z' {
			continue
		}
		if _, symbol := scanSymbol(text[i:]); symbol > 0 || r == '"' || IsSpace(r) {
			return i
		}
	}
	return len(text)
}

// NameLength measures the name that starts a text, or gives 0.
func NameLength(text string) int {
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

// QualifiedNameLength is [NameLength] for a name that may have a namespace, as "terms.item" does.
func QualifiedNameLength(text string) int {
	size := NameLength(text)
	if size > 0 && size < len(text) && text[size] == '.' {
		if second := NameLength(text[size+1:]); second > 0 {
			return size + 1 + second
		}
	}
	return size
}

// IsSpace counts byte-order marks, since joining two files leaves one in the middle.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

// SkipSpace gives the first offset from at on that holds no space.
func SkipSpace(text string, at int) int {
	for i, r := range text[at:] {
		if !IsSpace(r) {
			return at + i
		}
	}
	return len(text)
}

// EndOfLine finds where the line at start ends, and where the next begins. As in editors, a line ends
// with LF, CRLF or a lone CR.
func EndOfLine(text string, start int) (end, next int) {
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case c > '\r':
		case c == '\r' && i+1 < len(text) && text[i+1] == '\n':
			return i, i + 2
		case c == '\n' || c == '\r':
			return i, i + 1
		}
	}
	return len(text), len(text)
}

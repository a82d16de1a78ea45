// Package lexical reads a declaration as tokens and paired brackets. Unlike the syntax tree, these exist while
// it is half written. Start at [CursorAt].
package lexical

import (
	"sort"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// A Token has a span that counts from the start of the text that was scanned.
type Token struct {
	parser.Span
	// Kind is Close for any closing bracket, and Quoted for a text whose closing quote is missing.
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
		case scanner.CloseBrace, scanner.CloseSquare:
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

// A Cursor is a place among the tokens of the declaration that is being written there, if any.
type Cursor struct {
	Offset int
	// Tokens count from the start of the file.
	Tokens Tokens
	// Last is the index of the last token that starts before the cursor, and Bracket that of the
	// innermost bracket that is open there. Both are -1 where there is none.
	Last, Bracket int
	// Declaration is an index, or -1.
	Declaration int
}

// CursorAt also finds the declaration that a cursor would go on with, as after "x = or(a, ".
func CursorAt(file *parser.File, offset int) Cursor {
	outside := Cursor{Offset: offset, Last: -1, Bracket: -1, Declaration: -1}
	index, inside := file.DeclarationAt(offset)
	line := file.Line(file.LineAt(offset))
	if inside = inside || index < len(file.Declarations) && file.Declarations[index].Offset < line.End; !inside {
		if index--; index < 0 {
			return outside
		}
	}
	span := file.Declarations[index].Range()
	c := Cursor{Offset: offset, Tokens: Scan(file.Text, span), Declaration: index}
	c.Last = sort.Search(len(c.Tokens), func(i int) bool { return c.Tokens[i].Start >= offset }) - 1
	last := c.Tokens.At(c.Last)
	if c.Bracket = last.Within; last.Kind.Opens() {
		c.Bracket = c.Last
	}
	indented := line.Start < line.End && scanner.IsSpace(rune(file.Text[line.Start]))
	unfinished := last.Kind == scanner.Equals || c.Bracket >= 0 && (indented || last.Kind == scanner.Comma || last.Kind.Opens())
	if inside || span.End > line.Start || unfinished {
		return c
	}
	return outside
}

// CommentAt gives the comment that a cursor is in, or at the end of the line of.
func CommentAt(file *parser.File, offset int) (comment parser.Span, found bool) {
	i := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].Start >= offset }) - 1
	if i < 0 || file.LineAt(file.Comments[i].Start) != file.LineAt(offset) {
		return parser.Span{}, false
	}
	return file.Comments[i], true
}

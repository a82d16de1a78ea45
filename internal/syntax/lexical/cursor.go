package lexical

import (
	"sort"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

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

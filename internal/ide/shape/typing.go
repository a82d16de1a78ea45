package shape

import (
	"strings"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// AfterTyping tidies what an editor's own typing aids leave behind, once a closing bracket or a line break
// has been typed at an offset.
func AfterTyping(syntax *parser.File, offset int) (edits []parser.Edit) {
	if stray, found := strayBracket(syntax, offset); found {
		edits = append(edits, parser.Edit{Span: stray})
		syntax = parser.Reparse(syntax, syntax.Text[:stray.Start]+syntax.Text[stray.End:])
	}
	if indent, found := strayIndent(syntax, offset); found {
		edits = append([]parser.Edit{{Span: indent}}, edits...)
	}
	return edits
}

// strayBracket finds a closing bracket that the editor added and pushed to a later line, where the writer has
// since typed one too. The span starts at the cursor.
func strayBracket(syntax *parser.File, offset int) (span parser.Span, found bool) {
	text := syntax.Text
	rest := strings.TrimLeft(text[offset:], " \t\r\n")
	bracket := len(text) - len(rest)
	if _, inComment := lexical.CommentAt(syntax, offset); inComment || len(syntax.Errors) == 0 ||
		rest == "" || !strings.ContainsAny(rest[:1], ")}]") || syntax.LineAt(bracket) == syntax.LineAt(offset) {
		return span, false
	}
	without := parser.Reparse(syntax, text[:offset]+rest[1:])
	return parser.Span{Start: offset, End: bracket + 1}, len(without.Errors) < len(syntax.Errors)
}

// strayIndent finds the indentation of an empty line that follows a finished declaration.
func strayIndent(syntax *parser.File, offset int) (span parser.Span, found bool) {
	line := syntax.Line(syntax.LineAt(offset))
	next, inside := syntax.DeclarationAt(offset)
	if inside || next == 0 || offset == line.Start || offset != line.End || strings.TrimLeft(syntax.Text[line.Start:offset], " \t") != "" {
		return span, false
	}
	return line, syntax.Declarations[next-1].Body != nil
}

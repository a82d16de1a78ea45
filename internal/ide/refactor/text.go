package refactor

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// replace gives the edit that puts an expression in place of some terms, or nil if none is sound.
func (s *site) replace(span parser.Span, text string) []parser.Edit {
	before, after := s.gapBefore(span.Start), ""
	following := s.file.Syntax.Text[s.Offset+span.End:]
	if r, _ := utf8.DecodeRuneInString(following); following != "" && !scanner.IsSpace(r) && !strings.ContainsRune(")],·", r) {
		after = " "
	}
	text, fits := enclosed(s.Text[:span.Start]+before, text, after+s.Text[span.End:])
	if !fits {
		return nil
	}
	return []parser.Edit{{Span: s.Locate(span), Text: before + text + after}}
}

// gapBefore gives the space that keeps new text from joining the token before it.
func (s *site) gapBefore(offset int) string {
	if r, _ := utf8.DecodeLastRuneInString(s.Text[:offset]); offset > 0 && !scanner.IsSpace(r) && !strings.ContainsRune("([,=·", r) {
		return " "
	}
	return ""
}

// enclosed adds parentheses where a line break would end the declaration, or a word would become a keyword.
func enclosed(before, text, after string) (result string, fits bool) {
	for _, candidate := range []string{text, "(" + text + ")"} {
		if parsed := parser.Parse(before + candidate + after); len(parsed.Declarations) == 1 && isExpression(parsed.Declarations[0].Body) {
			return candidate, true
		}
	}
	return "", false
}

var lineBreak = regexp.MustCompile(`(?:\r\n|\r|\n)[ \t]*`)

// moved gives the later lines of a text the indentation and the line ending of its new place.
func moved(text, oldIndent, newIndent, ending string) string {
	return lineBreak.ReplaceAllStringFunc(text, func(found string) string {
		return ending + newIndent + strings.TrimPrefix(strings.TrimLeft(found, "\r\n"), oldIndent)
	})
}

func indentAt(file *parser.File, offset int) string {
	line := file.Text[file.Line(file.LineAt(offset)).Start:offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// inSourceOrder joins lists of edits. Those at one place keep their order.
func inSourceOrder(lists ...[]parser.Edit) []parser.Edit {
	edits := slices.Concat(lists...)
	slices.SortStableFunc(edits, func(a, b parser.Edit) int { return a.Span.Start - b.Span.Start })
	return edits
}

func insertion(offset int, text string) parser.Edit {
	return parser.Edit{Span: parser.Span{Start: offset, End: offset}, Text: text}
}

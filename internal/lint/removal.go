package lint

import (
	"slices"
	"sort"
	"strings"

	"github.com/widl-lang/widl/parser"
)

const byteOrderMark = "\uFEFF"

// removal gives the edit that takes out the declaration with its documentation. Other comments on its lines
// stay, set off so that they do not come to document the next. There is no edit while a misspelled name
// may have meant this one.
func (p *pass) removal() []parser.Edit {
	if p.namesInDoubt() {
		return nil
	}
	syntax := p.file.Syntax
	first, last := syntax.LineAt(p.Offset), syntax.LineAt(p.Range().End)
	above := syntax.CommentsAbove(p.Declaration)
	first -= len(above)
	// What stands above an import at the very top is about the file.
	_, isImport := p.Body.(*parser.Import)
	isHeader := isImport && first == 1

	var kept []string
	for _, comment := range commentsIn(syntax, parser.Span{Start: syntax.Line(first).Start, End: syntax.Line(last).End}) {
		text := syntax.Text[comment.Start:comment.End]
		verb, _ := directive(text)
		if verb == ignoreFile || verb != ignore && (isHeader || comment.Start > p.Offset) {
			kept = append(kept, text)
		}
	}
	atEnd := syntax.Line(last+1).Start == len(syntax.Text)
	switch {
	case kept != nil && !isBlank(syntax, last+1):
		kept = append(kept, "")
	case kept == nil && atEnd && first > 1 && isBlank(syntax, first-1):
		first--
	case kept == nil && isBlank(syntax, last+1) && (first == 1 || isBlank(syntax, first-1)):
		last++
	}
	span := wholeLines(syntax, first, last)
	edit := parser.Edit{Span: parser.Span{Start: span.Start - p.Offset, End: span.End - p.Offset}}
	if kept != nil {
		edit.Text = strings.Join(append(kept, ""), lineEnding(syntax))
	}
	return []parser.Edit{edit}
}

// commentRemoval spans a comment with its line, or with the space before it if it follows code.
func commentRemoval(syntax *parser.File, comment parser.Span) parser.Span {
	if line := syntax.LineAt(comment.Start); standsAlone(syntax, comment) {
		return wholeLines(syntax, line, line)
	}
	return parser.Span{Start: len(strings.TrimRight(syntax.Text[:comment.Start], " \t")), End: comment.End}
}

// wholeLines spans some lines with their endings, but never a byte-order mark.
func wholeLines(syntax *parser.File, first, last int) parser.Span {
	span := parser.Span{Start: syntax.Line(first).Start, End: syntax.Line(last + 1).Start}
	if first == 1 && strings.HasPrefix(syntax.Text, byteOrderMark) {
		span.Start = len(byteOrderMark)
	}
	return span
}

func commentsIn(syntax *parser.File, span parser.Span) []parser.Span {
	from := func(offset int) int {
		return sort.Search(len(syntax.Comments), func(i int) bool { return syntax.Comments[i].Start >= offset })
	}
	return slices.Clip(syntax.Comments[from(span.Start):from(span.End)])
}

func isBlank(syntax *parser.File, line int) bool {
	span := syntax.Line(line)
	return isSpace(syntax.Text[span.Start:span.End])
}

func isSpace(text string) bool {
	return strings.TrimSpace(strings.TrimPrefix(text, byteOrderMark)) == ""
}

func lineEnding(syntax *parser.File) string {
	if ending := syntax.Text[syntax.Line(1).End:syntax.Line(2).Start]; ending != "" {
		return ending
	}
	return "\n"
}

package lint

import (
	"strings"

	"github.com/widl-lang/widl/parser"
)

// unwrap gives the edits that put an operator's one argument in its place, or nil if a comment is in the way.
func (p *pass) unwrap(o operator) []parser.Edit {
	body := o.Arguments[0].Body.Range()
	// By itself after `name:`, a quoted text or a word such as `null` would be a value and no expression.
	if _, isAtom := o.Arguments[0].Body.(*parser.Atom); isAtom && o.nested && strings.HasSuffix(strings.TrimSpace(p.Text[:o.Start]), ":") {
		return nil
	}
	head, tail := parser.Span{Start: o.Start, End: body.Start}, parser.Span{Start: body.End, End: o.End}
	// Neither end holds a word, so a # there starts a comment.
	commented := strings.Contains(p.Source(head)+p.Source(tail), "#")
	spansLines := !o.nested && strings.ContainsAny(p.Source(body), "\r\n")
	// At the start of a declaration, these words could become keywords.
	isKeyword := o.Start == 0 && (strings.HasPrefix(p.Source(body), "import") || strings.HasPrefix(p.Source(body), "expect"))
	// The spaces keep words from running together.
	before, after := "", ""
	if o.Start > 0 && !strings.ContainsRune(" \t\r\n([,", rune(p.Text[o.Start-1])) {
		before = " "
	}
	if o.End < len(p.Text) && !strings.ContainsRune(" \t\r\n)],", rune(p.Text[o.End])) || p.touchesComment(o.End) {
		after = " "
	}
	if !commented && !spansLines && !isKeyword {
		return []parser.Edit{{Span: head, Text: before}, {Span: tail, Text: after}}
	}
	// Plain parentheses stay, and they take no comma or weight.
	keyword := parser.Edit{Span: parser.Span{Start: o.Start, End: o.Open}, Text: before}
	switch rest := strings.TrimSpace(p.Source(tail)); {
	case strings.Contains(p.Source(keyword.Span), "#"):
		return nil
	case o.Kind == parser.Lock || rest == ")":
		return []parser.Edit{keyword}
	case !strings.Contains(rest, "#"):
		return []parser.Edit{keyword, {Span: tail, Text: ")"}}
	}
	return nil
}

// touchesComment reports whether a comment starts right at an offset of the declaration, as in "lock(a)# b".
func (p *pass) touchesComment(offset int) bool {
	return strings.HasPrefix(p.file.Syntax.Text[p.Offset+offset:], "#")
}

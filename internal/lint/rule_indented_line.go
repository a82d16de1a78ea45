package lint

import (
	"strings"
	"unicode/utf8"
)

var _ = register(Rule{
	Name:    "indented-line",
	Level:   Warning,
	Summary: "An indented line does not continue the expression above it.",
	Reason: "A declaration ends with its line unless a bracket is open, so the indented line is an expression of its " +
		"own, and its words are missing from the one above. Put parentheses around the whole.",
	Bad:  "news = your order has been shipped\n  and will arrive today",
	Good: "news = (\n  your order has been shipped\n  and will arrive today\n)",

	// An expression with no name is always unused, and this check depends on its neighbour.
	unused: checkIndent,
})

func checkIndent(p *pass) {
	if p.Name != nil || !p.IsExpression() || p.Definition == p.file.Definitions[0] {
		return
	}
	syntax := p.file.Syntax
	index, _ := syntax.DeclarationAt(p.Offset)
	indent := func(offset int) int {
		return utf8.RuneCountInString(strings.TrimPrefix(syntax.Text[syntax.Line(syntax.LineAt(offset)).Start:offset], byteOrderMark))
	}
	above := p.file.Definitions[index-1]
	if above.IsExpression() && syntax.LineAt(above.Range().End)+1 == syntax.LineAt(p.Offset) && indent(p.Offset) > indent(above.Offset) {
		p.report(p.head(), "this line is an expression of its own; to continue the one above, put parentheses around both")
	}
}

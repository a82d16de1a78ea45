package lint

import (
	"regexp"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "slash-comment",
	Level:   Warning,
	Summary: "What looks like a `//` comment is read as words.",
	Reason: "A comment starts with `#`. The slashes and all that follows them would be part of the text. If you mean " +
		"them, quote them.",
	Fix:  "Unsafe: writes `#`, unless that would hide a bracket.",
	Bad:  "news = rain fell // from the wire",
	Good: "news = rain fell # from the wire",

	declaration: checkBrokenSlashes,
	atom:        checkSlashes,
})

func checkSlashes(p *pass, node *parser.Atom) {
	if node.Quoted || !strings.HasPrefix(node.Text, "//") {
		return
	}
	// Further on, "//example.org" may be an address.
	if rest := strings.TrimLeft(node.Text, "/"); rest == "" || node.Start == 0 {
		p.reportSlashes(parser.Span{Start: node.Start, End: node.Start + len(node.Text) - len(rest)})
	}
}

// slashes finds what starts such a comment on a line with no quotes or real comment before it.
var slashes = regexp.MustCompile(`(?m)^(?:[^"#\n]*?[ \t])??(//+)(?:\s|$)`)

// checkBrokenSlashes covers a comment whose prose, such as a comma, is a syntax error.
func checkBrokenSlashes(p *pass) {
	if p.Body != nil {
		return
	}
	if match := slashes.FindStringSubmatchIndex(p.Text); match != nil {
		p.reportSlashes(parser.Span{Start: match[2], End: match[3]})
	}
}

func (p *pass) reportSlashes(span parser.Span) {
	// The rest of the line is one comment, however many slashes it holds.
	if n := len(p.found); n > 0 && p.found[n-1].Rule == p.rule.Name && !strings.ContainsAny(p.Text[p.found[n-1].Span.End:span.Start], "\r\n") {
		return
	}
	found := p.report(span, "`//` does not start a comment, so the rest of the line is read as words; write `#`")
	rest := p.Text[span.End:]
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	if strings.Count(rest, "(") == strings.Count(rest, ")") {
		found.fix(false, "Start the comment with `#`", parser.Edit{Span: span, Text: "#"})
	}
}

// withoutFixInComment keeps the prose of such a comment from being mended as if it were an expression.
func withoutFixInComment(syntax *parser.File, d analysis.Diagnostic) analysis.Diagnostic {
	const farthest = 1000
	if d.Fix == nil {
		return d
	}
	before := syntax.Text[syntax.Line(syntax.LineAt(d.Span.Start)).Start:d.Span.Start]
	if len(before) < farthest && slashes.MatchString(strings.TrimPrefix(before, byteOrderMark)) {
		d.Fix = nil
	}
	return d
}

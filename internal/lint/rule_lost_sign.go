package lint

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "lost-sign",
	Level:   Warning,
	Summary: "A sign that looks like a part of the text is syntax, and is left out.",
	Reason: "Plain parentheses only group, so `item(s)` says \"item s\". Likewise a `·` inside a word parts it, a `\"` after " +
		"a number starts a quoted text, and `\\n` in quotes is a line end. Parentheses are left alone around several lines, " +
		"an operator, a whole argument or the thesis's notation.",
	Fix:  "Unsafe: quotes the parentheses or the word, or doubles the backslash.",
	Bad:  "n = 3 item(s) shipped (see below)",
	Good: `n = 3 "item(s)" shipped "(" see below ")"`,

	declaration: checkLostSigns,
	atom:        checkQuotedSigns,
})

func checkLostSigns(p *pass) {
	if !strings.ContainsAny(p.Text, "(·") {
		return
	}
	if group, ok := p.Body.(*parser.Group); ok && p.Name != nil {
		p.checkGroup([]parser.Node{group}, 0)
	}
	inThesisNotation := strings.ContainsAny(p.Text, "∨‖∥×") || strings.Contains(p.Text, " · ")
	parser.Walk(p.Body, func(node parser.Node) bool {
		if sequence, ok := node.(*parser.Sequence); ok && !inThesisNotation {
			for i := range sequence.Terms {
				p.checkGroup(sequence.Terms, i)
			}
			p.checkDots(sequence.Terms)
		}
		return true
	})
}

func isPlainWord(node parser.Node) bool {
	atom, ok := node.(*parser.Atom)
	return ok && !atom.Quoted
}

func (p *pass) checkGroup(terms []parser.Node, i int) {
	group, ok := terms[i].(*parser.Group)
	if !ok || strings.ContainsAny(p.Source(group.Span), "\r\n·") {
		return
	}
	inner := []parser.Node{group.Body}
	if sequence, ok := group.Body.(*parser.Sequence); ok {
		inner = sequence.Terms
	}
	before := ""
	if i > 0 && isPlainWord(terms[i-1]) {
		before = strings.ToLower(p.Source(terms[i-1].Range()))
	}
	// The first two have a rule of their own. After the others, parentheses keep the word from being a keyword.
	if !slices.ContainsFunc(inner, isPlainWord) || before == "lock" || before == "interleave" || terms[0].Range().Start == 0 && (before == "expect" || before == "import") {
		return
	}
	word := group.Span
	if before != "" && terms[i-1].Range().End == word.Start {
		word.Start = terms[i-1].Range().Start
	}
	if i+1 < len(terms) && isPlainWord(terms[i+1]) && terms[i+1].Range().Start == word.End && strings.ContainsFunc(p.Source(terms[i+1].Range()), unicode.IsLetter) {
		word.End = terms[i+1].Range().End
	}
	found := p.report(group.Span, "these parentheses only group, and are left out of the text; to keep them, quote them")
	if word != group.Span && len(inner) == 1 {
		found.fix(false, "Quote the word", quoting(word, p.Source(word)))
	} else {
		found.fix(false, "Quote the parentheses",
			parser.Edit{Span: parser.Span{Start: group.Start, End: group.Body.Range().Start}, Text: `"(" `},
			parser.Edit{Span: parser.Span{Start: group.Body.Range().End, End: group.End}, Text: ` ")"`})
	}
}

// checkDots finds words such as the Catalan "col·legi", and names in Chinese.
func (p *pass) checkDots(terms []parser.Node) {
	for first := 0; first < len(terms); first++ {
		word := terms[first].Range()
		for ; first+1 < len(terms) && isPlainWord(terms[first]) && isPlainWord(terms[first+1]) && p.Text[word.End:terms[first+1].Range().Start] == "·"; first++ {
			word.End = terms[first+1].Range().End
		}
		if word != terms[first].Range() {
			p.report(word, "`·` only parts terms, and is left out of the text; to keep %s whole, quote it", display.Quote(p.Source(word))).
				fix(false, "Quote the word", quoting(word, p.Source(word)))
		}
	}
}

// escape also matches an escaped backslash, so that the letter after one is not taken for an escape.
var escape = regexp.MustCompile(`\\[\\nrtf]`)

func checkQuotedSigns(p *pass, node *parser.Atom) {
	if !node.Quoted {
		return
	}
	if before, _ := utf8.DecodeLastRuneInString(p.Text[:node.Start]); unicode.IsDigit(before) {
		p.report(parser.Span{Start: node.Start, End: node.Start + 1}, "this `\"` starts a quoted text, and is left out; for inches, write `\"5\\\"\"` or `5″`")
	}
	for _, match := range escape.FindAllStringIndex(p.Source(node.Span), -1) {
		if span := (parser.Span{Start: node.Start + match[0], End: node.Start + match[1]}); p.Source(span) != `\\` {
			p.report(span, "%s is read as white space; for a backslash, write two", display.Quote(p.Source(span))).
				fix(false, "Double the backslash", parser.Edit{Span: span, Text: `\` + p.Source(span)})
		}
	}
}

package analysis

import (
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/parser"
)

// This file warns of text that is valid, but seldom means what its writer meant. The fixes change the
// meaning, so none is marked safe.

const typographicQuotes = "“”„"

// checkQuotes sees atoms in source order, and pairs a quote that starts a word with the next on its line.
func (b *builder) checkQuotes(atom *parser.Atom) {
	if atom.Quoted {
		return
	}
	source := b.statement.Source(atom.Span)
	// The three quotes share their first byte, and nearly every word lacks it.
	if strings.IndexByte(source, typographicQuotes[0]) < 0 {
		return
	}
	for i, r := range source {
		if !strings.ContainsRune(typographicQuotes, r) {
			continue
		}
		open, here := b.openQuote, parser.Span{Start: atom.Start + i, End: atom.Start + i + utf8.RuneLen(r)}
		b.openQuote = parser.Span{}
		switch {
		case open.End > 0 && !strings.ContainsAny(b.statement.Text[open.End:here.Start], "\r\n"):
			b.warnOfQuotes(open, here)
		case i == 0:
			b.openQuote = here
		}
	}
}

func (b *builder) warnOfQuotes(open, shut parser.Span) {
	found := warningAt(parser.Span{Start: open.Start, End: shut.End}, ruleTypographicQuotes,
		"typographic quotes do not quote: they are read as words or parts of words; write straight ones, `\"`")
	if inside := b.statement.Text[open.End:shut.Start]; parser.Normalize(inside) != "" && !strings.ContainsAny(inside, `"\$`) {
		found = found.withFix("Use straight quotes", parser.Edit{Span: open, Text: `"`}, parser.Edit{Span: shut, Text: `"`})
	}
	b.add(found)
}

// checkOperatorSpace leaves "or" alone, since "tea or (black coffee)" is plain English.
func (b *builder) checkOperatorSpace(previous, term parser.Node) {
	group, isGroup := term.(*parser.Group)
	word, isAtom := previous.(*parser.Atom)
	if !isGroup || !isAtom || word.Quoted || !strings.EqualFold(word.Text, "lock") && !strings.EqualFold(word.Text, "interleave") {
		return
	}
	gap := parser.Span{Start: word.End, End: group.Start}
	if parser.Normalize(b.statement.Source(gap)) != "" {
		return
	}
	b.add(warningAt(parser.Span{Start: word.Start, End: group.Start + 1}, ruleOperatorSpace,
		"with a space after it, `%s` is an ordinary word and not an operator; remove the space, or quote the word", word.Text).
		withFix("Remove the space", parser.Edit{Span: gap}))
}

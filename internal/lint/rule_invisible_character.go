package lint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "invisible-character",
	Level:   Warning,
	Summary: "A word holds a character that cannot be seen.",
	Reason: "Soft hyphens, zero-width spaces and the like come along with pasted text. They make a word that no model " +
		"knows and that no typed text matches. Joiners and marks of direction are left alone in the scripts and emoji that " +
		"need them. To keep one on purpose, write its escape in quotes, as in `\"co\\u00adoperate\"`.",
	Fix:  "Unsafe: removes the character.",
	Bad:  "late = your or\u00adder has shipped",
	Good: "late = your order has shipped",

	declaration: checkInvisibles,
})

func checkInvisibles(p *pass) {
	if !strings.ContainsFunc(p.Text, isInvisible) {
		return
	}
	for _, token := range lexical.ScanDeclaration(p.Declaration) {
		for offset, r := range token.Text {
			span := parser.Span{Start: token.Start + offset, End: token.Start + offset + utf8.RuneLen(r)}
			if isInvisible(r) && !isNeeded(r, p.Text[:span.Start], p.Text[span.End:]) {
				p.report(span, "there is an invisible character here: %U, %s", r, strings.Trim(strings.ToLower(runenames.Name(r)), "<>")).
					fix(false, "Remove the character", parser.Edit{Span: span})
			}
		}
	}
}

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && !unicode.IsSpace(r)
	}
	return unicode.In(r, unicode.Cf, unicode.Cc, unicode.Other_Default_Ignorable_Code_Point) && !unicode.In(r, unicode.White_Space, unicode.Prepended_Concatenation_Mark)
}

// isNeeded reports whether a character may shape or direct the text beside it.
func isNeeded(r rune, before, after string) bool {
	const firstTag, lastTag = 0xE0020, 0xE007F
	if firstTag <= r && r <= lastTag {
		return true
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	isOfSuchScript := func(r rune) bool {
		return r >= utf8.RuneSelf && r != utf8.RuneError && unicode.In(r, unicode.L, unicode.M, unicode.So, unicode.Sk) &&
			!unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han)
	}
	return unicode.In(r, unicode.Join_Control, unicode.Bidi_Control, unicode.Mongolian) && (isOfSuchScript(previous) || isOfSuchScript(next))
}

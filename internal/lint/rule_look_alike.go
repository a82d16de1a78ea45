package lint

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "look-alike",
	Level:   Warning,
	Summary: "A comma, a bracket or another sign of a different script is read as part of a word.",
	Reason: "WIDL's signs are those of ASCII. A full-width, ideographic or Arabic comma parts no arguments, and `or（` " +
		"starts no choice. It is reported only where the ASCII sign would have a meaning. If you mean it as text, put it in quotes.",
	Fix:  "Unsafe: writes the ASCII signs.",
	Bad:  "reply = or(yes，sure，of course)",
	Good: "reply = or(yes, sure, of course)",

	declaration: checkLookAlikes,
	overrules:   true,
})

// otherCommas are those that Unicode does not fold to a comma.
const otherCommas = "、﹑､،՝߸፣᠂᠈꓾꘍"

// asciiSign gives the sign of WIDL that a character looks like, or else the character.
func asciiSign(r rune) rune {
	switch {
	case r < utf8.RuneSelf || r == '‚' || r == '„':
		return r
	case strings.ContainsRune(otherCommas, r):
		return ','
	}
	if folded := norm.NFKC.String(string(r)); len(folded) == 1 && strings.ContainsAny(folded, ",(){}=$#|->") {
		return rune(folded[0])
	} else if unicode.Is(unicode.Ps, r) {
		return '('
	} else if unicode.Is(unicode.Pe, r) {
		return ')'
	}
	return r
}

// An openBracket is one that a reading of the declaration has yet to see closed.
type openBracket struct {
	// takesCommas is true for the arguments of `or` and `interleave`, and for a distribution.
	takesCommas bool
	// isText marks a look-alike that follows no operator, and needsCloser one that no ASCII bracket closes.
	isText, needsCloser bool
	// spaced says that ASCII commas part its arguments.
	spaced bool
}

var (
	operatorEnd = regexp.MustCompile(`(?i)(?:^|[^\p{Latin}\pM\pN_$-])(?:(lock|×)|or|interleave|[∨‖∥}｝])$|\]$`)
	keywordEnd  = regexp.MustCompile(`(?i)(?:lock|or|interleave)$`)
	arrowStart  = regexp.MustCompile(`^(?:－>|[-－]＞)`)
)

// A lookAlikeReader reads a declaration as its writer likely meant it.
type lookAlikeReader struct {
	*pass
	open  []openBracket
	edits []parser.Edit
}

func checkLookAlikes(p *pass) {
	if !strings.ContainsFunc(p.Text, func(r rune) bool { return asciiSign(r) != r }) {
		return
	}
	reader, tokens := lookAlikeReader{pass: p, open: []openBracket{{}}}, lexical.ScanDeclaration(p.Declaration)
	for i, token := range tokens {
		switch {
		case token.Kind.Opens():
			bracket := reader.opening(token.Start, token.Kind != scanner.Open)
			bracket.needsCloser, bracket.spaced = token.Partner < 0, len(tokens.Items(i)) > 1
			reader.open = append(reader.open, bracket)
		case token.Kind == scanner.Close:
			reader.open = reader.open[:max(len(reader.open)-1, 1)]
		case token.Kind == scanner.Word:
			for offset, r := range token.Text {
				if asciiSign(r) != r || r == '-' {
					reader.read(token, token.Start+offset, r)
				}
			}
		}
	}
	if len(reader.edits) > 0 {
		first := reader.edits[slices.IndexFunc(reader.edits, func(edit parser.Edit) bool { return edit.Span.Start < edit.Span.End })]
		r, _ := utf8.DecodeLastRuneInString(p.Source(first.Span))
		p.report(first.Span, "%s (%U) only looks like `%s`, and is read as part of a word", display.Quote(p.Source(first.Span)), r, strings.TrimSpace(first.Text)).
			fix(false, "Write the ASCII signs", reader.edits...)
	}
}

func (l *lookAlikeReader) opening(offset int, brace bool) openBracket {
	const longestKeyword = 40
	operator := operatorEnd.FindStringSubmatch(norm.NFKC.String(l.Text[max(offset-longestKeyword, 0):offset]))
	return openBracket{takesCommas: brace || operator != nil && operator[1] == "", isText: operator == nil}
}

func (l *lookAlikeReader) read(word lexical.Token, offset int, r rune) {
	span, innermost := parser.Span{Start: offset, End: offset + utf8.RuneLen(r)}, l.open[len(l.open)-1]
	rest := l.Text[span.End:]
	replace := func(text string) { l.edits = append(l.edits, parser.Edit{Span: span, Text: text}) }
	switch sign := asciiSign(r); sign {
	case '(', '{':
		bracket := l.opening(offset, sign == '{')
		if bracket.needsCloser = true; !bracket.isText {
			// A keyword that goes on from a word, as it does in a script with no spaces, is no keyword.
			start := offset - len(keywordEnd.FindString(l.Text[word.Start:offset]))
			if start > word.Start && start < offset && (len(l.edits) == 0 || l.edits[len(l.edits)-1].Span.End < start) {
				l.edits = append(l.edits, parser.Edit{Span: parser.Span{Start: start, End: start}, Text: " "})
			}
			replace(string(sign))
		} else {
			bracket.takesCommas = false
		}
		l.open = append(l.open, bracket)
	case ')', '}':
		if innermost.needsCloser {
			if l.open = l.open[:len(l.open)-1]; !innermost.isText {
				replace(string(sign))
			}
		}
	case ',', '|':
		// Among ASCII commas, one that stands by itself is a word of a tokenised text.
		if innermost.takesCommas && (!innermost.spaced || span != word.Span) {
			if rest != "" && !strings.ContainsAny(rest[:1], " \t\r\n)") {
				replace(", ")
			} else {
				replace(",")
			}
		}
	case '-':
		if arrow := arrowStart.FindString(l.Text[offset:]); arrow != "" && innermost.takesCommas {
			span.End = offset + len(arrow)
			replace("->")
		}
	case '=':
		if l.Name == nil && parser.IsName(strings.TrimSpace(l.Text[:offset])) {
			replace("=")
		}
	case '$':
		if first, _ := utf8.DecodeRuneInString(rest); offset == word.Start && parser.IsName(string(first)) {
			replace("$")
		}
	case '#':
		if offset == 0 {
			replace("#")
		}
	}
}

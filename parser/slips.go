package parser

import (
	"regexp"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

// This file recognises habits from prose and from other grammar languages, and offers the WIDL spelling.

// findDecimalCommas runs before the grammar, which would read "a -> 0,65" as two choices.
func (p *statementParser) findDecimalCommas() *Error {
	var edits []Edit
	first := -1
	for i := range p.tokens {
		afterWeight := p.kind(i-1) == tokenNumber || len(edits) > 0 && p.continuesWeights(i-1, edits[len(edits)-1].Span)
		if p.kind(i) == scanner.Comma && afterWeight && p.splitsNumber(i) {
			if edits = append(edits, Edit{p.tokens[i].Span, "."}); first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return nil
	}
	whole, fraction := p.source(first-1), p.source(first+1)
	return syntaxError(p.spanOf(first-1, first+1), "%s has a decimal comma; write %s", display.Quote(whole+","+fraction), display.Quote(whole+"."+fraction)).
		under(ruleDecimalComma).withSafeFix("Use decimal points", edits...)
}

// continuesWeights reports whether only numbers lie between a decimal comma and token i.
func (p *statementParser) continuesWeights(i int, comma Span) bool {
	if p.kind(i+1) != scanner.Comma {
		return false
	}
	for ; isNumber(p.source(i)); i-- {
		if p.tokens[i-1].Span == comma {
			return true
		}
	}
	return false
}

// splitsNumber tells "0,65" from the comma of "{1 -> 1,2 -> 0}", after which a weighted item follows.
func (p *statementParser) splitsNumber(comma int) bool {
	whole, fraction := p.source(comma-1), p.source(comma+1)
	if !isDigits(whole) || !isNumber(whole+"."+fraction) || fraction[0] == '.' || strings.Contains(fraction, "/") {
		return false
	}
	if span := p.tokens[comma].Span; p.tokens[comma-1].End != span.Start || p.tokens[comma+1].Start != span.End {
		return false
	}
	next := comma + 1
	for isNumber(p.source(next)) {
		next++
	}
	return p.kind(next) == scanner.Comma || p.kind(next) == tokenTrailingComma || p.kind(next).Closes()
}

// spaceAfterOperator explains a bracket that would have been an operator's but for the space before it.
func (p *statementParser) spaceAfterOperator(bracket int) *Error {
	keyword := bracket - 1
	if p.kind(keyword) != scanner.Word || scanner.OperatorNamed(p.source(keyword)) == scanner.Word {
		return nil
	}
	err := syntaxError(p.spanOf(keyword, bracket), "remove the space after `%s`: with it, `%[1]s` is an ordinary word and not an operator", p.source(keyword)).under(ruleOperatorSpace)
	if gap := (Span{p.tokens[keyword].End, p.tokens[bracket].Start}); !strings.Contains(p.text[gap.Start:gap.End], "#") {
		return err.withSafeFix("Remove the space", Edit{gap, ""})
	}
	return err
}

func (p *statementParser) isFatArrow(i int) bool {
	return p.kind(i) == scanner.Equals && strings.HasPrefix(p.source(i+1), ">") && p.tokens[i+1].Start == p.tokens[i].End && p.bracketAround(i) >= 0
}

// explainFatArrows mends every "=>" of the declaration at once, since only its first error is shown.
func (p *statementParser) explainFatArrows(at int) *Error {
	arrow := func(i int) Span { return Span{p.tokens[i].Start, p.tokens[i].End + 1} }
	var edits []Edit
	for i := range p.tokens {
		if p.isFatArrow(i) {
			edits = append(edits, Edit{arrow(i), "->"})
		}
	}
	return syntaxError(arrow(at), "the arrow before a weight is `->`").withSafeFix("Write `->`", edits...)
}

// otherQuotes matches a text between the quotes of a word processor or of another language.
var otherQuotes = regexp.MustCompile(`^[“„‘'«]([^"\\\r\n]*)[”“’'»]$`)

func (p *statementParser) explainOtherQuotes(span Span, what string) *Error {
	inner := otherQuotes.FindStringSubmatch(p.text[span.Start:span.End])[1]
	return syntaxError(span, "%s goes in straight double quotes, `\"`", what).withSafeFix("Write straight quotes", Edit{span, `"` + inner + `"`})
}

func (p *statementParser) explainExpect(i int) *Error {
	err := syntaxError(p.spanNear(i), "an expectation is written `expect $name accepts \"text\"`, or with `rejects`, `best` or `says`")
	switch word := strings.ToLower(p.source(i)); {
	case i == p.verbPlace() && p.kind(i) == scanner.Word && len(word) > 2:
		for _, verb := range verbs {
			if word[0] == verb[0] && strings.Trim(word, verb) == "" {
				return err.withGuess("Write `"+verb+"`", Edit{p.tokens[i].Span, verb})
			}
		}
	case i == p.verbPlace()+1 && p.kind(i) != scanner.None && !strings.ContainsAny(p.text[p.tokens[i].Start:], "\"\r\n"):
		span := p.spanOf(i, len(p.tokens)-1)
		return err.withGuess("Quote the text", p.quoting(span))
	}
	return err
}

// quoting puts quotes around a span that holds none.
func (p *statementParser) quoting(span Span) Edit {
	return Edit{span, `"` + strings.ReplaceAll(p.text[span.Start:span.End], `\`, `\\`) + `"`}
}

// groupedNumber matches a word such as 1,234 or $12,345.67.
var groupedNumber = regexp.MustCompile(`^[^\d,\\]*\d{1,3}(,\d{3})+(\.\d+)?[^\d,\\]*$`)

// joinedByCommas gives the span of the words that commas join, with no space, to the comma at i.
func (p *statementParser) joinedByCommas(i int) Span {
	joined := func(i int) bool {
		return i > 0 && p.kind(i) == scanner.Comma && p.kind(i-1) == scanner.Word && p.kind(i+1) == scanner.Word &&
			p.tokens[i-1].End == p.tokens[i].Start && p.tokens[i].End == p.tokens[i+1].Start
	}
	span := p.tokens[i].Span
	for next := i; joined(next); next += 2 {
		span = Span{p.tokens[i-1].Start, p.tokens[next+1].End}
	}
	return span
}

func (p *statementParser) explainComma(i int) *Error {
	if span := p.joinedByCommas(i); groupedNumber.MatchString(p.text[span.Start:span.End]) {
		return syntaxError(span, "a comma separates the arguments of `or` and `interleave`; to use it in a number, quote the number").
			withSafeFix("Quote the number", Edit{span, `"` + p.text[span.Start:span.End] + `"`})
	}
	span, quoted := p.tokens[i].Span, `","`
	if i > 0 && p.tokens[i-1].End == span.Start {
		quoted = " " + quoted
	}
	if p.kind(i+1) != scanner.None && p.tokens[i+1].Start == span.End {
		quoted += " "
	}
	err := syntaxError(span, "a comma separates the arguments of `or` and `interleave`; to use it as a word, quote it: `\",\"`")
	if p.bracketAround(i) >= 0 {
		return err.withGuess("Quote the comma", Edit{span, quoted})
	}
	return err.withSafeFix("Quote the comma", Edit{span, quoted})
}

func (p *statementParser) explainBar(bar int) *Error {
	err := syntaxError(p.tokens[bar].Span, "`|` is not WIDL; a choice is written `or(a, b)`")
	open := p.bracketAround(bar)
	var edits []Edit
	// In "or (a | b)", the word before the bracket may or may not be meant as the operator.
	safe := p.spaceAfterOperator(open) == nil
	switch {
	case leadingKeyword(p.text, p.tokens) != scanner.Word:
		return err
	case open < 0:
		// With no "name =", the line may begin with another language's rule head, as in "drink: a | b".
		first := p.body
		safe = first > 0
		if first >= bar {
			return err
		}
		start, end := p.tokens[first].Start, len(p.text)
		edits = append(edits, Edit{Span{start, start}, "or("}, Edit{Span{end, end}, ")"})
	case p.kind(open) != scanner.Open || p.kind(open-1) == scanner.CloseBrace || p.kind(p.keywordOf(open)) == scanner.Form:
		return err
	case !p.kind(open - 1).IsOperator():
		edits = append(edits, Edit{p.tokens[open].Span, p.apartFromPrevious(open, "or(")})
	case p.kind(open-1) != scanner.Or:
		return err
	}
	for i, depth := open+1, 0; p.kind(i) != scanner.None && depth >= 0; i++ {
		switch kind := p.kind(i); {
		case kind.Opens():
			depth++
		case kind.Closes():
			depth--
		case depth == 0 && kind == scanner.Comma && p.kind(open-1) != scanner.Or:
			return err
		case depth == 0 && kind == scanner.Bar:
			edits = append(edits, p.barToComma(i))
		}
	}
	err.Fix = &Fix{Title: "Write it with `or`", Edits: edits, Safe: safe}
	return err
}

func (p *statementParser) barToComma(bar int) Edit {
	span := p.tokens[bar].Span
	if !p.tokens[bar].startsLine && p.kind(bar-1) != scanner.Bar {
		span.Start = p.tokens[bar-1].End
	}
	return Edit{span, ","}
}

func (p *statementParser) explainSquareBracket(open int) *Error {
	err := syntaxError(p.tokens[open].Span, "square brackets belong to templates and their forms; an optional part is written `or(a, eps)`")
	if found := p.explainLostName(open); found != nil {
		return found
	}
	if p.kind(open) != scanner.OpenSquare || p.kind(open+1) == scanner.CloseSquare {
		return err
	}
	for i, depth := open, 0; p.kind(i) != scanner.None; i++ {
		switch p.kind(i) {
		case scanner.OpenSquare, scanner.OpenList:
			depth++
		case scanner.CloseSquare:
			if depth--; depth == 0 {
				err.Span = p.spanOf(open, i)
				if p.followsOperator(open) {
					return syntaxError(err.Span, "the arguments of `%s` go in parentheses, not square brackets", p.source(open-1)).
						withGuess("Use parentheses", Edit{p.tokens[open].Span, "("}, Edit{p.tokens[i].Span, ")"})
				}
				edits := []Edit{{p.tokens[open].Span, p.apartFromPrevious(open, "or(")}, {p.tokens[i].Span, ", eps)"}}
				return err.withGuess("Write it with `or` and `eps`", edits...)
			}
		}
	}
	return err
}

// followsOperator reports whether token i stands where an operator's parenthesis would.
func (p *statementParser) followsOperator(i int) bool {
	return p.kind(i-1).IsOperator() ||
		p.kind(i-1) == scanner.Word && scanner.OperatorNamed(p.source(i-1)) != scanner.Word && p.tokens[i-1].End == p.tokens[i].Start
}

// apartFromPrevious keeps a keyword that replaces token i from joining the word before it.
func (p *statementParser) apartFromPrevious(i int, keyword string) string {
	if p.kind(i-1).IsAtom() && p.tokens[i-1].End == p.tokens[i].Start {
		return " " + keyword
	}
	return keyword
}

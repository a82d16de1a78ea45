package parser

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

// explain words the error for a statement whose grammar got stuck at token i.
func (p *statementParser) explain(i int) *Error {
	i = min(i, len(p.tokens))
	switch bracket := p.bracketAround(i); {
	case p.kind(0) == tokenImport:
		return syntaxError(p.spanNear(i), "an import is written `import \"path\"` or `import \"path\" as name`")
	case p.kind(0) == tokenExpect && i == p.verbPlace()+1 && i < len(p.tokens) && otherQuotes.MatchString(p.text[p.tokens[i].Start:]):
		return p.explainOtherQuotes(p.spanOf(i, len(p.tokens)-1), "the expected text")
	case p.kind(0) == tokenExpect && i == 2 && p.isCall(i):
		return p.explainCall(i)
	case p.kind(0) == tokenExpect && (bracket < 0 || p.kind(2) != scanner.OpenSquare):
		return p.explainExpect(i)
	case p.kind(0) == tokenName && bracket < 0 && i < p.body || p.kind(0) == tokenName && p.kind(p.body-1) != scanner.Equals && i == len(p.tokens):
		return syntaxError(p.tokens[0].Span, "a template's inputs are followed by `=` and an expression; to use a template, put `$` before its name")
	case p.kind(i-1) == scanner.CloseSquare && p.kind(p.keywordOf(i)) == scanner.Form,
		p.kind(i-1) == scanner.CloseBrace && p.kind(p.keywordOf(i)) == scanner.Form:
		return p.misshapen(p.keywordOf(i), p.spanOf(p.keywordOf(i), i-1))
	case p.holdsFields(bracket):
		return p.explainField(i)
	case p.kind(i) == scanner.Equals:
		return p.explainEquals(i)
	case p.kind(i-1) == scanner.Dot:
		return syntaxError(p.tokens[i-1].Span, "this `·` needs a term after it")
	case p.kind(i-1) == scanner.Equals && p.kind(i) == scanner.None:
		return syntaxError(p.spanOf(0, i-1), "this declaration needs an expression or a distribution after its `=`")
	case p.kind(i-1).IsOperator() || p.kind(i-1) == scanner.CloseBrace && p.kind(p.bracketAround(i-1)-1).IsOperator():
		return p.explainOperator(i)
	case p.kind(i-1) == scanner.CloseBrace:
		return syntaxError(p.tokens[i].Span, "a distribution ends at its `}`; nothing may follow it on the line")
	case p.inWeights(i - 1):
		return p.explainWeights(i)
	case p.kind(bracket) == scanner.OpenBrace:
		return p.explainEntry(i)
	}
	return p.explainInExpression(i)
}

// spanNear points at token i, or at the last token when the statement ended too soon.
func (p *statementParser) spanNear(i int) Span { return p.tokens[min(i, len(p.tokens)-1)].Span }

func (p *statementParser) inWeights(i int) bool {
	return slices.Contains([]scanner.Kind{scanner.Arrow, tokenNumber, tokenUniform, tokenPermFunction, tokenShuffleFunction}, p.kind(i))
}

func (p *statementParser) explainEquals(i int) *Error {
	span := p.tokens[i].Span
	afterBrackets := p.kind(1).Opens() && int(p.tokens[1].closer) == i-1
	switch name := p.source(0); {
	case (i == 1 || afterBrackets) && name[0] == '$' && IsName(name[1:]):
		return syntaxError(p.tokens[0].Span, "a name is declared without its `$`").withSafeFix("Remove the `$`", Edit{Span{0, 1}, ""})
	case i == 1:
		return notAName(p.tokens[0].Span, name)
	case afterBrackets && p.isCall(1):
		return p.explainCall(1)
	case p.isFatArrow(i):
		return p.explainFatArrows(i)
	}
	return syntaxError(span, "`=` belongs after a one-word name at the start of a line; to use it as a word, write `\"=\"`")
}

func (p *statementParser) explainOperator(i int) *Error {
	keyword := i - 1
	if p.kind(keyword) == scanner.CloseBrace {
		keyword = p.bracketAround(keyword) - 1
	}
	if p.kind(keyword) == scanner.Lock && p.kind(i) == scanner.OpenBrace {
		return syntaxError(p.tokens[i].Span, "a lock takes no distribution")
	}
	return syntaxError(p.spanOf(keyword, i-1), "`%s` is an operator, and needs its arguments in parentheses; to use it as a word, write `\"%[1]s\"`", p.source(keyword))
}

func (p *statementParser) explainWeights(i int) *Error {
	word, inDistribution := p.source(i), p.kind(p.bracketAround(i)) == scanner.OpenBrace
	switch kind := p.kind(i); {
	case strings.HasPrefix(word, "-") && isNumber(word[1:]):
		return syntaxError(p.tokens[i].Span, "a weight cannot be negative")
	case kind == scanner.Arrow && p.kind(i-1) == tokenNumber && inDistribution:
		return syntaxError(p.tokens[i-1].Span, "a comma is missing between two entries")
	case kind == tokenPermFunction:
		return syntaxError(p.tokens[i].Span, "`exp_mov_pen` belongs right after `perms ->`")
	case kind == tokenShuffleFunction:
		return syntaxError(p.tokens[i].Span, "`proportional` belongs right after `shuffles ->`")
	case kind == tokenUniform:
		return syntaxError(p.tokens[i].Span, "`uniform` belongs right after `perms ->` or `shuffles ->`")
	case p.kind(i-1) == tokenNumber && word == "%":
		gap := Span{p.tokens[i-1].End, p.tokens[i].Start}
		err := syntaxError(p.spanOf(i-1, i), "a percentage has no space before its `%%`")
		if strings.Contains(p.text[gap.Start:gap.End], "#") {
			return err
		}
		return err.withSafeFix("Remove the space", Edit{gap, ""})
	case p.kind(i-1) == tokenNumber:
		return syntaxError(p.tokens[i].Span, "%s cannot follow a weight; is a comma missing before it?", display.Quote(word))
	case kind == scanner.Word && (p.kind(i-2) == tokenPerms || p.kind(i-2) == tokenShuffles) && IsName(word):
		return syntaxError(p.tokens[i].Span, "%s is no function: `perms` takes `uniform` or `exp_mov_pen`, and `shuffles` takes `uniform` or `proportional`", display.Quote(word))
	case kind.IsAtom():
		return syntaxError(p.tokens[i].Span, "%s is not a weight; write a number such as `0.65`, `65%%` or `1/3`", display.Quote(word))
	}
	return syntaxError(p.tokens[i-1].Span, "`%s` needs a weight after it, such as `0.5`", p.source(i-1))
}

func (p *statementParser) explainEntry(i int) *Error {
	span, previous := p.tokens[i].Span, p.kind(i-1)
	switch {
	case previous == scanner.OpenBrace && p.kind(i) == scanner.CloseBrace:
		return syntaxError(p.spanOf(i-1, i), "this distribution is empty")
	case previous == scanner.OpenBrace && p.kind(i) == scanner.Reference && p.kind(i+1) == scanner.CloseBrace && p.takesSubscript(i-2):
		return syntaxError(span, "a distribution is named without a `$`").withSafeFix("Remove the `$`", Edit{Span{span.Start, span.Start + 1}, ""})
	case previous == tokenOther:
		return syntaxError(p.tokens[i-1].Span, "`other` needs `perms` after it")
	case previous == tokenIndex || previous == tokenPerms || previous == tokenShuffles:
		return syntaxError(p.tokens[i-1].Span, "this entry needs `->` and a weight")
	}
	return syntaxError(span, "an entry starts with argument numbers, `perms` or `shuffles`, as in `{2 1 -> 0.3, other perms -> 0.7}`")
}

func (p *statementParser) explainInExpression(i int) *Error {
	span, kind, previous := p.spanNear(i), p.kind(i), p.kind(i-1)
	wantsTerm := previous == scanner.Open || previous == scanner.Comma || previous == tokenTrailingComma
	switch {
	case kind == scanner.Close && previous == scanner.Open:
		return syntaxError(p.spanOf(i-1, i), "these parentheses are empty; write `eps` for nothing")
	case wantsTerm && (kind == scanner.Comma || kind == scanner.Close || kind == scanner.Arrow):
		return syntaxError(span, "an argument is missing before this `%s`; write `eps` for nothing, or `\",\"` for a comma", p.source(i))
	case kind == scanner.Dot:
		return syntaxError(span, "this `·` needs a term before it")
	case kind == scanner.OpenBrace:
		return p.explainBrace(i)
	case kind == scanner.Comma || kind == scanner.Arrow:
		return p.explainSeparator(i)
	}
	return syntaxError(span, "%s cannot stand here", display.Quote(p.text[span.Start:span.End]))
}

func (p *statementParser) explainBrace(i int) *Error {
	if err := p.spaceAfterOperator(i); err != nil {
		return err
	}
	if i == 0 {
		return syntaxError(p.tokens[i].Span, "a distribution needs a name, as in `order = {…}`")
	}
	return syntaxError(p.tokens[i].Span, "a distribution belongs right after `or` or `interleave`; to use the brace as a word, write `\"{\"`")
}

// explainSeparator covers a comma or an arrow in a bracket that takes none.
func (p *statementParser) explainSeparator(i int) *Error {
	span, bracket := p.tokens[i].Span, p.bracketAround(i)
	if err := p.spaceAfterOperator(bracket); err != nil {
		return err
	}
	if keyword := p.keywordOf(bracket); p.kind(keyword) == scanner.Form {
		return p.misshapen(keyword, span).adding("only a choice of `or` takes a weight")
	}
	if p.kind(i) == scanner.Arrow {
		return syntaxError(span, "only a choice of `or` takes a weight; an interleave is weighted by a distribution, as in `interleave{1 2 -> 0.7, 2 1 -> 0.3}(a, b)`")
	}
	if err := p.explainRoundBrackets(bracket); err != nil {
		return err
	}
	if p.kind(bracket-1) == scanner.Word && p.tokens[bracket-1].End == p.tokens[bracket].Start {
		return syntaxError(p.tokens[bracket-1].Span, "%s is not an operator; those that take several arguments are `or` and `interleave`", display.Quote(p.source(bracket-1)))
	}
	return p.explainComma(i)
}

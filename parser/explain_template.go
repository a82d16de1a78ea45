package parser

import (
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

// This file words the syntax errors of templates.

var formShapes = [...]string{
	If:      "`if[$input](then)` or `if[$input](then, otherwise)`",
	Case:    "`case[$input](label: a, other: b)`",
	Each:    "`each[item: $list](a)`",
	Pick:    "`pick[name: choices](a)`",
	List:    "`list[and](a, b, c)`, or with options as `list[and, serial: true](a, b, c)`",
	Join:    "`join[\"-\"](a, b)`",
	Inflect: "`form[plural](a)` or `form[$count](a)`",
}

func (p *statementParser) misshapen(keyword int, at Span) *Error {
	return syntaxError(at, "`%s` is written %s", p.formAt(keyword), formShapes[p.formAt(keyword)])
}

func notAName(span Span, word string) *Error {
	return syntaxError(span, "%s cannot be a name: a name starts with a letter or `_`, and goes on with letters, digits, `_` and `-`", display.Quote(word))
}

func (p *statementParser) holdsFields(bracket int) bool {
	if bracket < 0 {
		return false
	}
	place, _ := p.placeWithin(bracket)
	return place == tokenInFields
}

// explainField covers the brackets whose items may have keys.
func (p *statementParser) explainField(i int) *Error {
	bracket := p.bracketAround(i)
	ends := p.kind(i) == scanner.Comma || p.kind(i).Closes()
	switch keyword := p.keywordOf(bracket); {
	case ends && (p.kind(i-1) == scanner.Colon || p.kind(i-1) == tokenTrailingComma && p.kind(i-2) == scanner.Colon):
		return syntaxError(p.spanOf(i-2, i-1), "something must follow this `:`; no words are written `eps`, and no value `null`")
	case p.kind(i) == scanner.Arrow:
		return syntaxError(p.tokens[i].Span, "only a choice of `or` takes a weight; a label or a name is followed by `:`")
	case ends && p.kind(keyword) == scanner.Form && (i == bracket+1 || p.kind(i-1) == scanner.Comma):
		return p.misshapen(keyword, p.spanOf(keyword, i))
	case p.kind(i).Closes() && i == bracket+1:
		span := p.spanOf(bracket, i)
		return syntaxError(span, "these brackets are empty; write `name: value` in them, or leave them out")
	case ends && (i == bracket+1 || p.kind(i-1) == scanner.Comma):
		return syntaxError(p.tokens[i].Span, "something is missing before this `%s`", p.source(i))
	case p.kind(i-1) == scanner.CloseBrace && p.kind(p.bracketAround(i-1)) == scanner.OpenRecord, p.kind(i-1) == scanner.CloseSquare:
		return syntaxError(p.tokens[i].Span, "%s cannot follow a value; is a comma missing before it?", display.Quote(p.source(i)))
	}
	return p.explainInExpression(i)
}

// explainLostName gives nil unless a square bracket was plainly meant for a form, a use or a template's inputs.
func (p *statementParser) explainLostName(open int) *Error {
	name, keyed := p.source(open-1), p.kind(open+1) == scanner.Key
	if p.kind(open) != scanner.OpenSquare || open == 0 {
		return nil
	}
	gap := Span{p.tokens[open-1].End, p.tokens[open].Start}
	switch isForm := p.kind(open-1) == scanner.Word && scanner.FormNamed(name) >= 0; {
	case strings.Contains(p.text[gap.Start:gap.End], "#"):
	case gap.Start < gap.End && (isForm && (keyed || p.kind(open+1) == scanner.Reference) ||
		keyed && (p.kind(open-1) == scanner.Reference || open == 1 && p.body > 0)):
		return syntaxError(p.spanOf(open-1, open), "remove the space between %s and its `[`", display.Quote(name)).withSafeFix("Remove the space", Edit{gap, ""})
	case gap.Start == gap.End && IsName(name) && (keyed || p.kind(open+1) == scanner.Reference) && scanner.OperatorNamed(name) == scanner.Word:
		at := p.tokens[open-1].Span
		return syntaxError(at, "%s is not a form: those are `%s`; a template is used with a `$`", display.Quote(name), strings.Join(scanner.Forms, "`, `")).
			withGuess("Add a `$`", Edit{Span{at.Start, at.Start}, "$"})
	}
	return nil
}

package parser

import (
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

// This file words the syntax errors of inputs, arguments and their values.

// foreignValues gives the spelling of the constants of other languages, from their lower case.
var foreignValues = map[string]string{"true": "true", "false": "false", "null": "null", "none": "null", "nil": "null"}

// explainValue covers an expression in the place of a value.
func (p *statementParser) explainValue(it item) *Error {
	span := p.spanOf(it.first, it.last)
	text, next := p.text[span.Start:span.End], it.first+1
	startsItem := strings.Contains(p.source(next), ":") && p.kind(next) == scanner.Word
	switch first := (item{it.part, -1, it.first, it.first}); {
	case it.first < it.last && p.literal(first) != nil && (startsItem || it.key < 0 && p.kind(next) == p.kind(it.first)):
		return p.explainMissingComma(next)
	case otherQuotes.MatchString(text):
		return p.explainOtherQuotes(span, "a text")
	}
	err := syntaxError(span, "%s is not a value: write a quoted text, a number, `true`, `false`, `null`, a list or a record", display.Quote(Normalize(text)))
	if value, found := foreignValues[strings.ToLower(text)]; found {
		return err.withGuess("Write `"+value+"`", Edit{span, value})
	}
	if strings.ContainsAny(text, "\"$([#\r\n") {
		return err
	}
	return err.withGuess("Quote the text", p.quoting(span))
}

func (p *statementParser) explainMissingComma(i int) *Error {
	end := p.tokens[i-1].End
	return syntaxError(p.tokens[i].Span, "%s cannot follow a value; is a comma missing before it?", display.Quote(p.source(i))).
		withGuess("Add a comma", Edit{Span{end, end}, ","})
}

// explainMissingKey covers an input, an argument or a field that has no name.
func (p *statementParser) explainMissingKey(open int, it item) *Error {
	span, comma := p.spanOfItem(it), it.first-1
	if word := p.joinedByCommas(comma); comma > open && numberLiteral.MatchString(p.source(comma-1)) && isDigits(p.source(it.first)[:1]) && word.End > span.Start {
		return syntaxError(word, "a number holds no comma; to keep it, quote the number").withGuess("Quote the number", p.quoting(word))
	}
	switch {
	case p.kind(open) == scanner.OpenRecord:
		return syntaxError(span, "a field is a name with a value, as in `{name: \"Ana\"}`")
	case open < p.body:
		return syntaxError(span, "an input is a name with an example, as in `name: \"Ana\"` or `count: 3`")
	}
	switch err := syntaxError(span, "an argument is written `name: value`"); {
	case p.kind(it.first) != scanner.Word:
		return err
	case comma > open:
		return err.adding(commaAsWord)
	default:
		return err.adding("an optional part is written `or(a, eps)`")
	}
}

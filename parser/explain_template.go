package parser

import (
	"slices"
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

const commaAsWord = "to use a comma as a word, write `\",\"`"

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
	bracket, last := p.bracketAround(i), i-1
	if p.kind(last) == tokenTrailingComma {
		last--
	}
	ends, keyword := p.kind(i) == scanner.Comma || p.kind(i).Closes(), p.keywordOf(bracket)
	inForm := p.kind(keyword) == scanner.Form
	assigns := p.kind(i) == scanner.Equals || p.kind(i) == scanner.Arrow
	afterKey := p.kind(i-1).IsAtom() && (i-2 == bracket || p.kind(i-2) == scanner.Comma)
	switch {
	case ends && p.kind(last) == scanner.Colon:
		return syntaxError(p.spanOf(last-1, last), "something must follow this `:`; no words are written `eps`, and no value `null`")
	case assigns && inForm && p.formAt(keyword) == If:
		return p.explainHead(keyword)
	case assigns && afterKey:
		return p.explainAssignment(i)
	case p.kind(i) == scanner.Equals:
		return p.explainEquals(i)
	case p.kind(i) == scanner.Arrow:
		return syntaxError(p.tokens[i].Span, "only a choice of `or` takes a weight")
	case ends && inForm && (i == bracket+1 || p.kind(i-1) == scanner.Comma):
		return p.misshapen(keyword, p.spanOf(keyword, i))
	case p.kind(i).Closes() && i == bracket+1:
		return syntaxError(p.spanOf(bracket, i), "these brackets are empty; write `name: value` in them, or leave them out")
	case ends && (i == bracket+1 || p.kind(i-1) == scanner.Comma):
		return syntaxError(p.tokens[i].Span, "something is missing before this `%s`", p.source(i))
	case p.endsCompound(i - 1):
		return p.explainMissingComma(i)
	case p.kind(i-1) == scanner.Dot:
		return syntaxError(p.tokens[i-1].Span, "this `·` needs a term after it")
	case p.kind(i - 1).IsOperator(), p.kind(i-1) == scanner.CloseBrace && p.kind(p.keywordOf(i)).IsOperator():
		return p.explainOperator(i)
	}
	return p.explainInExpression(i)
}

// endsCompound reports whether token i closes a list or a record.
func (p *statementParser) endsCompound(i int) bool {
	open := p.kind(p.bracketAround(i))
	return p.kind(i).Closes() && (open == scanner.OpenList || open == scanner.OpenRecord)
}

// explainAssignment covers `=`, `=>` or `->` in the place of a colon.
func (p *statementParser) explainAssignment(i int) *Error {
	sign := p.tokens[i].Span
	if p.isFatArrow(i) {
		sign.End++
	}
	err := syntaxError(sign, "a name or a label is followed by `:`")
	if p.tokens[i].startsLine {
		return err
	}
	colon := Edit{Span{p.tokens[i-1].End, sign.End}, ":"}
	if scanner.SkipSpace(p.text, sign.End) == sign.End {
		colon.Text = ": "
	}
	return err.withGuess("Write `:`", colon)
}

// explainHead covers square brackets that do not hold what their form needs.
func (p *statementParser) explainHead(keyword int) *Error {
	last := int(p.tokens[keyword+1].closer)
	err, inner := p.misshapen(keyword, p.spanOf(keyword, last)), p.spanOf(keyword+2, last-1)
	switch form, alone := p.formAt(keyword), last == keyword+3; {
	case form == If:
		return err.adding("it asks only whether one input is there, and `case` compares values")
	case form == Join && otherQuotes.MatchString(p.text[inner.Start:inner.End]):
		return p.explainOtherQuotes(inner, "a separator")
	case form == Join && alone && p.kind(last-1) == scanner.Word:
		return err.withGuess("Quote the separator", p.quoting(inner))
	}
	return err
}

// explainBranch covers a branch of a case that starts with no label.
func (p *statementParser) explainBranch(open int, it item) *Error {
	err := p.misshapen(p.keywordOf(open), p.spanOfItem(it))
	if it.key >= 0 {
		return err.adding("a label is a word or a quoted text")
	}
	for i := it.first; p.kind(i) == scanner.Word && (i == it.first || !p.tokens[i].startsLine); i++ {
		if i > it.first && i < it.last && len(p.source(i)) > 1 && strings.HasSuffix(p.source(i), ":") {
			label := Span{p.tokens[it.first].Start, p.tokens[i].End - len(":")}
			return syntaxError(label, "a label of several words goes in quotes").adding(commaAsWord).withGuess("Quote the label", p.quoting(label))
		}
	}
	if it.first == open+1 {
		return err
	}
	return err.adding(commaAsWord)
}

// isCall reports whether a parenthesis touches the name or the reference before it.
func (p *statementParser) isCall(open int) bool {
	return p.kind(open) == scanner.Open && p.touch(open-1, open) && IsName(strings.TrimPrefix(p.source(open-1), "$"))
}

// explainCall covers inputs or arguments that are written as those of a function are.
func (p *statementParser) explainCall(open int) *Error {
	last := int(p.tokens[open].closer)
	return syntaxError(p.spanOf(open, last), "a template's inputs and arguments go in square brackets, as in `greet[name: \"Ana\"]`").
		withGuess("Use square brackets", Edit{p.tokens[open].Span, "["}, Edit{p.tokens[last].Span, "]"})
}

// explainRoundBrackets gives nil unless the parentheses around a comma were plainly meant for a template or a form.
func (p *statementParser) explainRoundBrackets(open int) *Error {
	keyword := open - 1
	if p.kind(keyword) == scanner.Close && p.touch(keyword, open) {
		keyword = p.bracketAround(keyword) - 1
	}
	switch {
	case !p.isCall(keyword + 1):
	case scanner.FormNamed(p.source(keyword)) >= 0:
		return p.misshapen(keyword, p.tokens[keyword].Span)
	case keyword == open-1 && p.kind(keyword) == scanner.Reference && strings.Contains(p.source(open+1), ":"),
		open == 1 && p.kind(int(p.tokens[open].closer)+1) == scanner.Equals:
		return p.explainCall(open)
	}
	return nil
}

// explainLostName gives nil unless a square bracket was plainly meant for a form, a use or a template's inputs.
func (p *statementParser) explainLostName(open int) *Error {
	name, keyed := p.source(open-1), p.kind(open+1) == scanner.Key
	if p.kind(open) != scanner.OpenSquare || open == 0 {
		return nil
	}
	at, gap := p.tokens[open-1].Span, Span{p.tokens[open-1].End, p.tokens[open].Start}
	switch isForm := p.kind(open-1) == scanner.Word && scanner.FormNamed(name) >= 0; {
	case strings.Contains(p.text[gap.Start:gap.End], "#"):
	case p.endsCompound(open - 1):
		return p.explainMissingComma(open)
	case p.kind(open-1) == scanner.CloseSquare && keyed:
		return syntaxError(p.spanOf(open-1, open), "all the names go in one pair of square brackets, with commas between them")
	case gap.Start < gap.End && (isForm && (keyed || p.kind(open+1) == scanner.Reference) ||
		keyed && (p.kind(open-1) == scanner.Reference || open == 1 && p.body > 0)):
		return syntaxError(p.spanOf(open-1, open), "remove the space between %s and its `[`", display.Quote(name)).withSafeFix("Remove the space", Edit{gap, ""})
	case gap.Start < gap.End:
	case open == 1 && keyed && p.kind(0) == scanner.Word && !IsName(name):
		return notAName(at, name)
	case IsName(name) && (keyed || p.kind(open+1) == scanner.Reference) && scanner.OperatorNamed(name) == scanner.Word:
		err := syntaxError(at, "%s is not a form: those are `%s`", display.Quote(name), strings.Join(scanner.Forms, "`, `"))
		last := open + slices.IndexFunc(p.tokens[open:], func(t token) bool { return t.kind == scanner.CloseSquare })
		if p.kind(last+1) == scanner.Open && p.touch(last, last+1) {
			return err
		}
		return err.adding("a template is used with a `$`").withGuess("Add a `$`", Edit{Span{at.Start, at.Start}, "$"})
	}
	return nil
}

package parser

import (
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

// This file recognises words that hold one of the language's signs: placeholders, addresses and numbers.

var (
	address = regexp.MustCompile(`^(?:[a-z][a-z+]*://|www\.|mailto:)`)
	// decimal matches a word such as 1,5 or €2,50, but not one with groups of three.
	decimal = regexp.MustCompile(`^[^\d,]*\d+,\d{1,2}[^\d,]*$`)
	// placeholder matches a word such as {name}, ${name}'s or {{ user.name }}.
	placeholder = regexp.MustCompile(`^[^{}]*(?:\{+(?:\d+|\s*[\pL_][^{}]*)\}+[^{}]*)+$`)
	// entries matches what is more likely a distribution with a slip.
	entries = regexp.MustCompile(`->|→|^\{\s*(?:[1-9]\d*\s*\}$|perms|other perms|shuffles)`)
)

// explainSignInWord gives nil unless the fault at a span is a sign inside what is plainly one word.
func (p *statementParser) explainSignInWord(fault Span) *Error {
	i := slices.IndexFunc(p.tokens, func(t token) bool { return t.End > fault.Start })
	if i < 0 || leadingKeyword(p.text, p.tokens) != scanner.Word || p.kind(0) == tokenImport || p.kind(0) == tokenExpect {
		return nil
	}
	first, last := p.wordAround(i)
	span := p.spanOf(first, last)
	word := p.text[span.Start:span.End]
	if first == last || strings.ContainsAny(word, "\"\r\n") || scanner.OperatorNamed(p.source(first)) != scanner.Word || p.kind(first-1).IsOperator() {
		return nil
	}
	if p.touchesTemplate(first, last) {
		return nil
	}
	inList, afterKeyword := p.isInList(first), scanner.OperatorNamed(p.source(first-1)) != scanner.Word
	err := syntaxError(span, "%s holds signs of WIDL; to use it as a word, quote all of it", display.Quote(word))
	switch {
	case address.MatchString(word), decimal.MatchString(word) && !inList:
		return err.withSafeFix("Quote the word", p.quoting(span))
	case placeholder.MatchString(word) && !afterKeyword && !entries.MatchString(word),
		strings.Contains(word, "=") && !strings.Contains(word, "=>") && !strings.ContainsAny(word, "{}") && first > 0:
		return err.withGuess("Quote the word", p.quoting(span))
	}
	return nil
}

// touchesTemplate reports whether the tokens from first to last hold a part of a template's syntax, or start within
// square brackets.
func (p *statementParser) touchesTemplate(first, last int) bool {
	depth := 0
	for i, t := range p.tokens[:last+1] {
		switch {
		case i >= first && (t.kind == scanner.Form || t.kind == tokenUse || t.kind == scanner.Colon), i == first && depth > 0:
			return true
		case t.kind == scanner.OpenSquare || t.kind == scanner.OpenList:
			depth++
		case t.kind == scanner.CloseSquare:
			depth--
		}
	}
	return false
}

// wordAround gives the tokens that touch token i and each other. It takes in all that lies between braces, and
// stops at a parenthesis, at a comma that may part arguments, and at the `=` of the declaration's name.
func (p *statementParser) wordAround(i int) (first, last int) {
	start := p.body
	if i < start {
		return i, i
	}
	for j := i; j >= start && (j == i || p.kind(j) != scanner.CloseBrace); j-- {
		if p.kind(j) == scanner.OpenBrace {
			i = j
		}
	}
	inList := p.isInList(i)
	joins := func(j int) bool {
		isComma := p.kind(j) == scanner.Comma || p.kind(j) == tokenTrailingComma
		ends := p.kind(j) == scanner.None || p.kind(j) == scanner.Open || p.kind(j) == scanner.Close
		return !ends && (!isComma || !inList && p.touch(j-1, j) && p.touch(j, j+1))
	}
	for first = i; first > start && p.touch(first-1, first) && joins(first-1); {
		first--
	}
	depth := 0
	for last = first; ; last++ {
		if p.kind(last) == scanner.OpenBrace {
			depth++
		} else if p.kind(last) == scanner.CloseBrace {
			depth--
		}
		if p.kind(last+1) == scanner.None || depth <= 0 && (!p.touch(last, last+1) || !joins(last+1)) {
			return first, last
		}
	}
}

func (p *statementParser) touch(i, j int) bool {
	return p.kind(i) != scanner.None && p.kind(j) != scanner.None && p.tokens[i].End == p.tokens[j].Start
}

// isInList counts the parentheses itself, since the check of the tokens may have stopped before token i.
func (p *statementParser) isInList(i int) bool {
	depth := 0
	for _, t := range p.tokens[:i] {
		switch t.kind {
		case scanner.Open:
			depth++
		case scanner.Close:
			depth--
		}
	}
	return depth > 0
}

package parser

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// A statementParser takes one declaration's tokens through the checks, the grammar and the builder.
type statementParser struct {
	text   string
	tokens []token
	// enclosing gives the index of the bracket around each token, or -1. A closer lies within its opener.
	enclosing []int32
	// parts holds the parse of each part, at the index of its first token.
	parts []part
	// runStarts gives, for each part in turn, the token at which each element of its outline starts.
	runStarts []int32
	outline   []byte
	// body is the index of the token after "name =" or "name[…] =", or 0 if the statement has no name.
	body int
	// bound counts the inputs and the forms around the builder that bind each name.
	bound map[string]int
	// inputs are those that the builder has read.
	inputs *Literal
	// err is the first error that the builder met.
	err *Error
}

// reset keeps the buffers for the next statement.
func (p *statementParser) reset(text string, tokens []token) {
	p.text, p.tokens, p.runStarts, p.err = text, tokens, p.runStarts[:0], nil
	p.body, p.bound, p.inputs = p.findBody(), nil, nil
}

// findBody counts brackets itself, since they are yet to be checked. Where those of the inputs are broken, the
// body starts past the end.
func (p *statementParser) findBody() int {
	switch {
	case p.kind(1) != scanner.Equals && p.kind(1) != scanner.OpenSquare, !IsName(p.source(0)):
		return 0
	case p.kind(1) == scanner.Equals:
		return 2
	}
	for i, depth := 2, 1; depth > 0 && i < len(p.tokens); i++ {
		if p.kind(i).Opens() {
			depth++
		} else if p.kind(i).Closes() {
			depth--
		}
		if depth == 0 && p.kind(i+1) == scanner.Equals {
			return i + 2
		}
	}
	if p.kind(0) == scanner.Word && p.kind(2) == scanner.Key {
		return len(p.tokens)
	}
	return 0
}

func (p *statementParser) statement(text string, tokens []token) *Statement {
	p.reset(text, tokens)
	statement := &Statement{Text: text}
	if p.body > 0 {
		statement.Name = p.name(tokens[0].Span)
	}
	if statement.Body, statement.err = p.parse(); statement.err == nil {
		statement.Inputs = p.inputs
	}
	return statement
}

func (p *statementParser) parse() (Node, *Error) {
	body, err := p.parseTokens()
	if err != nil && err.Rule == ruleSyntax {
		err = cmp.Or(p.explainSignInWord(err.Span), err)
	}
	return body, err
}

func (p *statementParser) parseTokens() (Node, *Error) {
	// The builder recurses, so the depth is checked before it runs.
	if err := p.checkTokens(); err != nil {
		return nil, err
	}
	p.classify()
	if err := p.findDecimalCommas(); err != nil {
		return nil, err
	}
	if stuckAt, stuck := p.runGrammar(); stuck {
		return nil, p.explain(stuckAt)
	}
	if body := p.declaration(p.parts[0]); p.err == nil {
		return body, nil
	}
	return nil, p.err
}

// kind gives scanner.None outside the statement, which spares every caller a bounds check.
func (p *statementParser) kind(i int) scanner.Kind {
	if i < 0 || i >= len(p.tokens) {
		return scanner.None
	}
	return p.tokens[i].kind
}

func (p *statementParser) source(i int) string {
	if p.kind(i) == scanner.None {
		return ""
	}
	return p.text[p.tokens[i].Start:p.tokens[i].End]
}

func (p *statementParser) spanOf(first, last int) Span {
	return Span{p.tokens[first].Start, p.tokens[last].End}
}

func (p *statementParser) name(span Span) *Name {
	return &Name{span, norm.NFC.String(p.text[span.Start:span.End])}
}

func (p *statementParser) bracketAround(i int) int {
	if i >= len(p.tokens) {
		return -1
	}
	return int(p.enclosing[i])
}

// checkTokens reports what is wrong whatever the grammar says: limits, quotes, reserved signs and brackets.
func (p *statementParser) checkTokens() *Error {
	if len(p.tokens) > MaxAtoms {
		if err := p.checkLength(); err != nil {
			return err
		}
	}
	p.enclosing = slices.Grow(p.enclosing[:0], len(p.tokens))[:len(p.tokens)]
	open, depth := -1, 0
	for i, t := range p.tokens {
		p.enclosing[i] = int32(open)
		switch {
		case t.kind == scanner.UnclosedQuote:
			return syntaxError(t.Span, "this `\"` is never closed; a quoted text ends on the line where it starts")
		case t.kind == scanner.Bar:
			return p.explainBar(i)
		case t.kind == scanner.OpenSquare && !p.followsName(i), t.kind == scanner.CloseSquare && open < 0:
			return p.explainSquareBracket(i)
		case t.kind.Opens():
			if open, depth = i, depth+1; depth > MaxNesting {
				return syntaxError(t.Span, "brackets nest deeper here than the limit of %d levels", MaxNesting).under(ruleLimit)
			}
		case t.kind.Closes() && open < 0:
			return syntaxError(t.Span, "this `%s` closes nothing; to use it as a word, write `\"%[1]s\"`", p.source(i))
		case t.kind.Closes():
			if t.kind != p.kind(open).Closer() {
				return syntaxError(p.tokens[open].Span, "this `%s` is never closed: a `%s` comes first", p.source(open), p.source(i))
			}
			p.tokens[open].closer = int32(i)
			open, depth = p.bracketAround(open), depth-1
		}
	}
	if open >= 0 {
		return syntaxError(p.tokens[open].Span, "this `%s` is never closed", p.source(open))
	}
	return nil
}

// followsName reports whether a square bracket is that of a form, a use or a template's inputs.
func (p *statementParser) followsName(open int) bool {
	before := p.kind(open - 1)
	return p.touch(open-1, open) && (before == scanner.Form || before == scanner.Reference || open == 1 && p.body > 0)
}

// checkLength refuses a huge statement before any tree is built for it.
func (p *statementParser) checkLength() *Error {
	atoms, commas, inWeights, inBraces := 0, 0, false, false
	for i, t := range p.tokens {
		switch {
		case t.kind.IsAtom() && !inWeights && !inBraces && p.kind(i+1) != scanner.Equals:
			atoms++
		case t.kind == scanner.Comma:
			commas, inWeights = commas+1, false
		case !t.kind.IsAtom():
			inWeights = t.kind == scanner.Arrow
			inBraces = t.kind == scanner.OpenBrace || inBraces && t.kind != scanner.CloseBrace
		}
	}
	if atoms > MaxAtoms || commas >= MaxAtoms {
		return syntaxError(p.tokens[0].Span, "this declaration has more than the limit of %d atoms", MaxAtoms).under(ruleLimit)
	}
	return nil
}

package parser

import (
	"slices"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// classify gives words the kinds that their place implies. WIDL reserves no word, so "perms", "import"
// and "0.5" are all ordinary words elsewhere. Afterwards the grammar needs no lookahead.
func (p *statementParser) classify() {
	switch leadingKeyword(p.text, p.tokens) {
	case tokenImport:
		p.tokens[0].kind, p.tokens[1].kind = tokenImport, tokenText
		p.promote(2, tokenAs, p.source(2) == "as")
		p.promote(3, tokenName, IsName(p.source(3)))
		return
	case tokenExpect:
		p.tokens[0].kind, p.tokens[1].kind = tokenExpect, tokenTarget
		verb := p.verbPlace()
		p.promote(verb, tokenVerb, slices.Contains(verbs, p.source(verb)))
		p.promote(verb+1, tokenText, p.kind(verb+1) == scanner.Quoted)
	}
	p.promote(0, tokenName, p.body > 0)
	inWeights := false
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case t.kind == scanner.Comma && p.isTrailing(i):
			t.kind = tokenTrailingComma
		case t.kind == scanner.Colon:
			p.tokens[i-1].kind = scanner.Key
		case t.kind == scanner.Reference && p.kind(i+1) == scanner.OpenSquare:
			t.kind, inWeights = tokenUse, false
		case t.kind != scanner.Word:
			inWeights = t.kind == scanner.Arrow
		case inWeights:
			t.kind = weightKind(p.source(i))
		case p.kind(p.bracketAround(i)) == scanner.OpenBrace:
			t.kind = p.keyKind(i)
		}
	}
}

var verbs = []string{"accepts", "rejects", "best", "says"}

// verbPlace is that of an expectation's verb, after any arguments.
func (p *statementParser) verbPlace() int {
	if p.kind(2) == scanner.OpenSquare {
		return int(p.tokens[2].closer) + 1
	}
	return 2
}

// isTrailing reports whether a comma ends a list, which all brackets hold but those of groups and locks.
func (p *statementParser) isTrailing(comma int) bool {
	if !p.kind(comma+1).Closes() || p.kind(comma-1).Opens() {
		return false
	}
	_, isList := p.placeWithin(p.bracketAround(comma))
	return isList
}

func (p *statementParser) promote(i int, kind scanner.Kind, fits bool) {
	if fits {
		p.tokens[i].kind = kind
	}
}

func weightKind(word string) scanner.Kind {
	switch {
	case isNumber(word):
		return tokenNumber
	case word == "uniform":
		return tokenUniform
	case word == "exp_mov_pen":
		return tokenPermFunction
	case word == "proportional":
		return tokenShuffleFunction
	}
	return scanner.Word
}

// takesSubscript reports whether token i is an operator, or may end the head of a list.
func (p *statementParser) takesSubscript(i int) bool {
	return p.kind(i).IsOperator() || p.kind(i) == scanner.CloseSquare
}

func (p *statementParser) keyKind(i int) scanner.Kind {
	word := p.source(i)
	alone := p.kind(i-1) == scanner.OpenBrace && p.kind(i+1) == scanner.CloseBrace
	switch {
	case alone && p.takesSubscript(i-2) && scanner.QualifiedNameLength(word) == len(word):
		return tokenName
	case isDigits(word):
		return tokenIndex
	case word == "other":
		return tokenOther
	case word == "perms":
		return tokenPerms
	case word == "shuffles":
		return tokenShuffles
	}
	return scanner.Word
}

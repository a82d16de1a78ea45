package parser

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// A part is what the grammar parses at once: a declaration, or one item within a pair of brackets.
type part struct {
	*partRule
	// runs is where the part begins in runStarts, and end is the comma or bracket after it.
	runs, end int32
}

// runGrammar parses every part, or else finds the first token at which the grammar gets stuck.
func (p *statementParser) runGrammar() (stuckAt int, stuck bool) {
	end := len(p.tokens)
	p.parts = slices.Grow(p.parts[:0], end)[:end]
	if stuckAt, stuck = p.parsePart(tokenAtTop, false, 0, end); !stuck {
		stuckAt = end
	}
	for open := 0; open < stuckAt; open++ {
		if !p.kind(open).Opens() || p.isEmptyValue(open) {
			continue
		}
		place, isList := p.placeWithin(open)
		last := int(p.tokens[open].closer)
		for i := open; i < min(last, stuckAt); i = int(p.parts[i+1].end) {
			if at, failed := p.parsePart(place, isList, i+1, last); failed {
				stuckAt, stuck = min(stuckAt, at), true
			}
		}
	}
	return stuckAt, stuck
}

// placeWithin tells what a pair of brackets holds, and whether commas divide it.
func (p *statementParser) placeWithin(open int) (place scanner.Kind, isList bool) {
	keyword := p.keywordOf(open)
	switch {
	case p.kind(open) == scanner.OpenBrace:
		return tokenInBraces, true
	case p.kind(open) != scanner.Open, p.kind(keyword) == scanner.Form && p.formAt(keyword) == Case:
		return tokenInFields, true
	case p.kind(keyword) == scanner.Or:
		return tokenInChoice, true
	}
	return tokenInParentheses, p.kind(keyword) == scanner.Interleave || p.kind(keyword) == scanner.Form
}

// keywordOf gives the token before a bracket, or before the head and the subscript that lead to it.
func (p *statementParser) keywordOf(open int) int {
	keyword := open - 1
	for _, closer := range []scanner.Kind{scanner.CloseBrace, scanner.CloseSquare} {
		if p.kind(keyword) == closer {
			keyword = p.bracketAround(keyword) - 1
		}
	}
	return keyword
}

func (p *statementParser) isEmptyValue(open int) bool {
	return (p.kind(open) == scanner.OpenList || p.kind(open) == scanner.OpenRecord) && p.kind(open+1).Closes()
}

// parsePart parses from the token first up to the token last, or in a list up to the next comma.
func (p *statementParser) parsePart(place scanner.Kind, isList bool, first, last int) (stuckAt int, stuck bool) {
	runs, i := len(p.runStarts), first
	p.outline, p.runStarts = append(p.outline[:0], byte(place)), append(p.runStarts, int32(first))
	for ; i < last && (!isList || p.kind(i) != scanner.Comma); i = p.endOfRun(i) {
		kind := p.kind(i)
		if kind.IsAtom() {
			kind = scanner.Word
		}
		if kind != tokenTrailingComma {
			p.outline, p.runStarts = append(p.outline, byte(kind)), append(p.runStarts, int32(i))
		}
	}
	p.runStarts = append(p.runStarts, int32(i))
	rule, at := parseOutline(p.outline)
	p.parts[first] = part{rule, int32(runs), int32(i)}
	return int(p.runStarts[runs+at]), rule == nil
}

// endOfRun gives the index past the run of like tokens, or the pair of brackets, that starts at first.
func (p *statementParser) endOfRun(first int) int {
	kind, end := p.kind(first), first+1
	if kind.Opens() {
		return int(p.tokens[first].closer) + 1
	}
	for {
		switch next := p.kind(end); {
		case kind.IsAtom() && next.IsAtom(), next == kind && (kind == tokenIndex || kind == tokenNumber):
			end++
		case kind.IsAtom() && next == scanner.Dot && p.kind(end+1).IsAtom():
			end += 2
		default:
			return end
		}
	}
}

// indexOf gives the first of the statement's tokens that a token of a part's rule stands for.
func (p *statementParser) indexOf(in part, t lexer.Token) int {
	return int(p.runStarts[int(in.runs)+t.Pos.Offset])
}

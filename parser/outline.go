package parser

import (
	"errors"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// An outline is all that the grammar sees of a statement: the kind of each run of tokens, a byte each.
// Participle takes most of the time to parse, and a file's statements share few outlines, so it runs
// once for each. The rules are shared, and their tokens' offsets are places in the outline.
type outlines map[string]*declarationRule

// runGrammar gives the parse, or else the index of the token at which the grammar got stuck.
func (p *statementParser) runGrammar(known outlines) (rule *declarationRule, stuckAt int) {
	outline := p.outline()
	if rule = known[string(outline)]; rule != nil {
		return rule, 0
	}
	tokens, _ := lexer.Upgrade(&outlineFeed{outline: outline}) // the feed has no errors to give
	rule, err := grammar().ParseFromLexer(tokens)
	if err == nil {
		// A file in which all outlines differ must not keep a second tree for each statement.
		const mostOutlines = 1000
		if len(known) >= mostOutlines {
			clear(known)
		}
		known[string(outline)] = rule
		return rule, 0
	}
	if failure, ok := errors.AsType[participle.Error](err); ok {
		stuckAt = int(p.runStarts[failure.Position().Offset])
	}
	return nil, stuckAt
}

// outline also fills in runStarts.
func (p *statementParser) outline() []byte {
	outline := make([]byte, 0, len(p.tokens))
	p.runStarts = make([]int32, 0, len(p.tokens)+1)
	for i := 0; i < len(p.tokens); i = p.endOfRun(i) {
		kind := p.kind(i)
		if kind.isAtom() {
			kind = tokenWord
		}
		if kind != tokenTrailingComma {
			outline, p.runStarts = append(outline, byte(kind)), append(p.runStarts, int32(i))
		}
	}
	p.runStarts = append(p.runStarts, int32(len(p.tokens)))
	return outline
}

// endOfRun gives the index past the run of like tokens that starts at first.
func (p *statementParser) endOfRun(first int) int {
	kind, end := p.kind(first), first+1
	for {
		switch next := p.kind(end); {
		case kind.isAtom() && next.isAtom(), next == kind && (kind == tokenIndex || kind == tokenNumber):
			end++
		case kind.isAtom() && next == tokenDot && p.kind(end+1).isAtom():
			end += 2
		default:
			return end
		}
	}
}

// indexOf gives the first of the statement's tokens that a token of a rule stands for.
func (p *statementParser) indexOf(t lexer.Token) int { return int(p.runStarts[t.Pos.Offset]) }

// An outlineFeed hands an outline to participle.
type outlineFeed struct {
	outline []byte
	next    int
}

func (f *outlineFeed) Next() (lexer.Token, error) {
	position := lexer.Position{Offset: f.next}
	if f.next == len(f.outline) {
		return lexer.EOFToken(position), nil
	}
	f.next++
	return lexer.Token{Type: lexer.TokenType(f.outline[position.Offset]), Pos: position}, nil
}

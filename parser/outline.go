package parser

import (
	"errors"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// An outline is all that the grammar sees of a part: a byte for each of its tokens. Participle is slow, and
// even unlike files are made of the same few outlines, so it runs once for each in the life of the process.
// The rules are shared, and their tokens' offsets are places in the outline.
var outlines struct {
	sync.RWMutex
	rules map[string]*partRule
	size  int
}

// mostOutlineBytes keeps the remembered rules to a few megabytes.
const mostOutlineBytes = 1 << 16

// parseOutline gives the parse, or else the place at which the grammar got stuck.
func parseOutline(outline []byte) (rule *partRule, stuckAt int) {
	outlines.RLock()
	rule = outlines.rules[string(outline)]
	outlines.RUnlock()
	if rule != nil {
		return rule, 0
	}
	tokens, _ := lexer.Upgrade(&outlineFeed{outline: outline}) // the feed has no errors to give
	rule, err := grammar().ParseFromLexer(tokens)
	if err != nil {
		if failure, ok := errors.AsType[participle.Error](err); ok {
			stuckAt = failure.Position().Offset
		}
		return nil, stuckAt
	}
	if len(outline) < mostOutlineBytes/16 {
		remember(string(outline), rule)
	}
	return rule, 0
}

func remember(outline string, rule *partRule) {
	outlines.Lock()
	defer outlines.Unlock()
	if outlines.rules == nil || outlines.size > mostOutlineBytes {
		outlines.rules, outlines.size = map[string]*partRule{}, 0
	}
	outlines.rules[outline] = rule
	outlines.size += len(outline)
}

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

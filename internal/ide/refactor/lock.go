package refactor

import (
	"slices"

	"github.com/widl-lang/widl/internal/ide/lexical"
	"github.com/widl-lang/widl/parser"
)

// lock is offered only where there are units to fuse.
func (s *site) lock() Change {
	terms, parent := s.terms()
	if operator, ok := parent.(*parser.Operator); ok && operator.Kind == parser.Lock {
		return Change{}
	}
	if len(terms) == 0 || len(terms) == 1 && !s.hasSeveralUnits(terms[0]) {
		return Change{}
	}
	span := s.Locate(spanOf(terms))
	keyword := lexical.NotationAt(s.file.Syntax, span.Start).Lock
	opening := s.gapBefore(span.Start-s.Offset) + keyword
	edits := []parser.Edit{insertion(span.Start, opening+"("), insertion(span.End, ")")}
	if _, isGroup := terms[0].(*parser.Group); isGroup && len(terms) == 1 {
		edits = []parser.Edit{insertion(span.Start, opening)}
	}
	return Change{Lock, "Wrap in `" + keyword + "`", edits}
}

func (s *site) hasSeveralUnits(node parser.Node) bool {
	switch node := node.(type) {
	case *parser.Sequence:
		return true
	case *parser.Reference:
		if _, named := s.file.Resolve(node); named != nil && named.Expr != nil {
			_, most := named.Expr.Units()
			return most > 1
		}
	case *parser.Operator:
		if node.Kind == parser.Lock {
			return false
		} else if node.Kind == parser.Interleave && len(node.Arguments) > 1 {
			return true
		}
	}
	return slices.ContainsFunc(operands(node), s.hasSeveralUnits)
}

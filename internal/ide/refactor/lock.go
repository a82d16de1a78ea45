package refactor

import (
	"slices"

	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// lock is offered only where there are units to fuse. Of several arguments, it locks each by itself.
func (s *site) lock() Change {
	keyword := lexical.NotationAt(s.file.Syntax, s.Offset+s.selection.Start).Lock
	if arguments := s.selectedArguments(); len(arguments) > 1 {
		change := Change{Kind: Lock, Title: "Wrap each argument in `" + keyword + "`"}
		for _, argument := range arguments {
			change.Edits = append(change.Edits, s.wrap(keyword, termsOf(argument))...)
		}
		return change
	}
	terms, parent := s.terms()
	if operator, ok := parent.(*parser.Operator); ok && operator.Kind == parser.Lock {
		return Change{}
	}
	return Change{Kind: Lock, Title: "Wrap in `" + keyword + "`", Edits: s.wrap(keyword, terms)}
}

func (s *site) wrap(keyword string, terms []parser.Node) []parser.Edit {
	if len(terms) == 0 || len(terms) == 1 && !s.hasSeveralUnits(terms[0]) {
		return nil
	}
	span := s.Locate(spanOf(terms))
	opening := s.gapBefore(span.Start-s.Offset) + keyword
	if _, isGroup := terms[0].(*parser.Group); isGroup && len(terms) == 1 {
		return []parser.Edit{insertion(span.Start, opening)}
	}
	return []parser.Edit{insertion(span.Start, opening+"("), insertion(span.End, ")")}
}

func (s *site) hasSeveralUnits(node parser.Node) bool {
	switch node := node.(type) {
	case *parser.Sequence:
		return true
	case *parser.Use:
		_, most := locate.Smallest(s.Definition, s.Locate(node.Span)).Expr.Units()
		return most > 1
	case *parser.Form:
		switch node.Kind {
		case parser.Join, parser.Inflect:
			return false
		case parser.List:
			return true
		}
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

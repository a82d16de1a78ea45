package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide/refactor"
	"github.com/widl-lang/widl/internal/ide/shape"
	"github.com/widl-lang/widl/parser"
)

var foldKinds = map[shape.FoldKind]protocol.FoldingRangeKind{
	shape.Comments: protocol.FoldingRangeKindComment,
	shape.Imports:  protocol.FoldingRangeKindImports,
}

func (r *request) foldingRange(_ context.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	declared, folds := orZero(r.client.text.FoldingRange), shape.Folds(s.Syntax)
	if limit := declared.RangeLimit; limit != nil && uint64(len(folds)) > uint64(*limit) {
		folds = folds[:*limit]
	}
	kinds := orZero(declared.FoldingRangeKind).ValueSet
	ranges := make([]protocol.FoldingRange, len(folds))
	for i, fold := range folds {
		ranges[i] = protocol.FoldingRange{StartLine: uint32(fold.First - 1), EndLine: uint32(fold.Last - 1)}
		if kind := foldKinds[fold.Kind]; kinds == nil || slices.Contains(kinds, kind) {
			ranges[i].Kind = kind
		}
	}
	return ranges, nil
}

func (r *request) selectionRange(_ context.Context, params *protocol.SelectionRangeParams) ([]*protocol.SelectionRange, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	ranges := make([]*protocol.SelectionRange, len(params.Positions))
	for i, position := range params.Positions {
		for _, span := range slices.Backward(shape.Selections(s.Syntax, s.offset(position))) {
			ranges[i] = &protocol.SelectionRange{Range: s.rangeOf(span), Parent: ranges[i]}
		}
	}
	return ranges, nil
}

// formatting leaves a file with syntax errors alone. It says so in a message, since an error would fail a save.
func (r *request) formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	if faults := s.Syntax.Errors; len(faults) > 0 {
		r.showMessage(protocol.MessageTypeWarning, fmt.Sprintf("Not formatted: line %d has a syntax error: %s", s.Syntax.LineAt(faults[0].Span.Start), inert(faults[0].Message)))
		return []protocol.TextEdit{}, nil
	}
	formatted, err := parser.Format(s.Syntax, parser.FormatOptions{})
	if err != nil {
		return nil, requestFailed("%v", err)
	}
	return s.textEdits(refactor.Difference(s.Syntax.Text, formatted)), nil
}

func (r *request) onTypeFormatting(_ context.Context, params *protocol.DocumentOnTypeFormattingParams) ([]protocol.TextEdit, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return s.textEdits(shape.AfterTyping(s.Syntax, s.offset(params.Position))), nil
}

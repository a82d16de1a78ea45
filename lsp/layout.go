package lsp

import (
	"context"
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

// formatting leaves a file with syntax errors alone, and in silence, since editors format on every save.
func (r *request) formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	edits := []protocol.TextEdit{}
	if len(s.Syntax.Errors) > 0 {
		return edits, nil
	}
	formatted, err := parser.Format(s.Syntax, parser.FormatOptions{})
	if err != nil {
		return nil, requestFailed("%v", err)
	}
	for _, edit := range refactor.Difference(s.Syntax.Text, formatted) {
		edits = append(edits, protocol.TextEdit{Range: s.rangeOf(edit.Span), NewText: edit.Text})
	}
	return edits, nil
}

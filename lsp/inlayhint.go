package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

func (r *request) inlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	visible := s.spanOf(params.Range)
	hints := []protocol.InlayHint{}
	return append(hints, r.listingHints(ctx, s, visible)...), nil
}

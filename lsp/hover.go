package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide/hover"
)

func (r *request) hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	style := hover.Style{Markdown: r.client.markdownHover, PadCells: r.client.rendersHTML}
	text, span := hover.At(ctx, r.snapshot, s.File, s.offset(params.Position), style, r.lookOf(s))
	if text == "" {
		return nil, nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}
	if style.Markdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: content, Range: new(s.rangeOf(span))}, nil
}

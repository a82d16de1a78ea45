package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide/shape"
	"github.com/widl-lang/widl/parser"
)

var semanticTypes = [...]string{
	shape.Comment:      "comment",
	shape.Keyword:      "keyword",
	shape.Operator:     "operator",
	shape.Function:     "function",
	shape.Number:       "number",
	shape.Quoted:       "string",
	shape.Namespace:    "namespace",
	shape.Expression:   "variable",
	shape.Distribution: "type",
	shape.Value:        "parameter",
}

// semanticLegend holds only what the client declared.
func (c *client) semanticLegend() protocol.SemanticTokensLegend {
	among := func(declared []string, used ...string) []string {
		return slices.DeleteFunc(slices.Clone(used), func(name string) bool { return !slices.Contains(declared, name) })
	}
	return protocol.SemanticTokensLegend{
		TokenTypes:     among(c.text.SemanticTokens.TokenTypes, semanticTypes[shape.Comment:]...),
		TokenModifiers: among(c.text.SemanticTokens.TokenModifiers, "declaration"),
	}
}

func (r *request) semanticTokensFull(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return r.semanticTokens(s, parser.Span{End: len(s.Syntax.Text)}), nil
}

func (r *request) semanticTokensRange(_ context.Context, params *protocol.SemanticTokensRangeParams) (*protocol.SemanticTokens, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return r.semanticTokens(s, s.spanOf(params.Range)), nil
}

func (r *request) semanticTokens(s *source, visible parser.Span) *protocol.SemanticTokens {
	legend, highlights := r.client.semanticLegend(), shape.Highlights(s.File, visible)
	data := make([]uint32, 0, 5*len(highlights))
	var previous protocol.Position
	for _, highlight := range highlights {
		tokenType := slices.Index(legend.TokenTypes, semanticTypes[highlight.Class])
		if tokenType < 0 {
			continue
		}
		var modifiers uint32
		if highlight.Declares && len(legend.TokenModifiers) > 0 {
			modifiers = 1
		}
		place := s.rangeOf(highlight.Span)
		if place.Start.Line > previous.Line {
			previous.Character = 0
		}
		length := place.End.Character - place.Start.Character
		data = append(data, place.Start.Line-previous.Line, place.Start.Character-previous.Character, length, uint32(tokenType), modifiers)
		previous = place.Start
	}
	return &protocol.SemanticTokens{Data: data}
}

package lsp

import (
	"context"
	"path/filepath"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide/navigate"
)

// symbolKinds keeps to the kinds that every client knows.
var symbolKinds = map[navigate.OutlineKind]protocol.SymbolKind{
	navigate.OutlineExpression:   protocol.SymbolKindVariable,
	navigate.OutlineDistribution: protocol.SymbolKindConstant,
	navigate.OutlineImport:       protocol.SymbolKindNamespace,
	navigate.OutlineExpect:       protocol.SymbolKindBoolean,
}

func (r *request) documentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (any, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	items := navigate.Outline(s.Syntax)
	if !orZero(orZero(r.client.text.DocumentSymbol).HierarchicalDocumentSymbolSupport) {
		flat := make([]protocol.SymbolInformation, len(items))
		for i, item := range items {
			flat[i].Name, flat[i].Kind, flat[i].Location = item.Label, symbolKinds[item.Kind], s.location(item.Whole)
		}
		return flat, nil
	}
	symbols := make([]protocol.DocumentSymbol, len(items))
	for i, item := range items {
		symbols[i] = protocol.DocumentSymbol{Name: item.Label, Kind: symbolKinds[item.Kind], Range: s.rangeOf(item.Whole), SelectionRange: s.rangeOf(item.Head)}
	}
	return symbols, nil
}

func (r *request) workspaceSymbol(ctx context.Context, params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	matches, err := r.navigator().FindNames(ctx, params.Query)
	if err != nil && ctx.Err() == nil {
		listener{r.server}.Log("There may be more symbols: " + err.Error())
	}
	symbols, sources := make([]protocol.SymbolInformation, len(matches)), map[string]*source{}
	for i, match := range matches {
		if sources[match.Path] == nil {
			sources[match.Path] = r.uncheckedSource(match.Path, match.Text)
		}
		symbols[i].Name, symbols[i].Kind, symbols[i].ContainerName = match.Label, symbolKinds[match.Kind], new(filepath.Base(match.Path))
		symbols[i].Location = sources[match.Path].location(match.Head)
	}
	return symbols, nil
}

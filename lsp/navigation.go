package lsp

import (
	"cmp"
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/navigate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// uncheckedSource serves only to name places in a file, which needs no more than its text.
func (r *request) uncheckedSource(path, text string) *source {
	return r.sourceOf(&analysis.File{Path: path, Syntax: &parser.File{Text: text}})
}

// A mention is a symbol, as named at one place.
type mention struct {
	symbol *navigate.Symbol
	source *source
	span   parser.Span
}

// mentionAt is nil where no symbol is named.
func (r *request) mentionAt(params protocol.TextDocumentPositionParams) (*mention, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	if symbol, span := r.navigator().SymbolAt(s.Path, s.Syntax, s.offset(params.Position)); symbol != nil {
		return &mention{symbol, s, span}, nil
	}
	return nil, nil
}

// definition leads from a namespace to its import, and from there to the file.
func (r *request) definition(_ context.Context, params *protocol.DefinitionParams) ([]protocol.Location, error) {
	m, err := r.mentionAt(params.TextDocumentPositionParams)
	if m == nil {
		return nil, err
	}
	if _, isImport := m.symbol.Body.(*parser.Import); !isImport || m.span != m.symbol.Span {
		return []protocol.Location{r.uncheckedSource(m.symbol.Path, m.symbol.Syntax.Text).location(m.symbol.Span)}, nil
	}
	if target := r.importTarget(m.source, m.symbol.Declaration); target != nil {
		return []protocol.Location{{URI: target.uri}}, nil
	}
	return nil, nil
}

// importTarget is nil unless the declaration imports a file that can be read.
func (r *request) importTarget(s *source, d parser.Declaration) *source {
	if path := lexical.ImportedPath(s.Path, d); path != "" {
		if text, err := r.snapshot.Text(path); err == nil {
			return r.uncheckedSource(path, text)
		}
	}
	return nil
}

func (r *request) documentLink(_ context.Context, params *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	var links []protocol.DocumentLink
	for _, d := range s.Syntax.Declarations {
		if node, isImport := d.Body.(*parser.Import); isImport {
			if target := r.importTarget(s, d); target != nil {
				links = append(links, protocol.DocumentLink{Range: s.rangeOf(d.Locate(node.PathSpan)), Target: &target.uri})
			}
		}
	}
	return links, nil
}

func (r *request) documentHighlight(_ context.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	m, err := r.mentionAt(params.TextDocumentPositionParams)
	if m == nil {
		return nil, err
	}
	var highlights []protocol.DocumentHighlight
	for _, span := range r.navigator().OccurrencesIn(m.source.Path, m.source.Syntax, m.symbol).Spans {
		kind := protocol.DocumentHighlightKindRead
		if m.source.Path == m.symbol.Path && span == m.symbol.Span {
			kind = protocol.DocumentHighlightKindWrite
		}
		highlights = append(highlights, protocol.DocumentHighlight{Range: m.source.rangeOf(span), Kind: kind})
	}
	return highlights, nil
}

func (r *request) references(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	m, err := r.mentionAt(params.TextDocumentPositionParams)
	if m == nil {
		return nil, err
	}
	all, doubt := r.navigator().References(ctx, m.symbol)
	if doubt != nil && ctx.Err() == nil {
		r.showMessage(protocol.MessageTypeWarning, "There may be more references: "+inert(doubt.Error()))
	}
	var locations []protocol.Location
	for _, found := range all {
		s := r.uncheckedSource(found.Path, found.Syntax.Text)
		for _, span := range found.Spans {
			if params.Context.IncludeDeclaration || found.Path != m.symbol.Path || span != m.symbol.Span {
				locations = append(locations, s.location(span))
			}
		}
	}
	return locations, nil
}

func (r *request) prepareRename(_ context.Context, params *protocol.PrepareRenameParams) (*protocol.PrepareRenamePlaceholder, error) {
	m, err := r.mentionAt(params.TextDocumentPositionParams)
	if m == nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: m.source.rangeOf(m.span), Placeholder: m.symbol.Label}, nil
}

func (r *request) rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	m, err := r.mentionAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	} else if m == nil {
		return nil, requestFailed("there is no declared name or namespace here to rename")
	}
	renamings, err := r.navigator().Rename(ctx, m.symbol, params.NewName)
	if err != nil {
		return nil, requestFailed("cannot rename: %s", inert(err.Error()))
	}
	return r.editOf(renamings), nil
}

func (r *request) editOf(renamings []navigate.Renaming) *protocol.WorkspaceEdit {
	edit := &protocol.WorkspaceEdit{}
	for _, renaming := range renamings {
		r.addEdits(edit, r.uncheckedSource(renaming.Path, renaming.Text), renaming.Edits)
	}
	return edit
}

func (r *request) willRenameFiles(ctx context.Context, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	var moves []navigate.Move
	for _, file := range params.Files {
		from, fromErr := pathOf(uri.URI(file.OldURI))
		to, toErr := pathOf(uri.URI(file.NewURI))
		if err := cmp.Or(fromErr, toErr); err != nil {
			return nil, err
		}
		moves = append(moves, navigate.Move{From: from, To: to})
	}
	renamings, doubt := r.navigator().FollowMoves(ctx, moves)
	if doubt != nil && ctx.Err() == nil {
		listener{r.server}.Log("More imports may need to follow this move: " + doubt.Error())
	}
	if len(renamings) == 0 {
		return nil, nil
	}
	return r.editOf(renamings), nil
}

func (r *request) navigator() navigate.View {
	return navigate.View{Snapshot: r.snapshot, Index: &r.index}
}

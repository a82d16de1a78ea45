package lsp

import (
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/parser"
)

// didOpenParams stands in for the protocol's type, which respells the URI. Not every editor knows its
// own document under another spelling.
type didOpenParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *didOpenParams) error {
	item := params.TextDocument
	path, err := pathOf(uri.URI(item.URI))
	if err != nil {
		return err
	}
	s.session.Put(&ide.Document{Path: path, Address: item.URI, Version: item.Version, Text: item.Text})
	return nil
}

// didChangeParams stands in for the protocol's type, whose union reads a change with a faulty range as
// one that replaces the whole text.
type didChangeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []struct {
		Range *protocol.Range `json:"range"`
		Text  *string         `json:"text"`
	} `json:"contentChanges"`
}

func (s *server) didChange(params *didChangeParams) error {
	path, err := pathOf(params.TextDocument.URI)
	if err != nil {
		return err
	}
	document := s.session.Document(path)
	if document == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		if change.Text == nil {
			return invalidParams("a change has no text")
		}
		span := parser.Span{End: len(document.Text)}
		if change.Range != nil {
			span = s.client.mapper(document.Text).spanOf(*change.Range)
		}
		document = document.Edited(parser.Edit{Span: span, Text: *change.Text})
	}
	next := *document
	next.Version = params.TextDocument.Version
	s.session.Put(&next)
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	path, err := pathOf(params.TextDocument.URI)
	if err != nil {
		return err
	}
	s.session.Close(path)
	s.pulls.latest.Delete(path)
	return nil
}

// didSave is when an editor that watches no files catches up with the disk.
func (s *server) didSave(*protocol.DidSaveTextDocumentParams) error {
	s.session.DiskChanged()
	return nil
}

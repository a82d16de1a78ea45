package lsp

import (
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/parser"
)

// pathOf gives the workspace's name for a document, which is the same for every spelling of its URI.
// One that is not a file keeps its URI for a name.
func pathOf(address uri.URI) (string, error) {
	canonical, err := uri.ParseStrict(string(address))
	switch {
	case err != nil:
		return "", invalidParams("%q is not a document's URI", address)
	case canonical.IsFile():
		return filepath.Clean(canonical.FsPath()), nil
	}
	return string(canonical), nil
}

// addressOf undoes [pathOf].
func addressOf(path string) uri.URI {
	if filepath.IsAbs(path) {
		return uri.File(path)
	}
	return uri.URI(path)
}

// A source is a checked file, with what it takes to name places in it to the client.
type source struct {
	*analysis.File
	*mapper
	uri uri.URI
	// document is nil unless the file is open.
	document *ide.Document
}

// source checks the file that a request names, open or not.
func (r *request) source(address uri.URI) (*source, error) {
	path, err := pathOf(address)
	if err != nil {
		return nil, err
	}
	file, err := r.snapshot.Check(path)
	if err != nil && !filepath.IsAbs(path) {
		return nil, requestFailed("%s is not open", address)
	} else if err != nil {
		return nil, requestFailed("%v", err)
	}
	return r.sourceOf(file), nil
}

func (r *request) sourceOf(file *analysis.File) *source {
	// Of two buffers of one file, an import is checked against the one that was edited last.
	document := r.snapshot.Document(file.Path)
	if document == nil || document.Text != file.Syntax.Text {
		document = r.snapshot.Document(r.snapshot.Buffer(file.Path))
	}
	if document != nil {
		return &source{file, r.client.mapper(file.Syntax.Text), uri.URI(document.Address), document}
	}
	return &source{file, r.client.diskMapper(file.Syntax.Text), uri.File(r.snapshot.EditorName(file.Path)), nil}
}

func (s *source) location(span parser.Span) protocol.Location {
	return protocol.Location{URI: s.uri, Range: s.rangeOf(span)}
}

func (s *source) textEdits(edits []parser.Edit) []protocol.TextEdit {
	converted := make([]protocol.TextEdit, len(edits))
	for i, edit := range edits {
		converted[i] = protocol.TextEdit{Range: s.rangeOf(edit.Span), NewText: edit.Text}
	}
	return converted
}

// addEdits adds a file's edits to a workspace edit. Where the client allows, it ties them to the
// document's version, so that they are refused if the user has typed since.
func (r *request) addEdits(to *protocol.WorkspaceEdit, s *source, edits []parser.Edit) {
	converted := s.textEdits(edits)
	if !r.client.versionedEdits {
		if to.Changes == nil {
			to.Changes = map[uri.URI][]protocol.TextEdit{}
		}
		to.Changes[s.uri] = converted
		return
	}
	change := &protocol.TextDocumentEdit{}
	if change.TextDocument.URI = s.uri; s.document != nil {
		change.TextDocument.Version = new(s.document.Version)
	}
	for i := range converted {
		change.Edits = append(change.Edits, &converted[i])
	}
	to.DocumentChanges = append(to.DocumentChanges, change)
}

package lsp

import (
	"maps"
	"slices"

	"go.lsp.dev/protocol"
)

// A client is what the editor declared. Anything optional that the server sends depends on a field here.
type client struct {
	// utf8 says that columns count bytes, not UTF-16 code units.
	utf8 bool

	diagnosticVersions bool
	relatedInformation bool
	markdownHover      bool
	actionLiterals     bool
	preferredActions   bool
	versionedEdits     bool
	hintRefresh        bool
	watchRegistration  bool
	fileOperations     protocol.FileOperationClientCapabilities
}

func clientOf(declared *protocol.ClientCapabilities) client {
	text, workspace := orZero(declared.TextDocument), orZero(declared.Workspace)
	diagnostics, actions := orZero(text.PublishDiagnostics), orZero(text.CodeAction)
	return client{
		utf8:               slices.Contains(orZero(declared.General).PositionEncodings, protocol.PositionEncodingKindUTF8),
		diagnosticVersions: orZero(diagnostics.VersionSupport),
		relatedInformation: orZero(diagnostics.RelatedInformation),
		markdownHover:      prefersMarkdown(orZero(text.Hover).ContentFormat),
		actionLiterals:     actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		preferredActions:   orZero(actions.IsPreferredSupport),
		versionedEdits:     orZero(orZero(workspace.WorkspaceEdit).DocumentChanges),
		hintRefresh:        orZero(orZero(workspace.InlayHint).RefreshSupport),
		watchRegistration:  orZero(orZero(workspace.DidChangeWatchedFiles).DynamicRegistration),
		fileOperations:     orZero(workspace.FileOperations),
	}
}

func (c *client) serverCapabilities() protocol.ServerCapabilities {
	capabilities := protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      protocol.Boolean(true),
		},
		CodeActionProvider:     protocol.Boolean(true),
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: slices.Sorted(maps.Keys(commands))},
		HoverProvider:          protocol.Boolean(true),
		InlayHintProvider:      protocol.Boolean(true),
	}
	if c.utf8 {
		capabilities.PositionEncoding = protocol.PositionEncodingKindUTF8
	}
	if operations := fileOperationsFor(c.fileOperations); operations != nil {
		capabilities.Workspace = &protocol.WorkspaceOptions{FileOperations: operations}
	}
	return capabilities
}

// prefersMarkdown reads a list that is in the client's order of preference.
func prefersMarkdown(formats []protocol.MarkupKind) bool {
	return len(formats) > 0 && formats[0] == protocol.MarkupKindMarkdown
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
)

// A client is what the editor declared. Anything optional that the server sends depends on a field here.
type client struct {
	// text and workspace are as declared. The other fields are what several features ask.
	text      protocol.TextDocumentClientCapabilities
	workspace protocol.WorkspaceClientCapabilities

	// utf8 says that columns count bytes, not UTF-16 code units.
	utf8 bool

	// pullsDiagnostics needs refreshes too. With none, a change to an import would go unseen.
	pullsDiagnostics bool

	workDoneProgress   bool
	diagnosticVersions bool
	relatedInformation bool
	markdownHover      bool
	rendersHTML        bool
	opensOnRequest     bool
	createsFiles       bool
	actionLiterals     bool
	preferredActions   bool
	versionedEdits     bool
	hintRefresh        bool
	lensRefresh        bool
	watchRegistration  bool
	fileOperations     protocol.FileOperationClientCapabilities

	// hearsResults and startsRenames are the experimental capabilities of docs/reference/protocol.md.
	hearsResults, startsRenames bool
}

func clientOf(declared *protocol.ClientCapabilities) client {
	text, workspace := orZero(declared.TextDocument), orZero(declared.Workspace)
	diagnostics, actions := orZero(text.PublishDiagnostics), orZero(text.CodeAction)
	window, experimental := orZero(declared.Window), fieldsOf(declared.Experimental)
	return client{
		hearsResults:       string(experimental["widl"]) == "true",
		startsRenames:      string(experimental["widlRename"]) == "true",
		rendersHTML:        orZero(declared.General).Markdown.Parser == "marked",
		opensOnRequest:     window.ShowMessage != nil && orZero(window.ShowDocument).Support,
		createsFiles:       slices.Contains(orZero(workspace.WorkspaceEdit).ResourceOperations, protocol.ResourceOperationKindCreate),
		text:               text,
		workspace:          workspace,
		utf8:               slices.Contains(orZero(declared.General).PositionEncodings, protocol.PositionEncodingKindUTF8),
		pullsDiagnostics:   text.Diagnostic != nil && orZero(orZero(workspace.Diagnostics).RefreshSupport),
		workDoneProgress:   orZero(window.WorkDoneProgress),
		diagnosticVersions: orZero(diagnostics.VersionSupport),
		relatedInformation: orZero(diagnostics.RelatedInformation),
		markdownHover:      prefersMarkdown(orZero(text.Hover).ContentFormat),
		actionLiterals:     actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		preferredActions:   orZero(actions.IsPreferredSupport),
		versionedEdits:     orZero(orZero(workspace.WorkspaceEdit).DocumentChanges),
		hintRefresh:        orZero(orZero(workspace.InlayHint).RefreshSupport),
		lensRefresh:        orZero(orZero(workspace.CodeLens).RefreshSupport),
		watchRegistration:  orZero(orZero(workspace.DidChangeWatchedFiles).DynamicRegistration),
		fileOperations:     orZero(workspace.FileOperations),
	}
}

func (c *client) serverCapabilities() protocol.ServerCapabilities {
	var capabilities protocol.ServerCapabilities
	if c.utf8 {
		capabilities.PositionEncoding = protocol.PositionEncodingKindUTF8
	}
	c.advertise(&capabilities)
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

package lsp

import "go.lsp.dev/protocol"

// navigationArea follows names through the workspace.
var navigationArea = area{
	calls: map[string]route{
		protocol.MethodTextDocumentDefinition:        call((*request).definition),
		protocol.MethodTextDocumentDocumentHighlight: call((*request).documentHighlight),
		protocol.MethodTextDocumentDocumentLink:      call((*request).documentLink),
		protocol.MethodTextDocumentDocumentSymbol:    call((*request).documentSymbol),
		protocol.MethodTextDocumentPrepareRename:     call((*request).prepareRename),
		protocol.MethodTextDocumentReferences:        call((*request).references),
		protocol.MethodTextDocumentRename:            call((*request).rename),
		protocol.MethodWorkspaceSymbol:               call((*request).workspaceSymbol),
		protocol.MethodWorkspaceWillRenameFiles:      call((*request).willRenameFiles),
	},
	advertise: func(c *client, capabilities *protocol.ServerCapabilities) {
		capabilities.DefinitionProvider = protocol.Boolean(true)
		capabilities.DocumentHighlightProvider = protocol.Boolean(true)
		capabilities.DocumentLinkProvider = &protocol.DocumentLinkOptions{}
		capabilities.DocumentSymbolProvider = protocol.Boolean(true)
		capabilities.ReferencesProvider = protocol.Boolean(true)
		capabilities.WorkspaceSymbolProvider = protocol.Boolean(true)
		if capabilities.RenameProvider = protocol.Boolean(true); orZero(orZero(c.text.Rename).PrepareSupport) {
			capabilities.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
		}
	},
}

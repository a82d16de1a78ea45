package lsp

import "go.lsp.dev/protocol"

// editingArea helps to write and reshape the text of one file.
var editingArea = area{
	calls: map[string]route{
		protocol.MethodTextDocumentCodeAction: call((*request).codeAction),
	},
	advertise: func(_ *client, capabilities *protocol.ServerCapabilities) {
		capabilities.CodeActionProvider = protocol.Boolean(true)
	},
}

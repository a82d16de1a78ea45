package lsp

import (
	"maps"
	"slices"

	"go.lsp.dev/protocol"
)

// previewsArea shows what expressions say, in the text itself.
var previewsArea = area{
	calls: map[string]route{
		protocol.MethodTextDocumentInlayHint:   call((*request).inlayHint),
		protocol.MethodWorkspaceExecuteCommand: orderedCall((*request).executeCommand),
	},
	advertise: func(_ *client, capabilities *protocol.ServerCapabilities) {
		capabilities.ExecuteCommandProvider = protocol.ExecuteCommandOptions{Commands: slices.Sorted(maps.Keys(commands))}
		capabilities.InlayHintProvider = protocol.Boolean(true)
	},
}

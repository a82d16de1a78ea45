package lsp

import (
	"maps"
	"slices"

	"go.lsp.dev/protocol"
)

// previewsArea shows what expressions say, in the text itself.
var previewsArea = area{
	calls: map[string]route{
		methodExpectations:                     call((*request).expectations),
		methodTopLists:                         call((*request).topLists),
		protocol.MethodCodeLensResolve:         call((*request).resolveCodeLens),
		protocol.MethodTextDocumentCodeLens:    call((*request).codeLens),
		protocol.MethodTextDocumentInlayHint:   call((*request).inlayHint),
		protocol.MethodWorkspaceExecuteCommand: orderedCall((*request).executeCommand),
	},
	advertise: func(_ *client, capabilities *protocol.ServerCapabilities) {
		capabilities.CodeLensProvider = &protocol.CodeLensOptions{ResolveProvider: new(true)}
		capabilities.ExecuteCommandProvider = protocol.ExecuteCommandOptions{Commands: append(slices.Sorted(maps.Keys(commands)), commandMakeBest)}
		capabilities.InlayHintProvider = protocol.Boolean(true)
	},
}

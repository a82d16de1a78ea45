package lsp

import (
	"strings"

	"go.lsp.dev/protocol"
)

var calls = map[string]route{
	protocol.MethodTextDocumentCodeAction:  call((*request).codeAction),
	protocol.MethodTextDocumentHover:       call((*request).hover),
	protocol.MethodTextDocumentInlayHint:   call((*request).inlayHint),
	protocol.MethodWorkspaceExecuteCommand: orderedCall((*request).executeCommand),
}

var notifications = map[string]route{
	protocol.MethodInitialized:                    notification((*server).initialized),
	protocol.MethodTextDocumentDidChange:          notification((*server).didChange),
	protocol.MethodTextDocumentDidClose:           notification((*server).didClose),
	protocol.MethodTextDocumentDidOpen:            notification((*server).didOpen),
	protocol.MethodTextDocumentDidSave:            notification((*server).didSave),
	protocol.MethodWorkspaceDidChangeWatchedFiles: notification((*server).didChangeWatchedFiles),
	protocol.MethodWorkspaceDidCreateFiles:        notification((*server).didCreateFiles),
	protocol.MethodWorkspaceDidDeleteFiles:        notification((*server).didDeleteFiles),
	protocol.MethodWorkspaceDidRenameFiles:        notification((*server).didRenameFiles),
}

// optional reports whether a notification is dropped with no line in the log, because editors send it unasked.
func optional(method string) bool {
	return strings.HasPrefix(method, "$/") || method == protocol.MethodWorkspaceDidChangeConfiguration
}

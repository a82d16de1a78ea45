package lsp

import "go.lsp.dev/protocol"

// documentsArea keeps the server's view of files, folders and settings in step with the editor's.
var documentsArea = area{
	calls: map[string]route{
		protocol.MethodTextDocumentDiagnostic: orderedCall((*request).pullDiagnostics),
	},
	notifications: map[string]route{
		protocol.MethodInitialized:                        notification((*server).initialized),
		protocol.MethodTextDocumentDidChange:              notification((*server).didChange),
		protocol.MethodTextDocumentDidClose:               notification((*server).didClose),
		protocol.MethodTextDocumentDidOpen:                notification((*server).didOpen),
		protocol.MethodTextDocumentDidSave:                notification((*server).didSave),
		protocol.MethodWorkspaceDidChangeConfiguration:    notification((*server).didChangeConfiguration),
		protocol.MethodWorkspaceDidChangeWatchedFiles:     notification((*server).didChangeWatchedFiles),
		protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification((*server).didChangeWorkspaceFolders),
		protocol.MethodWorkspaceDidCreateFiles:            notification((*server).didCreateFiles),
		protocol.MethodWorkspaceDidDeleteFiles:            notification((*server).didDeleteFiles),
		protocol.MethodWorkspaceDidRenameFiles:            notification((*server).didRenameFiles),
	},
	advertise: func(c *client, capabilities *protocol.ServerCapabilities) {
		capabilities.TextDocumentSync = &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      protocol.Boolean(true),
		}
		workspace := protocol.WorkspaceOptions{FileOperations: fileOperationsFor(c.fileOperations)}
		if orZero(c.workspace.WorkspaceFolders) {
			workspace.WorkspaceFolders = &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)}
		}
		if workspace.FileOperations != nil || workspace.WorkspaceFolders != nil {
			capabilities.Workspace = &workspace
		}
		if c.pullsDiagnostics {
			capabilities.DiagnosticProvider = &protocol.DiagnosticOptions{InterFileDependencies: true}
		}
	},
}

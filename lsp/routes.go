package lsp

import (
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

var calls = map[string]route{
	protocol.MethodTextDocumentDiagnostic: orderedCall((*request).pullDiagnostics),

	protocol.MethodTextDocumentDefinition:        call((*request).definition),
	protocol.MethodTextDocumentDocumentHighlight: call((*request).documentHighlight),
	protocol.MethodTextDocumentDocumentLink:      call((*request).documentLink),
	protocol.MethodTextDocumentDocumentSymbol:    call((*request).documentSymbol),
	protocol.MethodTextDocumentPrepareRename:     call((*request).prepareRename),
	protocol.MethodTextDocumentReferences:        call((*request).references),
	protocol.MethodTextDocumentRename:            call((*request).rename),
	protocol.MethodWorkspaceSymbol:               call((*request).workspaceSymbol),
	protocol.MethodWorkspaceWillRenameFiles:      call((*request).willRenameFiles),

	protocol.MethodTextDocumentCodeAction:          call((*request).codeAction),
	protocol.MethodTextDocumentCompletion:          call((*request).completion),
	protocol.MethodTextDocumentFoldingRange:        call((*request).foldingRange),
	protocol.MethodTextDocumentFormatting:          call((*request).formatting),
	protocol.MethodTextDocumentOnTypeFormatting:    call((*request).onTypeFormatting),
	protocol.MethodTextDocumentSelectionRange:      call((*request).selectionRange),
	protocol.MethodTextDocumentSemanticTokensFull:  call((*request).semanticTokensFull),
	protocol.MethodTextDocumentSemanticTokensRange: call((*request).semanticTokensRange),
	protocol.MethodTextDocumentSignatureHelp:       call((*request).signatureHelp),

	methodExpectations:                     call((*request).expectations),
	methodTopLists:                         call((*request).topLists),
	protocol.MethodCodeLensResolve:         call((*request).resolveCodeLens),
	protocol.MethodTextDocumentCodeLens:    call((*request).codeLens),
	protocol.MethodTextDocumentInlayHint:   call((*request).inlayHint),
	protocol.MethodWorkspaceExecuteCommand: orderedCall((*request).executeCommand),

	protocol.MethodTextDocumentHover: call((*request).hover),
	"widl/explain":                   call((*request).explainText),
	"widl/realizations":              call((*request).rankRealizations),
	"widl/samples":                   call((*request).drawSamples),
	"widl/status":                    call((*request).modelStatus),
	"widl/structure":                 call((*request).diagramStructure),
	"widl/subject":                   call((*request).subjectAt),
}

var notifications = map[string]route{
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
}

// optional reports whether a notification is dropped with no line in the log, because editors send it unasked.
func optional(method string) bool { return strings.HasPrefix(method, "$/") }

// advertise tells a client of the calls that it can use.
func (c *client) advertise(capabilities *protocol.ServerCapabilities) {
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

	capabilities.DefinitionProvider = protocol.Boolean(true)
	capabilities.DocumentHighlightProvider = protocol.Boolean(true)
	capabilities.DocumentLinkProvider = &protocol.DocumentLinkOptions{}
	capabilities.DocumentSymbolProvider = protocol.Boolean(true)
	capabilities.ReferencesProvider = protocol.Boolean(true)
	capabilities.WorkspaceSymbolProvider = protocol.Boolean(true)
	if capabilities.RenameProvider = protocol.Boolean(true); orZero(orZero(c.text.Rename).PrepareSupport) {
		capabilities.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}

	capabilities.CodeActionProvider = protocol.Boolean(true)
	if c.actionLiterals {
		capabilities.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{
			protocol.CodeActionKindEmpty,
			protocol.CodeActionKindQuickFix,
			protocol.CodeActionKindRefactorExtract,
			protocol.CodeActionKindRefactorInline,
			protocol.CodeActionKindRefactorRewrite,
			protocol.CodeActionKindSourceFixAll,
		}}
	}
	capabilities.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{"$", ".", "{", `"`, "/", "["}}
	capabilities.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ",", "["}, RetriggerCharacters: []string{")", "]"}}
	capabilities.DocumentFormattingProvider = protocol.Boolean(true)
	capabilities.DocumentOnTypeFormattingProvider = protocol.DocumentOnTypeFormattingOptions{FirstTriggerCharacter: ")", MoreTriggerCharacter: []string{"}", "]", "\n"}}
	capabilities.FoldingRangeProvider = protocol.Boolean(true)
	capabilities.SelectionRangeProvider = protocol.Boolean(true)
	if legend := c.semanticLegend(); len(legend.TokenTypes) > 0 {
		capabilities.SemanticTokensProvider = &protocol.SemanticTokensOptions{Legend: legend, Range: protocol.Boolean(true), Full: protocol.Boolean(true)}
	}

	capabilities.CodeLensProvider = &protocol.CodeLensOptions{ResolveProvider: new(true)}
	capabilities.ExecuteCommandProvider = protocol.ExecuteCommandOptions{Commands: append(slices.Sorted(maps.Keys(commands)), valueCommands...)}
	capabilities.InlayHintProvider = protocol.Boolean(true)

	capabilities.HoverProvider = protocol.Boolean(true)
}

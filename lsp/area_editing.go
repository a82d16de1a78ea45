package lsp

import "go.lsp.dev/protocol"

// editingArea helps to write and reshape the text of one file.
var editingArea = area{
	calls: map[string]route{
		protocol.MethodTextDocumentCodeAction:          call((*request).codeAction),
		protocol.MethodTextDocumentCompletion:          call((*request).completion),
		protocol.MethodTextDocumentFoldingRange:        call((*request).foldingRange),
		protocol.MethodTextDocumentFormatting:          call((*request).formatting),
		protocol.MethodTextDocumentOnTypeFormatting:    call((*request).onTypeFormatting),
		protocol.MethodTextDocumentSelectionRange:      call((*request).selectionRange),
		protocol.MethodTextDocumentSemanticTokensFull:  call((*request).semanticTokensFull),
		protocol.MethodTextDocumentSemanticTokensRange: call((*request).semanticTokensRange),
		protocol.MethodTextDocumentSignatureHelp:       call((*request).signatureHelp),
	},
	advertise: func(c *client, capabilities *protocol.ServerCapabilities) {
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
		capabilities.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{"$", ".", "{", `"`, "/"}}
		capabilities.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}, RetriggerCharacters: []string{")"}}
		capabilities.DocumentFormattingProvider = protocol.Boolean(true)
		capabilities.DocumentOnTypeFormattingProvider = protocol.DocumentOnTypeFormattingOptions{FirstTriggerCharacter: ")", MoreTriggerCharacter: []string{"}", "\n"}}
		capabilities.FoldingRangeProvider = protocol.Boolean(true)
		capabilities.SelectionRangeProvider = protocol.Boolean(true)
		if legend := c.semanticLegend(); len(legend.TokenTypes) > 0 {
			capabilities.SemanticTokensProvider = &protocol.SemanticTokensOptions{Legend: legend, Range: protocol.Boolean(true), Full: protocol.Boolean(true)}
		}
	},
}

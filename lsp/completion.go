package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/ide/complete"
)

var completionKinds = map[complete.Kind]protocol.CompletionItemKind{
	complete.Word:         protocol.CompletionItemKindText,
	complete.Expression:   protocol.CompletionItemKindVariable,
	complete.Distribution: protocol.CompletionItemKindClass,
	complete.Namespace:    protocol.CompletionItemKindModule,
	complete.Keyword:      protocol.CompletionItemKindKeyword,
	complete.Template:     protocol.CompletionItemKindSnippet,
	complete.File:         protocol.CompletionItemKindFile,
	complete.Folder:       protocol.CompletionItemKindFolder,
	complete.Value:        protocol.CompletionItemKindField,
	complete.Label:        protocol.CompletionItemKindEnum,
	complete.Rule:         protocol.CompletionItemKindValue,
}

func (r *request) completion(_ context.Context, params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	asked := complete.Request{
		File:       s.File,
		Offset:     s.offset(params.Position),
		Language:   func() language.Tag { return r.snapshot.Language(s.Path) },
		Punctuated: params.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter,
	}
	options, _ := r.snapshot.Settings(s.Path).Options()
	for _, weighted := range options.Models {
		if model, ok := weighted.Model.(complete.Vocabulary); ok {
			asked.Models = append(asked.Models, model)
		}
	}
	found := complete.At(asked)
	// The list is never whole: each letter changes what is offered, and may rule out all of it.
	list := &protocol.CompletionList{IsIncomplete: true, Items: make([]protocol.CompletionItem, len(found.Items))}
	replaced := s.rangeOf(found.Span)
	for i, item := range found.Items {
		list.Items[i] = r.client.completionItem(item, replaced)
		list.Items[i].SortText.Set(fmt.Sprintf("%03d", i))
	}
	return list, nil
}

func (c *client) completionItem(item complete.Item, replaced protocol.Range) protocol.CompletionItem {
	declared := orZero(c.text.Completion)
	edit := &protocol.TextEdit{Range: replaced, NewText: item.Text}
	converted := protocol.CompletionItem{Label: item.Label, TextEdit: edit}
	// Every client knows the kinds of the protocol's first version.
	if kind := completionKinds[item.Kind]; kind <= protocol.CompletionItemKindReference || slices.Contains(orZero(declared.CompletionItemKind).ValueSet, kind) {
		converted.Kind = kind
	}
	if item.Snippet != "" && orZero(orZero(declared.CompletionItem).SnippetSupport) {
		edit.NewText, converted.InsertTextFormat = item.Snippet, protocol.InsertTextFormatSnippet
	}
	if item.Detail != "" {
		converted.Detail.Set(item.Detail)
	}
	if item.Documentation != "" {
		converted.Documentation = plainDocumentation(item.Documentation, orZero(declared.CompletionItem).DocumentationFormat)
	}
	return converted
}

// plainDocumentation says that a text is no Markdown, if the client has a way to hear it.
func plainDocumentation(text string, formats []protocol.MarkupKind) protocol.InlayHintTooltip {
	if slices.Contains(formats, protocol.MarkupKindPlainText) {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}
	}
	return protocol.String(text)
}

func (r *request) signatureHelp(_ context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	signature, found := complete.SignatureAt(s.File, s.offset(params.Position))
	if !found {
		return nil, nil
	}
	formats := orZero(orZero(r.client.text.SignatureHelp).SignatureInformation).DocumentationFormat
	information := protocol.SignatureInformation{Label: signature.Label, Documentation: plainDocumentation(signature.Note, formats)}
	for _, argument := range signature.Arguments {
		information.Parameters = append(information.Parameters, protocol.ParameterInformation{Label: protocol.String(argument)})
	}
	return &protocol.SignatureHelp{
		Signatures:      []protocol.SignatureInformation{information},
		ActiveParameter: protocol.NewNullable(uint32(signature.Active)),
	}, nil
}

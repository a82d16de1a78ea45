package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/parser"
)

// actionSources offer the code actions for a selection, in the order of the menu.
var actionSources = []func(*request, *source, parser.Span) []protocol.CodeAction{
	(*request).quickFixes,
	(*request).listingActions,
}

func (r *request) codeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	selection := s.spanOf(params.Range)
	offered := []protocol.CommandOrCodeAction{}
	for _, actionsFor := range actionSources {
		for _, action := range actionsFor(r, s, selection) {
			switch {
			case !isOfKind(orZero(action.Kind), params.Context.Only):
			case r.client.actionLiterals:
				offered = append(offered, &action)
			case action.Edit == nil:
				offered = append(offered, &action.Command)
			}
		}
	}
	return offered, nil
}

// isOfKind follows the hierarchy of kinds, in which "refactor" covers "refactor.inline".
func isOfKind(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted protocol.CodeActionKind) bool {
		return wanted == "" || strings.HasPrefix(string(kind)+".", string(wanted)+".")
	})
}

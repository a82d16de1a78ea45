package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/parser"
)

// actionSources offer the code actions for a selection, in the order of the menu.
var actionSources = []func(*request, context.Context, *source, parser.Span) []protocol.CodeAction{
	(*request).quickFixes,
	(*request).expectationFixes,
	(*request).listingActions,
	(*request).refactorings,
}

func (r *request) codeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	selection, only := s.spanOf(params.Range), params.Context.Only
	var actions []protocol.CodeAction
	if len(only) > 0 && isOfKind(protocol.CodeActionKindSourceFixAll, only) {
		if actions, err = r.fixAll(ctx, s); err != nil {
			return nil, err
		}
	}
	for _, actionsFor := range actionSources {
		actions = append(actions, actionsFor(r, ctx, s, selection)...)
	}
	offered := []protocol.CommandOrCodeAction{}
	for _, action := range actions {
		switch {
		case !isOfKind(orZero(action.Kind), only):
		case r.client.actionLiterals:
			offered = append(offered, &action)
		case action.Edit == nil:
			offered = append(offered, &action.Command)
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

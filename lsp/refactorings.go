package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/refactor"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/parser"
)

var refactoringKinds = map[refactor.Kind]protocol.CodeActionKind{
	refactor.Extract: protocol.CodeActionKindRefactorExtract,
	refactor.Inline:  protocol.CodeActionKindRefactorInline,
	refactor.Lock:    protocol.CodeActionKindRefactorRewrite,
	refactor.Weigh:   protocol.CodeActionKindRefactorRewrite,
}

func (r *request) refactorings(s *source, selection parser.Span) (actions []protocol.CodeAction) {
	for _, change := range refactor.At(s.File, selection) {
		actions = append(actions, r.editingAction(s, change.Title, refactoringKinds[change.Kind], change.Edits))
	}
	return actions
}

// fixAll applies the safe fixes. It checks the file several times over, so it is only for a client that
// asks for its kind.
func (r *request) fixAll(ctx context.Context, s *source) ([]protocol.CodeAction, error) {
	if !slices.ContainsFunc(r.snapshot.Diagnostics(s.File), func(d analysis.Diagnostic) bool { return lint.Fixable(d, false) }) {
		return nil, nil
	}
	// Bad settings are announced elsewhere, and the defaults stand in for them.
	settings, _ := r.snapshot.Config(s.Path)
	if settings != nil {
		// With no models there is none to wait for, and no safe fix needs one.
		settings = new(*settings)
		settings.Models = nil
	}
	fixed, _, err := r.snapshot.Fix(ctx, s.File, settings, false)
	if err != nil {
		return nil, requestFailed("%v", err)
	}
	edits := refactor.Difference(s.Syntax.Text, fixed)
	if edits == nil {
		return nil, nil
	}
	return []protocol.CodeAction{r.editingAction(s, "Apply all safe fixes", protocol.CodeActionKindSourceFixAll, edits)}, nil
}

func (r *request) editingAction(s *source, title string, kind protocol.CodeActionKind, edits []parser.Edit) protocol.CodeAction {
	action := protocol.CodeAction{Title: title, Kind: &kind, Edit: &protocol.WorkspaceEdit{}}
	r.addEdits(action.Edit, s, edits)
	return action
}

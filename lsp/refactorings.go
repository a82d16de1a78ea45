package lsp

import (
	"cmp"
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/refactor"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

var refactoringKinds = map[refactor.Kind]protocol.CodeActionKind{
	refactor.Extract: protocol.CodeActionKindRefactorExtract,
	refactor.Inline:  protocol.CodeActionKindRefactorInline,
	refactor.Lock:    protocol.CodeActionKindRefactorRewrite,
	refactor.Weigh:   protocol.CodeActionKindRefactorRewrite,
}

func (r *request) refactorings(_ context.Context, s *source, selection parser.Span) (actions []protocol.CodeAction) {
	settings, _ := r.snapshot.Config(s.Path)
	for _, change := range refactor.At(s.File, &cmp.Or(settings, config.Default()).Lint, selection) {
		action := r.editingAction(s, change.Title, refactoringKinds[change.Kind], change.Edits)
		if change.Kind == refactor.Extract && r.client.startsRenames {
			name := r.client.mapper(lint.Apply(s.Syntax.Text, change.Edits)).position(change.NewName)
			action.Command = commandAt("Rename", commandStartRename, protocol.Location{URI: s.uri, Range: protocol.Range{Start: name, End: name}})
		}
		actions = append(actions, action)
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
	fixed, _, err := new(lint.Linter).FixFile(ctx, r.snapshot.Snapshot, s.File, settings, false)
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

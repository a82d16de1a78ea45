package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/navigate"
	"github.com/widl-lang/widl/internal/ide/refactor"
	"github.com/widl-lang/widl/parser"
)

const (
	titleWriteTop   = "Write top realizations as comments"
	titlePinBest    = "Pin the best realization as an expectation"
	titleUpdateBest = "Update the expected best realization"
)

func (r *request) canApplyEdits() bool { return orZero(r.client.workspace.ApplyEdit) }

// annotationActions are commands, not edits, since a menu must not wait for a search.
func (r *request) annotationActions(s *source, selection parser.Span) []protocol.CodeAction {
	if !r.canApplyEdits() {
		return nil
	}
	var actions []protocol.CodeAction
	if target, err := soundTarget(s, selection); err == nil && !ide.IsPlain(target.Expr) {
		actions = append(actions, commandAction(titleWriteTop, commandWriteTop, s.location(selection)))
	}
	switch target, found := refactor.Pinnable(s.File, selection); {
	case !found:
	case refactor.BestLines(s.File, target) != nil:
		actions = append(actions, commandAction(titleUpdateBest, commandPinBest, s.location(selection)))
	case !ide.IsPlain(target.Expr):
		actions = append(actions, commandAction(titlePinBest, commandPinBest, s.location(selection)))
	}
	return actions
}

func (r *request) writeTop(ctx context.Context, s *source, selection parser.Span) error {
	target, err := soundTarget(s, selection)
	if err != nil {
		return err
	}
	release(ctx)
	result, err := r.snapshot.Realize(ctx, s.Path, target, ide.ListingLength)
	if err != nil {
		return searchFailed(ctx, err)
	}
	// A file is shared, so one editor's settings have no say in it.
	labels := labelsOf(ide.Listing{Target: target, Result: &result}, ide.Look{Abridger: r.snapshot.Abridger(s.File)})
	return r.applyAnnotation(ctx, titleWriteTop, s, []parser.Edit{refactor.WriteList(s.File, target, labels)})
}

func (r *request) pinBest(ctx context.Context, s *source, selection parser.Span, inputs typedInputs) error {
	target, found := refactor.Pinnable(s.File, selection)
	// With values of its own, a new line can follow any line about a sound template.
	if _, onLine := locate.ExpectationAt(s.File, selection); onLine && len(inputs) > 0 {
		found = target.Definition != nil && target.Definition.Expr != nil
	}
	if !found {
		return requestFailed("only an expression that has a name and no error can be expected")
	}
	target, err := inputs.applyTo(target)
	if err != nil {
		return err
	}
	release(ctx)
	result, err := r.snapshot.Realize(ctx, s.Path, target, 1)
	switch {
	case err != nil:
		return searchFailed(ctx, err)
	case len(result.Realizations) == 0:
		return requestFailed("this expression has no realization")
	case !result.Settled():
		return requestFailed("the search did not prove which realization is best; see [search] in widl.toml")
	}
	edits, err := refactor.PinBest(s.File, target, result.Realizations[0].Text, result.Prose[0])
	if err != nil {
		return searchFailed(ctx, err)
	}
	if edits == nil {
		r.showMessage(protocol.MessageTypeInfo, "The best realization is already expected.")
		return nil
	}
	return r.applyAnnotation(ctx, titlePinBest, s, edits)
}

func searchFailed(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return protocol.ErrRequestCancelled
	}
	return inquiryFailed(err)
}

func (r *request) applyAnnotation(ctx context.Context, label string, s *source, edits []parser.Edit) error {
	return r.applyEdits(ctx, label, []navigate.Renaming{{Path: s.Path, Text: s.Syntax.Text, Edits: edits}})
}

// applyEdits has the editor make changes that a search has worked out.
func (r *request) applyEdits(ctx context.Context, label string, files []navigate.Renaming) error {
	if !r.canApplyEdits() {
		return requestFailed("this editor does not take edits from the server")
	}
	for _, file := range files {
		if latest, _ := r.session.Snapshot().Text(file.Path); latest != file.Text {
			return requestFailed("the document changed during the search; try again")
		}
	}
	params := &protocol.ApplyWorkspaceEditParams{Label: &label, Edit: *r.editOf(files)}
	var answer protocol.ApplyWorkspaceEditResult
	if _, err := r.conn.Call(ctx, protocol.MethodWorkspaceApplyEdit, params, &answer); err != nil {
		return searchFailed(ctx, err)
	}
	if !answer.Applied {
		return requestFailed("the editor refused the edit. %s", orZero(answer.FailureReason))
	}
	return nil
}

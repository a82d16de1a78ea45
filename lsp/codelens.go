package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	expecting "github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/text/display"
)

const (
	// decisionWait spares most expectations from showing that they are being checked.
	decisionWait = 100 * time.Millisecond
	longestLens  = 160
)

// A lensOrigin is the version of a document that a lens's range belongs to.
type lensOrigin struct {
	URI     uri.URI `json:"uri"`
	Version int32   `json:"version"`
	// Remedy marks the second lens of a `best` line that loses.
	Remedy bool `json:"remedy,omitzero"`
}

// codeLens gives only places. Editors resolve the few that are on screen.
func (r *request) codeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	s, err := r.source(params.TextDocument.URI)
	lenses := []protocol.CodeLens{}
	if err != nil || s.document == nil || !r.preferences().lenses {
		return lenses, err
	}
	add := func(offset int, remedy bool) {
		origin, _ := json.Marshal(lensOrigin{s.uri, s.document.Version, remedy}) // These fields always encode.
		start := s.position(offset)
		lenses = append(lenses, protocol.CodeLens{Range: protocol.Range{Start: start, End: start}, Data: origin})
	}
	for _, d := range r.snapshot.Varied(s.File) {
		add(d.Offset, false)
	}
	expectations := expecting.In(s.File)
	for _, e := range expectations {
		if decision, _ := r.snapshot.Known(e); decision.Loses && r.canApplyEdits() {
			add(e.Declaration.Offset, true)
		}
		add(e.Declaration.Offset, false)
	}
	if len(expectations) > 0 && !r.client.lensRefresh {
		r.snapshot.Settings(s.Path).Wait(ctx)
	}
	r.snapshot.StartDeciding(s.File)
	return lenses, nil
}

func (r *request) resolveCodeLens(ctx context.Context, lens *protocol.CodeLens) (*protocol.CodeLens, error) {
	origin, err := decode[lensOrigin](lens.Data)
	if err != nil {
		return nil, err
	}
	s, err := r.source(origin.URI)
	if err != nil {
		return nil, err
	}
	index, found := s.Syntax.DeclarationAt(s.offset(lens.Range.Start))
	if !found || s.document == nil || s.document.Version != origin.Version {
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the document has changed")
	}
	here := protocol.Location{URI: s.uri, Range: lens.Range}
	if e, isExpectation := locate.ExpectationAt(s.File, s.spanOf(lens.Range)); origin.Remedy {
		lens.Command = commandAt(titleMakeBest, commandMakeBest, here)
		lens.Command.Tooltip = new("Change the weights as little as it takes for this sentence to win")
	} else if isExpectation {
		lens.Command = r.expectationLens(ctx, e, here)
	} else {
		lens.Command = sizeLens(s.Definitions[index].Expr, here)
	}
	return lens, nil
}

func sizeLens(expr *analysis.Expr, here protocol.Location) protocol.Command {
	if expr == nil {
		return protocol.Command{Title: "size unknown until the error is mended"}
	}
	metrics := expr.Metrics()
	command := commandAt(fmt.Sprintf("%s derivations · width %d", display.Count(metrics.Size), metrics.Width), commandToggleTop, here)
	command.Tooltip = new("Show or hide the best sentences. A derivation is one way to choose and order the words, and the width is how many parts can be interleaved at once.")
	return command
}

func (r *request) expectationLens(ctx context.Context, e expecting.Expectation, here protocol.Location) protocol.Command {
	if r.client.lensRefresh {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, decisionWait)
		defer cancel()
	}
	decision, known := r.snapshot.Decided(ctx, e)
	// VS Code would draw "$(name)" as an icon.
	reason := strings.ReplaceAll(display.OneLine(decision.Message, longestLens), "$(", "$ (")
	var command protocol.Command
	switch {
	case !known:
		return protocol.Command{Title: "checking…"}
	case decision.Outcome == expecting.Pass:
		command.Title = "✓ holds"
	case decision.Outcome == expecting.Undecided:
		command.Title = "? " + reason
	case decision.Updatable && r.canApplyEdits():
		command = commandAt("✗ Update this line: "+reason, commandPinBest, here)
	default:
		command.Title = "✗ " + reason
	}
	command.Tooltip = new(display.OneLine(decision.Message, longestTooltip))
	return command
}

package lsp

import (
	"context"
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/parser"
)

const (
	commandShowTop   = "widl.showTopRealizations"
	commandHideTop   = "widl.hideTopRealizations"
	commandToggleTop = "widl.toggleTopRealizations"
	commandWriteTop  = "widl.writeTopRealizations"
	commandPinBest   = "widl.pinBestRealization"
	commandMakeBest  = "widl.makeBest"
	// commandStartRename is the client's own.
	commandStartRename = "widl.startRename"
)

// commands take one argument, a Location in an open document. They run as an [orderedCall] does, so
// that the location means what it did when the client sent it.
var commands = map[string]func(*request, context.Context, *source, parser.Span) error{
	commandShowTop:   (*request).showTop,
	commandHideTop:   (*request).hideTop,
	commandToggleTop: (*request).toggleTop,
	commandWriteTop:  (*request).writeTop,
}

// valueCommands take `inputs` too, and their expression may lie in a file that is not open.
var valueCommands = []string{commandPinBest, commandMakeBest}

func (r *request) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (any, error) {
	run := commands[params.Command]
	if run == nil && !slices.Contains(valueCommands, params.Command) {
		return nil, invalidParams("unknown command %q", params.Command)
	}
	if len(params.Arguments) != 1 {
		return nil, invalidParams(`%s takes one argument, {"uri", "range"}`, params.Command)
	}
	location, err := decode[protocol.Location](params.Arguments[0])
	if err != nil {
		return nil, err
	}
	s, err := r.source(location.URI)
	if err != nil {
		return nil, err
	}
	if run == nil {
		fields, inputs := fieldsOf(params.Arguments[0]), typedInputs{}
		if fields["inputs"] != nil && json.Unmarshal(fields["inputs"], &inputs) != nil {
			return nil, invalidParams("inputs must be an object of strings")
		} else if params.Command == commandPinBest {
			return nil, r.pinBest(ctx, s, s.spanOf(location.Range), inputs)
		}
		return r.makeBest(ctx, s, s.spanOf(location.Range), fields["text"], inputs)
	}
	if s.document == nil {
		return nil, requestFailed("%s is not open", location.URI)
	}
	return nil, run(r, ctx, s, s.spanOf(location.Range))
}

// commandAction has no kind, since editors keep "source" actions out of the menu at the cursor.
func commandAction(title, command string, at protocol.Location) protocol.CodeAction {
	return protocol.CodeAction{Title: title, Command: commandAt(title, command, at)}
}

func commandAt(title, command string, at protocol.Location) protocol.Command {
	argument, err := protocol.Marshal(&at)
	if err != nil {
		panic(err) // A location always has an encoding.
	}
	return protocol.Command{Title: title, Command: command, Arguments: []protocol.LSPAny{argument}}
}

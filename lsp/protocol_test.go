package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

const deliberatePanic = "a deliberate panic"

// These routes show what dispatch does with handlers that misbehave or take long.
func init() {
	calls["test/panic"] = call(func(*request, context.Context, *struct{}) (any, error) { panic(deliberatePanic) })
	notifications["test/panic"] = notification(func(*server, *struct{}) error { panic(deliberatePanic) })
	calls["test/block"] = call(func(r *request, ctx context.Context, _ *struct{}) (any, error) {
		r.notify("test/blocked", nil)
		<-ctx.Done()
		return nil, nil
	})
	calls["test/text"] = call(func(r *request, _ context.Context, id *protocol.TextDocumentIdentifier) (string, error) {
		s, err := r.source(id.URI)
		if err != nil {
			return "", err
		}
		return s.Syntax.Text, nil
	})
}

func (b *buffer) serverText() string { return ask[string](b.editor, "test/text", b.id) }

func (e *editor) expectRefusal(method string, params any, code jsonrpc2.Code) {
	e.t.Helper()
	err := e.call(method, params, nil)
	if refusal, ok := errors.AsType[*jsonrpc2.Error](err); !ok || refusal.Code != code {
		e.t.Errorf("%s gave %v, want the code %d", method, err, code)
	}
}

func (e *editor) sendFrame(body string) {
	must(fmt.Fprintf(e.raw, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

func TestLifecycle(t *testing.T) {
	e := connect(t, nil)
	early := e.open("early.widl", "x = a")
	e.expectRefusal(protocol.MethodTextDocumentHover, early.positionParams(at(0, 0)), jsonrpc2.ServerNotInitialized)
	e.expectRefusal(protocol.MethodInitialize, protocol.LSPAny(`{"capabilities": 3}`), jsonrpc2.InvalidParams)
	e.initialize(fullCapabilities)
	e.expectRefusal(protocol.MethodInitialize, &protocol.InitializeParams{}, jsonrpc2.InvalidRequest)
	e.expectRefusal("test/text", early.id, jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed))
	expectIn(t, "the registration", e.awaitMessages(protocol.MethodClientRegisterCapability, 1)[0], "**/{widl.toml,.gitignore}")

	ask[any](e, protocol.MethodShutdown, nil)
	e.expectRefusal(protocol.MethodShutdown, nil, jsonrpc2.InvalidRequest)
	e.notify(protocol.MethodExit, nil)
	expect(t, "the error of Serve", <-e.served, nil)
}

func TestAbruptEnds(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*editor)
		want error
	}{
		"exit without shutdown": {func(e *editor) { e.notify(protocol.MethodExit, nil) }, errNoShutdown},
		"end of input":          {func(e *editor) { e.raw.Close() }, errHungUp},
		"lost framing":          {func(e *editor) { must(io.WriteString(e.raw, "hello\nworld\n")) }, jsonrpc2.ErrInvalidHeader},
	} {
		t.Run(name, func(t *testing.T) {
			e := connect(t, nil)
			e.initialize("{}")
			go func() { _ = e.call("test/block", nil, nil) }()
			e.awaitMessages("test/blocked", 1)
			c.end(e)
			if err := <-e.served; !errors.Is(err, c.want) {
				t.Errorf("Serve gave %v, want %v", err, c.want)
			}
		})
	}
}

func TestServerOutlivesBadMessages(t *testing.T) {
	e := start(t, nil)
	b := e.open("a.widl", "x = or(a, b)")

	frames := []string{"not JSON", "", `{"jsonrpc": "2.0", "method": "cut`, `[]`, `{"id": 1, "method": "no version"}`}
	for _, frame := range frames {
		e.sendFrame(frame)
	}
	refusals := e.awaitMessages("", len(frames))
	expectIn(t, "the answer to a frame that is not JSON", refusals[0], "-32700")
	expectIn(t, "the answer to a batch", refusals[3], "-32600")

	e.notify("unknown/notification", nil)
	e.notify("$/unknown", nil)
	e.notify("test/panic", nil)
	e.notify(protocol.MethodCancelRequest, protocol.LSPAny(`{"id": {}}`))
	e.notify(protocol.MethodTextDocumentDidOpen, protocol.LSPAny(`{"textDocument": 7}`))
	for _, change := range []string{`{"range": {"start": {"line": -1}}, "text": ""}`, `{"range": "all", "text": ""}`, `{}`} {
		params := fmt.Sprintf(`{"textDocument": {"uri": %q, "version": 2}, "contentChanges": [%s]}`, b.id.URI, change)
		e.notify(protocol.MethodTextDocumentDidChange, protocol.LSPAny(params))
	}
	(&buffer{editor: e, id: protocol.TextDocumentIdentifier{URI: e.uri("closed.widl")}}).replaceAll("x")

	e.expectRefusal("unknown/call", nil, jsonrpc2.MethodNotFound)
	e.expectRefusal("test/panic", nil, jsonrpc2.InternalError)
	e.expectRefusal(protocol.MethodTextDocumentHover, nil, jsonrpc2.InvalidParams)
	e.expectRefusal(protocol.MethodTextDocumentHover, protocol.LSPAny(`{"position": "here"}`), jsonrpc2.InvalidParams)
	for _, params := range []string{`{"command": "widl.other"}`, `{"command": "widl.showTopRealizations"}`, `{"command": "widl.showTopRealizations", "arguments": [1]}`} {
		e.expectRefusal(protocol.MethodWorkspaceExecuteCommand, protocol.LSPAny(params), jsonrpc2.InvalidParams)
	}

	expect(t, "the server's text", b.serverText(), b.text)
	expectIn(t, "the hover", b.hoverText("or"), "2 derivations")
	for _, line := range []string{"unknown/notification", "didOpen: bad parameters", "closed.widl is not open", deliberatePanic} {
		expectIn(t, "the log", e.logged(), line)
	}
	expect(t, "a log line for $/unknown", strings.Contains(e.logged(), "$/unknown"), false)
}

func TestSlowCallHoldsUpNothingAndCanBeCancelled(t *testing.T) {
	e := connect(t, nil)
	e.initialize(fullCapabilities)
	answer := make(chan error)
	go func() { answer <- e.call("test/block", nil, nil) }()
	e.awaitMessages("test/blocked", 1)
	expectIn(t, "the hover", e.open("a.widl", "x = a").hoverText("a"), "1 word")

	const secondCall = 2
	e.notify(protocol.MethodCancelRequest, &protocol.CancelParams{ID: protocol.Integer(secondCall)})
	if err := <-answer; !errors.Is(err, protocol.ErrRequestCancelled) {
		t.Errorf("the cancelled call gave %v", err)
	}
}

// Calls that end at once are those whose context jsonrpc2 recycles soonest.
func TestBurstOfCalls(t *testing.T) {
	e := start(t, nil)
	for range 2000 {
		e.expectRefusal("unknown/call", nil, jsonrpc2.MethodNotFound)
	}
}

func TestClientThatDeclaresNothing(t *testing.T) {
	e := connect(t, nil)
	offered := e.initialize("{}")
	expect(t, "the position encoding", offered.PositionEncoding, "")
	expect(t, "the workspace capabilities", offered.Workspace, nil)

	b := e.open("a.widl", "x = the or(rain, storm) *fell*\nx = or (a, b)\n")
	published := e.awaitMessages(protocol.MethodTextDocumentPublishDiagnostics, 1)[0]
	expectIn(t, "the diagnostics", published, "duplicate-name")
	for _, undeclared := range []string{`"version"`, `"relatedInformation"`} {
		expect(t, undeclared+" in the diagnostics", strings.Contains(published, undeclared), false)
	}
	expect(t, "the hover's kind", b.hover(b.cursor("*fell*").Start).Contents.(*protocol.MarkupContent).Kind, protocol.MarkupKindPlainText)
	expect(t, "the hover", b.hoverText("*fell*"),
		"*fell*\n\nsize: 1 derivation (ways to choose and order the words)\nlength: 1 word\nwidth: 1 (parts that can be interleaved at once; more is slower to search)\nmass: 1 (the sum of all probabilities, normally 1)\nsearch cost: low\n\n"+
			"word    model       log10 alone  note\n*fell*  small.arpa  -3.000       unknown")

	params := &protocol.CodeActionParams{TextDocument: b.id, Range: b.between(0, len(b.text))}
	commands := ask[[]protocol.Command](e, protocol.MethodTextDocumentCodeAction, params)
	if len(commands) != 1 {
		t.Fatalf("got the commands %v", commands)
	}
	e.execute(commands[0])
	expectIn(t, "the first hints", b.screen(), "«1. the rain *fell* (100%)»«2. the storm *fell* (50%)»\n")
	expectIn(t, "the message", e.awaitMessages(protocol.MethodWindowShowMessage, 1)[0], "1. the rain *fell* (100%)")
	b.replace("*fell*", "fell")
	expectIn(t, "the hints after an edit", b.screen(), "«1. the rain fell (100%)»")

	expect(t, "registrations", len(e.messages(protocol.MethodClientRegisterCapability)), 0)
	expect(t, "refreshes", len(e.messages(protocol.MethodWorkspaceInlayHintRefresh)), 0)
}

func TestCodeActionsOfOneKind(t *testing.T) {
	b := start(t, nil).open("a.widl", "x = or(“,”, and)")
	for kind, want := range map[protocol.CodeActionKind]bool{"quickfix": true, "quick": false, "source": false} {
		params := &protocol.CodeActionParams{TextDocument: b.id, Range: b.selection(b.text)}
		params.Context.Only = []protocol.CodeActionKind{kind}
		actions := ask[[]protocol.CodeAction](b.editor, protocol.MethodTextDocumentCodeAction, params)
		expect(t, "actions of the kind "+string(kind), len(actions) > 0, want)
		for _, action := range actions {
			expect(t, "the kind of "+action.Title, orZero(action.Kind), kind)
		}
	}
}

package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// patience only turns a hang into a failure. No test depends on how long anything takes.
const patience = 30 * time.Second

// fullCapabilities declares all that the server can use, except UTF-8 positions, pulled diagnostics and
// pulled settings.
const fullCapabilities = `{
	"textDocument": {
		"publishDiagnostics": {"versionSupport": true, "relatedInformation": true},
		"hover": {"contentFormat": ["markdown", "plaintext"]},
		"codeAction": {"isPreferredSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor", "refactor.extract", "refactor.inline", "refactor.rewrite", "source"]}}},
		"completion": {"contextSupport": true, "completionItem": {"snippetSupport": true, "labelDetailsSupport": true, "documentationFormat": ["markdown", "plaintext"]}},
		"signatureHelp": {"signatureInformation": {"documentationFormat": ["markdown", "plaintext"], "activeParameterSupport": true, "parameterInformation": {"labelOffsetSupport": true}}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"semanticTokens": {
			"requests": {"full": true, "range": true},
			"formats": ["relative"],
			"tokenTypes": ["namespace", "type", "class", "enum", "interface", "struct", "typeParameter", "parameter", "variable", "property", "enumMember", "event", "function", "method", "macro", "keyword", "modifier", "comment", "string", "number", "regexp", "operator", "decorator"],
			"tokenModifiers": ["declaration", "definition", "readonly", "static", "deprecated", "abstract", "async", "modification", "documentation", "defaultLibrary"]
		},
		"rename": {"prepareSupport": true},
		"foldingRange": {},
		"codeLens": {},
		"inlayHint": {}
	},
	"window": {"workDoneProgress": true},
	"workspace": {
		"applyEdit": true,
		"workspaceFolders": true,
		"codeLens": {"refreshSupport": true},
		"workspaceEdit": {"documentChanges": true},
		"inlayHint": {"refreshSupport": true},
		"didChangeWatchedFiles": {"dynamicRegistration": true},
		"fileOperations": {"didRename": true, "didDelete": true}
	}
}`

// An editor is a client that talks to a real server over pipes, in a folder of its own.
type editor struct {
	t       testing.TB
	root    string
	conn    jsonrpc2.Conn
	raw     io.WriteCloser
	served  chan error
	utf8    bool
	buffers map[string]*buffer

	mutex    sync.Mutex
	arrival  chan struct{}
	received []message
	// section answers workspace/configuration.
	section string
	log     strings.Builder
}

// A message is something that the server sent unasked. One with no method is an error with no id.
type message struct {
	method string
	params []byte
}

// connect starts a server on some files and sends it nothing. Unless they hold a widl.toml, it adds
// one that names the small model of testdata.
func connect(tb testing.TB, files map[string]string) *editor {
	e := &editor{t: tb, root: tb.TempDir(), served: make(chan error, 1), arrival: make(chan struct{}), buffers: map[string]*buffer{}}
	e.write("small.arpa", string(must(os.ReadFile("testdata/small.arpa"))))
	// Hints about words come only once the model has loaded, which most tests do not wait for.
	e.write("widl.toml", "rules.unknown-word = \"off\"\n[[models]]\npath = \"small.arpa\"\n")
	for name, text := range files {
		e.write(name, text)
	}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		e.served <- Serve(tb.Context(), serverIn, serverOut, e)
	}()
	e.raw = clientOut
	pipe := struct {
		io.ReadCloser
		io.Writer
	}{clientIn, clientOut}
	e.conn = jsonrpc2.NewConn(tap{jsonrpc2.NewHeaderStream(pipe), e}, jsonrpc2.WithCodec(codec{}))
	e.conn.Go(tb.Context(), func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		m := message{strings.Clone(request.Method()), slices.Clone(request.Params())}
		if !request.IsCall() {
			e.record(m)
			return nil, nil
		}
		// The pipes have no buffer, so an answer written by the reader could wait for itself.
		jsonrpc2.Async(ctx)
		defer e.record(m)
		return e.respondTo(m), nil
	})
	tb.Cleanup(func() {
		<-done
		serverIn.Close()
		serverOut.Close()
		if log := e.logged(); strings.Contains(log, "internal error") && !strings.Contains(log, deliberatePanic) {
			tb.Errorf("the server panicked:\n%s", log)
		}
	})
	return e
}

// start is [connect] and the handshake, with [fullCapabilities].
func start(tb testing.TB, files map[string]string) *editor {
	e := connect(tb, files)
	e.initialize(fullCapabilities)
	return e
}

func (e *editor) initialize(capabilities string) protocol.ServerCapabilities {
	return e.initializeWith(capabilities, "null")
}

// initializeWith also takes initializationOptions. A client that knows of workspace folders names its own.
func (e *editor) initializeWith(capabilities, options string) protocol.ServerCapabilities {
	folders := "null"
	if strings.Contains(capabilities, `"workspaceFolders"`) {
		folders = fmt.Sprintf(`[{"uri": %q, "name": "root"}]`, uri.File(e.root))
	}
	const form = `{"processId": null, "rootUri": null, "workspaceFolders": %s, "capabilities": %s, "initializationOptions": %s}`
	params := protocol.LSPAny(fmt.Sprintf(form, folders, capabilities, options))
	result := ask[protocol.InitializeResult](e, protocol.MethodInitialize, params)
	e.utf8 = result.Capabilities.PositionEncoding == protocol.PositionEncodingKindUTF8
	e.notify(protocol.MethodInitialized, &protocol.InitializedParams{})
	return result.Capabilities
}

// configure changes the editor's settings, given as the JSON of their section.
func (e *editor) configure(section string) {
	e.notify(protocol.MethodWorkspaceDidChangeConfiguration, protocol.LSPAny(`{"settings": {"widl": `+section+`}}`))
}

func (e *editor) respondTo(call message) any {
	switch call.method {
	case protocol.MethodWorkspaceApplyEdit:
		e.applyEverywhere(&must(decode[protocol.ApplyWorkspaceEditParams](call.params)).Edit)
		return &protocol.ApplyWorkspaceEditResult{Applied: true}
	case protocol.MethodWorkspaceConfiguration:
		e.mutex.Lock()
		defer e.mutex.Unlock()
		return protocol.LSPAny("[" + e.section + "]")
	}
	return nil
}

// applyEverywhere carries out a workspace edit on the open buffers that it concerns.
func (e *editor) applyEverywhere(edit *protocol.WorkspaceEdit) {
	for _, b := range e.buffers {
		concerns := func(change protocol.DocumentChange) bool {
			return change.(*protocol.TextDocumentEdit).TextDocument.URI == b.id.URI
		}
		if edit.Changes[b.id.URI] != nil || slices.ContainsFunc(edit.DocumentChanges, concerns) {
			b.apply(edit)
		}
	}
}

// ask makes a call that must succeed.
func ask[R any](e *editor, method string, params any) (result R) {
	e.t.Helper()
	if err := e.call(method, params, &result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func (e *editor) call(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	_, err := e.conn.Call(ctx, method, params, result)
	return err
}

func (e *editor) notify(method string, params any) {
	e.t.Helper()
	if err := e.conn.Notify(e.t.Context(), method, params); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

// A tap sees the errors that answer no call, which jsonrpc2 drops.
type tap struct {
	jsonrpc2.Stream
	editor *editor
}

func (t tap) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	read, size, err := t.Stream.Read(ctx)
	if response, ok := read.(*jsonrpc2.Response); ok && response.ID() == (jsonrpc2.ID{}) {
		t.editor.record(message{params: must(json.Marshal(response.Err()))})
	}
	return read, size, err
}

func (e *editor) record(m message) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.received = append(e.received, m); m.method == protocol.MethodWindowLogMessage {
		e.log.Write(m.params)
	}
	close(e.arrival)
	e.arrival = make(chan struct{})
}

// Write takes the server's log.
func (e *editor) Write(line []byte) (int, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.log.Write(line)
}

func (e *editor) logged() string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.log.String()
}

// messages gives the parameters of all that the server has sent under a method.
func (e *editor) messages(method string) (all []string) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, m := range e.received {
		if m.method == method {
			all = append(all, string(m.params))
		}
	}
	return all
}

// await tries a condition now, and again whenever the server sends something.
func (e *editor) await(what string, holds func() bool) {
	e.t.Helper()
	for timeout := time.After(patience); ; {
		e.mutex.Lock()
		arrival := e.arrival
		e.mutex.Unlock()
		if holds() {
			return
		}
		select {
		case <-arrival:
		case <-timeout:
			e.t.Fatalf("gave up waiting for %s; the log holds:\n%s", what, e.logged())
		}
	}
}

// poll is [editor.await] for answers that change with no word from the server.
func (e *editor) poll(what string, holds func() bool) {
	e.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			e.t.Fatalf("gave up waiting for %s; the log holds:\n%s", what, e.logged())
		}
	}
}

func (e *editor) awaitMessages(method string, count int) []string {
	e.t.Helper()
	e.await(method, func() bool { return len(e.messages(method)) >= count })
	return e.messages(method)
}

// uri takes a name in the editor's folder, or a URI.
func (e *editor) uri(name string) uri.URI {
	if strings.Contains(name, ":") {
		return uri.URI(name)
	}
	return uri.File(e.path(name))
}

func (e *editor) path(name string) string { return filepath.Join(e.root, filepath.FromSlash(name)) }

func (e *editor) write(name, text string) {
	check(os.MkdirAll(filepath.Dir(e.path(name)), 0o755))
	check(os.WriteFile(e.path(name), []byte(text), 0o644))
}

func (e *editor) reportChange(name string, change protocol.FileChangeType) {
	events := []protocol.FileEvent{{URI: e.uri(name), Type: change}}
	e.notify(protocol.MethodWorkspaceDidChangeWatchedFiles, &protocol.DidChangeWatchedFilesParams{Changes: events})
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func expect[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s:\n got: %v\nwant: %v", what, got, want)
	}
}

func expectIn(tb testing.TB, what, got, part string) {
	tb.Helper()
	if !strings.Contains(got, part) {
		tb.Errorf("%s lacks %q:\n%s", what, part, got)
	}
}

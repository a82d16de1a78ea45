// Package lsp is the language server: the protocol, and nothing else. What it says comes from
// internal/ide.
//
// Notifications are handled in order. Each call gets a snapshot in its turn, and then runs alongside
// whatever follows. To add a request, write a method of request in a file of its own, and route and
// advertise it in routes.go.
package lsp

import (
	"context"
	"errors"
	"io"
	"log"
	"regexp"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/navigate"
)

var (
	errNoShutdown = errors.New("the editor sent exit without shutdown")
	errHungUp     = errors.New("the editor closed the connection without shutdown")
	errEditorGone = errors.New("the editor's process ended without shutdown")
)

// Serve speaks the Language Server Protocol until the client sends exit, or the input, the client's process
// or the context ends. The error is nil only if the client asked for shutdown first. Serve does not close in, and a
// read of it may still be pending on return.
func Serve(ctx context.Context, in io.Reader, out, log io.Writer) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	s := newServer(ctx, end, log)
	s.conn = jsonrpc2.NewConn(newStream(ctx, in, out, s), jsonrpc2.WithCodec(codec{}))
	s.conn.Go(ctx, s.handler())
	<-ctx.Done()
	if cause := context.Cause(ctx); !errors.Is(cause, errFinished) {
		return cause
	}
	return nil
}

// errFinished is the cause of an orderly end.
var errFinished = errors.New("finished")

type phase uint8

const (
	uninitialized phase = iota
	running
	shutDown
)

// A server is one connection.
type server struct {
	conn jsonrpc2.Conn
	log  *log.Logger
	end  context.CancelCauseFunc
	// background ends at shutdown.
	background     context.Context
	stopBackground context.CancelFunc

	// phase belongs to the goroutine that reads messages.
	phase phase

	// These are set by initialize, before any other handler runs.
	client   client
	session  *ide.Session
	index    navigate.Index
	hints    *refresher
	results  *refresher
	lenses   *refresher
	settings preferenceStore
	pulls    pulls
}

func newServer(ctx context.Context, end context.CancelCauseFunc, output io.Writer) *server {
	s := &server{end: end, log: log.New(untilDone{ctx, output}, "widl: ", 0)}
	s.background, s.stopBackground = context.WithCancel(ctx)
	return s
}

// notify sends a notification, unless the client has asked for shutdown.
func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(s.background, method, params); err != nil && s.background.Err() == nil {
		s.log.Printf("%s: %v", method, err)
	}
}

func (s *server) showMessage(kind protocol.MessageType, message string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: message})
}

// inert keeps a message from holding a link. Messages are plain text, yet VS Code makes links of
// "[label](command:…)" in them. A form such as `if[$x](a)` must keep its spelling.
func inert(message string) string { return linkTarget.ReplaceAllString(message, "] $1") }

var linkTarget = regexp.MustCompile(`\](\([\w+.-]+:\S)`)

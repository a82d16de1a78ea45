package lsp

import (
	"context"
	"errors"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/schedule"
)

// A request is a call, with the state of things when it arrived.
type request struct {
	*server
	snapshot *ide.Snapshot
}

// A route decodes a message's parameters and handles it. It starts on the goroutine that reads messages.
type route func(ctx context.Context, s *server, params []byte) (any, error)

// call routes a request that runs alongside later messages.
func call[P, R any](handle func(*request, context.Context, *P) (R, error)) route {
	return orderedCall(func(r *request, ctx context.Context, params *P) (R, error) {
		release(ctx)
		result, err := handle(r, ctx, params)
		if ctx.Err() != nil {
			return result, protocol.ErrRequestCancelled
		}
		return result, err
	})
}

// orderedCall routes a request that changes state. No later message is read until it returns or calls
// [release], which it must do before it waits for anything, the client's answers included.
func orderedCall[P, R any](handle func(*request, context.Context, *P) (R, error)) route {
	return func(ctx context.Context, s *server, raw []byte) (any, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		return handle(&request{s, s.session.Snapshot()}, ctx, params)
	}
}

type releaseKey struct{}

// release lets later messages be handled while this call goes on.
func release(ctx context.Context) { ctx.Value(releaseKey{}).(func())() }

// notification routes a message that has no answer. The handler must not wait for anything.
func notification[P any](handle func(*server, *P) error) route {
	return func(_ context.Context, s *server, raw []byte) (any, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		return nil, handle(s, params)
	}
}

func decode[P any](raw []byte) (*P, error) {
	params := new(P)
	if len(raw) == 0 {
		raw = []byte("{}")
	}
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, invalidParams("bad parameters: %v", err)
	}
	return params, nil
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.InvalidParams, format, args...)
}

// requestFailed is for a well-formed request that cannot be met. Editors show its message.
func requestFailed(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}

// handler keeps from jsonrpc2 all that would end the connection: panics, and errors in notifications.
func (s *server) handler() jsonrpc2.Handler {
	dispatch := protocol.CancelHandler(s.dispatch)
	return func(pooled context.Context, message *jsonrpc2.Request) (result any, err error) {
		// jsonrpc2 recycles its context when the handler returns. One derived from it watches it from a
		// goroutine that may start later than that, and crash the process.
		ctx := context.WithValue(jsonrpc2.DetachContext(pooled), releaseKey{}, sync.OnceFunc(func() { jsonrpc2.Async(pooled) }))
		err = schedule.Guard(func() error {
			result, err = dispatch(ctx, message)
			return err
		})
		_, coded := errors.AsType[*jsonrpc2.Error](err)
		switch {
		case err == nil || coded && message.IsCall():
			return result, err
		case !message.IsCall():
			s.log.Printf("%s: %v", message.Method(), err)
			return nil, nil
		}
		s.log.Printf("%s: %v", message.Method(), err)
		return nil, jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
	}
}

func (s *server) dispatch(ctx context.Context, message *jsonrpc2.Request) (any, error) {
	method := message.Method()
	if !message.IsCall() {
		switch handle := notifications[method]; {
		case method == protocol.MethodExit:
			s.exit()
		case s.phase == running && handle != nil:
			return handle(ctx, s, message.Params())
		case s.phase == running && !optional(method):
			return nil, errors.New("ignored an unknown notification")
		}
		return nil, nil
	}
	switch handle := calls[method]; {
	case s.phase == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case method == protocol.MethodInitialize:
		return s.initialize(message.Params())
	case s.phase == uninitialized:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case method == protocol.MethodShutdown:
		s.shutdown()
		return nil, nil
	case handle == nil:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "unknown method %q", method)
	default:
		return handle(ctx, s, message.Params())
	}
}

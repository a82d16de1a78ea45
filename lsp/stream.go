package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A stream answers a frame that is not a message and reads on, where jsonrpc2's own would end the
// connection. It also ends the server as soon as either direction fails.
type stream struct {
	jsonrpc2.Stream
	server *server
}

func newStream(ctx context.Context, in io.Reader, out io.Writer, s *server) stream {
	pipe := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), untilDone{ctx, out}}
	return stream{jsonrpc2.NewHeaderStream(pipe), s}
}

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	// An empty frame counts as a bad header, and is harmless. Two in a row mean that the framing is lost.
	badHeaders := 0
	for {
		message, size, err := s.Stream.Read(ctx)
		if err == nil {
			return message, size, nil
		}
		refusal, framed := errors.AsType[*jsonrpc2.Error](err)
		if framed {
			badHeaders = 0
		} else {
			if badHeaders++; badHeaders > 1 || !errors.Is(err, jsonrpc2.ErrInvalidHeader) {
				s.server.inputEnded(err)
				return nil, 0, err
			}
			refusal = jsonrpc2.ErrParse
		}
		s.server.log.Printf("skipped a frame: %v", err)
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, refusal)); err != nil {
			return nil, 0, err
		}
	}
}

func (s stream) Write(ctx context.Context, message jsonrpc2.Message) (int64, error) {
	size, err := s.Stream.Write(ctx, message)
	if err != nil && ctx.Err() == nil {
		s.server.end(fmt.Errorf("cannot write to the editor: %w", err))
	}
	return size, err
}

// untilDone keeps work that outlives Serve from starting a write.
type untilDone struct {
	ctx    context.Context
	writer io.Writer
}

func (u untilDone) Write(data []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.writer.Write(data)
}

// codec knows the protocol's unions, which jsonrpc2's default does not.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

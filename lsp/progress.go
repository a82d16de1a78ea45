package lsp

import (
	"crypto/rand"

	"go.lsp.dev/protocol"
)

// showProgress shows a title until done is closed, if the client can.
func (s *server) showProgress(title string, done <-chan struct{}) {
	if !s.client.workDoneProgress {
		return
	}
	token := protocol.String(rand.Text())
	if _, err := s.conn.Call(s.background, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil); err != nil {
		return // The protocol forbids the use of a token that was refused.
	}
	report := func(value any) {
		if encoded, err := protocol.Marshal(value); err == nil {
			s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encoded})
		}
	}
	report(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: title})
	select {
	case <-done:
		report(&protocol.WorkDoneProgressEnd{Kind: "end"})
	case <-s.background.Done():
	}
}

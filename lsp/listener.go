package lsp

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// A listener passes on to the client what the session finds in the background.
type listener struct{ *server }

func (l listener) Checked(snapshot *ide.Snapshot, document *ide.Document, file *analysis.File) {
	if l.client.pullsDiagnostics {
		l.pulls.changed(snapshot, document)
		return
	}
	r := &request{l.server, snapshot}
	r.publishDiagnostics(r.sourceOf(file))
}

func (l listener) Closed(document *ide.Document) {
	if l.client.pullsDiagnostics {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: uri.URI(document.Address), Diagnostics: []protocol.Diagnostic{}}
	l.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}

// Found pushes even to a client that pulls, since that pulls only for open documents.
func (l listener) Found(snapshot *ide.Snapshot, findings ide.Findings) {
	params := &protocol.PublishDiagnosticsParams{URI: addressOf(findings.Path), Diagnostics: []protocol.Diagnostic{}}
	if findings.File != nil {
		r := &request{l.server, snapshot}
		params.Diagnostics = r.diagnostics(r.sourceOf(findings.File), findings.Diagnostics)
	}
	l.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}

func (l listener) FilesChanged(paths []string) {
	if !l.client.hearsResults {
		return
	}
	addresses := make([]uri.URI, len(paths))
	for i, path := range paths {
		addresses[i] = addressOf(path)
	}
	l.notify(methodFilesChanged, map[string][]uri.URI{"uris": addresses})
}

func (l listener) Outdated(feature schedule.Feature) {
	if feature != schedule.Expectations {
		l.hints.request()
	}
	if feature != schedule.TopRealizations && feature != schedule.Previews {
		l.lenses.request()
	}
	if feature != schedule.Previews {
		l.results.request()
	}
}

func (l listener) Loading(done <-chan struct{}) {
	go l.showProgress("Loading the language model", done)
}

func (l listener) Problem(err error) {
	message := describeProblem(err) + ". Realizations are off until it is mended."
	if fault, located := errors.AsType[*config.Error](err); located && l.client.opensOnRequest {
		go l.offerToOpen(fault, message)
	} else {
		l.showMessage(protocol.MessageTypeError, message)
	}
}

func describeProblem(err error) string { return inert(ide.Briefly(err)) }

func (l listener) offerToOpen(fault *config.Error, message string) {
	var chosen *protocol.MessageActionItem
	offer := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeError, Message: message, Actions: []protocol.MessageActionItem{{Title: "Open " + filepath.Base(fault.Path)}}}
	// A message that cannot be shown is also a diagnostic of that file.
	if _, err := l.conn.Call(l.background, protocol.MethodWindowShowMessageRequest, offer, &chosen); err == nil && chosen != nil {
		l.showDocument(uri.File(fault.Path), protocol.Position{Line: uint32(fault.Line - 1)})
	}
}

func (s *server) showDocument(address uri.URI, cursor protocol.Position) {
	params := &protocol.ShowDocumentParams{URI: address, TakeFocus: new(true), Selection: &protocol.Range{Start: cursor, End: cursor}}
	if _, err := s.conn.Call(s.background, protocol.MethodWindowShowDocument, params, nil); err != nil && s.background.Err() == nil {
		s.log.Printf("cannot open %s: %v", address, err)
	}
}

func (l listener) Log(message string) {
	l.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeWarning, Message: message})
}

const (
	// refreshPause lets a run of results share one refresh.
	refreshPause = 20 * time.Millisecond
	// refreshPatience keeps an answer that never comes from blocking later refreshes.
	refreshPatience = 2 * time.Second
)

// A refresher tells the client to ask for something again. Every request is followed by a refresh.
type refresher struct{ wanted chan struct{} }

func (s *server) newRefresher(method string, supported bool) *refresher {
	r := &refresher{make(chan struct{}, 1)}
	if supported {
		go r.run(s, method)
	}
	return r
}

func (r *refresher) request() {
	select {
	case r.wanted <- struct{}{}:
	default:
	}
}

func (r *refresher) run(s *server, method string) {
	for {
		select {
		case <-s.background.Done():
			return
		case <-r.wanted:
		}
		ctx, cancel := context.WithTimeout(s.background, refreshPatience)
		if _, err := s.conn.Call(ctx, method, nil, nil); err != nil && ctx.Err() == nil {
			s.log.Printf("%s: %v", method, err)
		}
		cancel()
		time.Sleep(refreshPause)
	}
}

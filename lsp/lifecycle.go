package lsp

import (
	"errors"
	"fmt"
	"io"
	"os"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/system/version"
)

func (s *server) initialize(raw []byte) (any, error) {
	if s.phase != uninitialized {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "initialize may be sent only once")
	}
	params, err := decode[protocol.InitializeParams](raw)
	if err != nil {
		return nil, err
	}
	s.phase, s.client = running, clientOf(&params.Capabilities)
	s.hints = s.newRefresher(protocol.MethodWorkspaceInlayHintRefresh, s.client.hintRefresh)
	s.lenses = s.newRefresher(protocol.MethodWorkspaceCodeLensRefresh, s.client.lensRefresh)
	s.pulls.refresher = s.newRefresher(protocol.MethodWorkspaceDiagnosticRefresh, s.client.pullsDiagnostics)
	s.results = s.newResultsNotifier()
	s.setInitialPreferences(params.InitializationOptions)
	s.session = ide.NewSession(s.background, listener{s})
	if !s.preferences().trusted {
		s.session.Distrust()
	}
	s.session.ChangeFolders(initialFolders(params), nil)
	s.followEditor(int(orZero(params.ProcessID)))
	return &protocol.InitializeResult{
		Capabilities: s.client.serverCapabilities(),
		ServerInfo:   protocol.ServerInfo{Name: "widl", Version: protocol.NewOptional(version.String())},
	}, nil
}

func (s *server) initialized(*protocol.InitializedParams) error {
	if s.client.watchRegistration {
		go s.watchFiles()
	}
	s.pullPreferences()
	s.session.DiskChanged()
	return nil
}

// followEditor ends the server with the editor's process, whose children may hold the input open. A process
// that cannot be seen at the start is in another container or on another machine, and is not followed.
func (s *server) followEditor(id int) {
	process, err := os.FindProcess(id)
	if id <= 0 || err != nil || !isRunning(process) {
		return
	}
	go func() {
		if awaitExit(s.background, process) {
			s.end(errEditorGone)
		}
	}()
}

func (s *server) shutdown() {
	s.phase = shutDown
	s.stopBackground()
}

func (s *server) exit() {
	if s.phase == shutDown {
		s.end(errFinished)
	} else {
		s.end(errNoShutdown)
	}
}

func (s *server) inputEnded(err error) {
	switch {
	case s.phase == shutDown:
		s.end(errFinished)
	case errors.Is(err, io.EOF):
		s.end(errHungUp)
	default:
		s.end(fmt.Errorf("cannot read from the editor: %w", err))
	}
}

package lsp

import (
	"context"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
)

// pulls remembers when the client last asked for each open document's diagnostics. It asks again by itself
// after an edit, so it needs a refresh only when they change under a version that it has asked about.
type pulls struct {
	refresher *refresher
	// latest maps paths to a pull.
	latest sync.Map
}

type pull struct {
	version int32
	clock   uint64
}

func (r *request) pullDiagnostics(ctx context.Context, params *protocol.DocumentDiagnosticParams) (*protocol.FullDocumentDiagnosticReport, error) {
	if path, err := pathOf(params.TextDocument.URI); err == nil && r.snapshot.Document(path) != nil {
		r.pulls.latest.Store(path, pull{r.snapshot.Document(path).Version, r.snapshot.Clock()})
	}
	release(ctx)
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return &protocol.FullDocumentDiagnosticReport{Kind: "full", Items: r.diagnostics(s, r.snapshot.Diagnostics(s.File))}, nil
}

func (p *pulls) changed(snapshot *ide.Snapshot, document *ide.Document) {
	stored, _ := p.latest.Load(document.Path)
	if last, asked := stored.(pull); asked && last.version == document.Version && last.clock < snapshot.Clock() {
		p.refresher.request()
	}
}

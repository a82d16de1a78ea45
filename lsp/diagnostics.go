package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/parser"
)

var severities = map[analysis.Severity]protocol.DiagnosticSeverity{
	analysis.Error:   protocol.DiagnosticSeverityError,
	analysis.Warning: protocol.DiagnosticSeverityWarning,
	analysis.Hint:    protocol.DiagnosticSeverityHint,
}

func (r *request) publishDiagnostics(s *source) {
	params := &protocol.PublishDiagnosticsParams{URI: s.uri, Diagnostics: r.diagnostics(s, r.snapshot.Diagnostics(s.File))}
	if r.client.diagnosticVersions {
		params.Version.Set(s.document.Version)
	}
	r.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}

func (r *request) diagnostics(s *source, found []analysis.Diagnostic) []protocol.Diagnostic {
	converted := make([]protocol.Diagnostic, len(found))
	sources := map[string]*source{s.Path: s}
	for i, d := range found {
		converted[i] = protocol.Diagnostic{
			Range:    s.rangeOf(d.Span),
			Severity: severities[d.Severity],
			Code:     protocol.String(d.Rule),
			Source:   protocol.NewOptional("widl"),
			Message:  protocol.String(d.Message),
		}
		if !r.client.relatedInformation {
			continue
		}
		for _, related := range d.Related {
			if sources[related.Path] == nil {
				sources[related.Path] = r.imported(s, related.Path)
			}
			if home := sources[related.Path]; home != nil {
				information := protocol.DiagnosticRelatedInformation{Location: home.location(related.Span), Message: related.Message}
				converted[i].RelatedInformation = append(converted[i].RelatedInformation, information)
			}
		}
	}
	return converted
}

// imported gives an import in the version that a file was checked against, or nil.
func (r *request) imported(s *source, path string) *source {
	imports := s.Imports()
	if i := slices.IndexFunc(imports, func(file *analysis.File) bool { return file.Path == path }); i >= 0 {
		return r.sourceOf(imports[i])
	}
	return nil
}

func (r *request) quickFixes(ctx context.Context, s *source, selection parser.Span) (actions []protocol.CodeAction) {
	for _, d := range r.snapshot.Diagnostics(s.File) {
		if !locate.Touches(d.Span, selection) {
			continue
		}
		fixes, missing := r.navigator().ImportFixes(ctx, s.File, d)
		if d.Fix != nil {
			fixes = slices.Insert(fixes, 0, *d.Fix)
		}
		first := len(actions)
		for _, fix := range fixes {
			action := r.editingAction(s, fix.Title, protocol.CodeActionKindQuickFix, fix.Edits)
			if fix.Safe && r.client.preferredActions {
				action.IsPreferred = new(true)
			}
			actions = append(actions, action)
		}
		if missing != "" && r.client.createsFiles {
			creation := &protocol.CreateFile{Kind: "create", URI: uri.File(missing), Options: &protocol.CreateFileOptions{IgnoreIfExists: new(true)}}
			edit := &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{creation}}
			actions = append(actions, protocol.CodeAction{Title: "Create `" + filepath.Base(missing) + "`", Kind: new(protocol.CodeActionKindQuickFix), Edit: edit})
		}
		for i := first; i < len(actions); i++ {
			actions[i].Diagnostics = r.diagnostics(s, []analysis.Diagnostic{d})
		}
	}
	return actions
}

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

package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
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

func (r *request) quickFixes(s *source, selection parser.Span) []protocol.CodeAction {
	var fixable []analysis.Diagnostic
	for _, d := range r.snapshot.Diagnostics(s.File) {
		if d.Fix != nil && ide.Touches(d.Span, selection) {
			fixable = append(fixable, d)
		}
	}
	actions := make([]protocol.CodeAction, len(fixable))
	for i, diagnostic := range r.diagnostics(s, fixable) {
		fix := fixable[i].Fix
		actions[i] = protocol.CodeAction{
			Title:       fix.Title,
			Kind:        new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{diagnostic},
			Edit:        &protocol.WorkspaceEdit{},
		}
		r.addEdits(actions[i].Edit, s, fix.Edits)
		if fix.Safe && r.client.preferredActions {
			actions[i].IsPreferred = new(true)
		}
	}
	return actions
}

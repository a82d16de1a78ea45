package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// Severity says how grave a diagnostic is.
type Severity uint8

// The severities, gravest first.
const (
	Error Severity = iota
	Warning
	Hint
)

// String gives "error", "warning" or "hint".
func (s Severity) String() string {
	return [...]string{"error", "warning", "hint", "unknown"}[min(s, Hint+1)]
}

// A Diagnostic is a finding about a file. Its span and its fix count from the start of the file.
type Diagnostic struct {
	Span     parser.Span
	Severity Severity
	// Rule is the finding's stable name.
	Rule    string
	Message string
	// Fix is nil unless the writer's meaning is plain.
	Fix     *parser.Fix
	Related []Related
}

// Related is another place, perhaps in another file, that helps to explain a diagnostic.
type Related struct {
	Path    string
	Span    parser.Span
	Message string
}

const (
	ruleUndefinedName     = "undefined-name"
	ruleDuplicateName     = "duplicate-name"
	rulePrivateName       = "private-name"
	ruleCycle             = "cycle"
	ruleBadImport         = "bad-import"
	ruleWrongKind         = "wrong-kind"
	ruleWeightRange       = "weight-range"
	ruleWeightSum         = "weight-sum"
	ruleRoundedSum        = "rounded-sum"
	ruleMissingWeight     = "missing-weight"
	ruleBadChoice         = "bad-choice"
	ruleRepeatedEntry     = "repeated-entry"
	ruleBadPermutation    = "bad-permutation"
	ruleColumnMismatch    = "column-mismatch"
	ruleBoundaryMarker    = "boundary-marker"
	ruleLimit             = "limit"
	ruleTypographicQuotes = "typographic-quotes"
	ruleOperatorSpace     = "operator-space"
)

// A finding is a diagnostic whose spans count from the start of its declaration, so that it can be
// kept while the declaration moves.
type finding struct {
	Diagnostic
	// about is a reference whose declaration becomes the related place; nil for none.
	about *parser.Reference
}

func errorAt(span parser.Span, rule, format string, args ...any) finding {
	return finding{Diagnostic: Diagnostic{Span: span, Severity: Error, Rule: rule, Message: fmt.Sprintf(format, args...)}}
}

func warningAt(span parser.Span, rule, format string, args ...any) finding {
	f := errorAt(span, rule, format, args...)
	f.Severity = Warning
	return f
}

func (f finding) concerning(reference *parser.Reference) finding {
	f.about = reference
	return f
}

func (f finding) withFix(title string, edits ...parser.Edit) finding {
	f.Fix = &parser.Fix{Title: title, Edits: edits}
	return f
}

// report places a finding of a definition in the file.
func (f *File) report(d *Definition, found finding) {
	diagnostic := found.Diagnostic
	diagnostic.Span, diagnostic.Fix = d.Locate(found.Span), d.LocateFix(found.Fix)
	if found.about != nil {
		if file, target := f.Resolve(found.about); target != nil {
			diagnostic.Related = []Related{{file.Path, target.Locate(target.Name.Span), display.Quote(target.Name.Text) + " is declared here"}}
		}
	}
	f.Diagnostics = append(f.Diagnostics, diagnostic)
}

func sortDiagnostics(diagnostics []Diagnostic) {
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
}

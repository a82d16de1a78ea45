package ide

import (
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/parser"
)

// A pin marks an expression whose top realizations are on show. It moves with edits.
type pin struct {
	id       uint64
	span     parser.Span
	fragment bool
	// lostName is set, and span void, once an edit has taken a named declaration away. The pin waits
	// for that name, so that it survives cut and paste, undo, and a formatter.
	lostName string
}

// after gives the pin's place after an edit of a text.
func (p pin) after(text string, edit parser.Edit) (moved pin, survives bool) {
	at, growth := edit.Span, len(edit.Text)-(edit.Span.End-edit.Span.Start)
	switch {
	case p.lostName != "":
	case at.End <= p.span.Start:
		p.span = parser.Span{Start: p.span.Start + growth, End: p.span.End + growth}
	case at.Start == p.span.End && p.fragment && text[at.Start-1] == ' ':
		p.span.End += len(edit.Text) // The fragment's last term is being typed again.
	case at.Start >= p.span.End:
	case at.Contains(p.span):
		return p.replaced(text[p.span.Start:p.span.End], edit)
	case at.Start < p.span.Start:
		p.span = parser.Span{Start: at.Start + len(edit.Text), End: p.span.End + growth}
	case at.End > p.span.End:
		p.span.End = at.Start
	default:
		p.span.End += growth
	}
	return p, true
}

// replaced finds the pin again after an edit that took all of its source.
func (p pin) replaced(source string, edit parser.Edit) (moved pin, survives bool) {
	start := edit.Span.Start
	if strings.Count(edit.Text, source) == 1 {
		start += strings.Index(edit.Text, source)
		p.span = parser.Span{Start: start, End: start + len(source)}
		return p, true
	}
	if edit.Span == p.span && edit.Text != "" {
		p.span.End = start + len(edit.Text)
		return p, true
	}
	if name, _, named := strings.Cut(source, "="); named && !p.fragment {
		name, _, _ = strings.Cut(name, "[")
		p.lostName = parser.Normalize(strings.TrimSpace(name))
		return p, parser.IsName(p.lostName)
	}
	return p, false
}

func (p pin) target(file *analysis.File) (locate.Target, bool) {
	if p.lostName != "" {
		if d := file.Lookup(p.lostName); d != nil && d.IsExpression() {
			return locate.Whole(d), true
		}
		return locate.Target{}, false
	}
	span := locate.Trimmed(file.Syntax.Text, p.span)
	d := locate.DefinitionIn(file, span)
	switch {
	case d == nil || !d.IsExpression():
		return locate.Target{}, false
	case d.Expr == nil && p.fragment:
		return locate.Target{Definition: d, Span: span, Fragment: true}, true
	case d.Expr == nil:
		// An open bracket can swallow the lines below, whose pins must stay where they were.
		line := file.Syntax.Line(file.Syntax.LineAt(span.End))
		return locate.Target{Definition: d, Span: parser.Span{Start: span.Start, End: min(line.End, d.Range().End)}}, true
	case p.fragment:
		target := locate.Smallest(d, span).CutTo(span)
		target.Fragment = true
		return target, true
	}
	return locate.Whole(d), true
}

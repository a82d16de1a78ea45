package analysis

import "github.com/widl-lang/widl/parser"

// Slice gives the expression that a sequence's terms Args[from:to] make by themselves. It is nil unless
// there is at least one.
func (e *Expr) Slice(from, to int) *Expr {
	if e == nil || from < 0 || from >= to || to > len(e.Args) {
		return nil
	}
	terms := e.Args[from:to:to]
	if len(terms) == 1 {
		return terms[0]
	}
	span := parser.Span{Start: terms[0].Span.Start, End: terms[len(terms)-1].Span.End}
	return (&Expr{Kind: Sequence, Span: span, Args: terms}).finish()
}

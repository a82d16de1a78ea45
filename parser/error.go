package parser

import "fmt"

// An Error is a syntax error, worded for the file's writer.
type Error struct {
	Span Span
	// Rule is the stable name under which the linter reports the error.
	Rule    string
	Message string
	// Fix is nil unless the writer's meaning is plain.
	Fix *Fix
}

func (e *Error) Error() string { return e.Message }

// A Fix is a set of edits that do not overlap, to be applied together.
type Fix struct {
	Title string
	Edits []Edit
	// Safe fixes cannot change what a file means.
	Safe bool
}

// An Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// LocateFix turns a fix of the statement into a fix of the file. It passes nil through.
func (d Declaration) LocateFix(fix *Fix) *Fix {
	if fix == nil {
		return nil
	}
	located := &Fix{Title: fix.Title, Safe: fix.Safe, Edits: make([]Edit, len(fix.Edits))}
	for i, edit := range fix.Edits {
		located.Edits[i] = Edit{d.Locate(edit.Span), edit.Text}
	}
	return located
}

const (
	ruleSyntax        = "syntax"
	ruleEncoding      = "encoding"
	ruleLimit         = "limit"
	ruleDecimalComma  = "decimal-comma"
	ruleOperatorSpace = "operator-space"
)

func syntaxError(span Span, format string, args ...any) *Error {
	return &Error{Span: span, Rule: ruleSyntax, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) under(rule string) *Error {
	e.Rule = rule
	return e
}

// adding puts advice after the message.
func (e *Error) adding(advice string) *Error {
	e.Message += "; " + advice
	return e
}

func (e *Error) withSafeFix(title string, edits ...Edit) *Error {
	e.Fix = &Fix{Title: title, Edits: edits, Safe: true}
	return e
}

// withGuess attaches a fix for which another reading of the text is possible.
func (e *Error) withGuess(title string, edits ...Edit) *Error {
	e.Fix = &Fix{Title: title, Edits: edits}
	return e
}

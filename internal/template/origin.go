package template

import (
	"fmt"

	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/parser"
)

// A Branch is an argument of an `if` or a `case`. An `if` has a second even where none is written.
type Branch struct {
	Form  *parser.Form
	Index int
}

// An Origin is what the tools know of an expression beyond its meaning.
type Origin struct {
	// Words are an atom's as prose writes them. They are nil where its text tells all.
	Words []prose.Word
	// HasWords says that the expression, or an atom within it, has Words.
	HasWords bool
	// Expanded says that the expression, or a part of it, comes from a template.
	Expanded bool
	// Owner is set on a reference that expansion made, to share a part or to stand for an argument. It is the
	// statement in which the spans of what it refers to count.
	Owner *parser.Statement
	// Distribution spells that of an interleave as it is written between braces. It is nil if there is none.
	Distribution fmt.Stringer
}

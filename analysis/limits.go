package analysis

import (
	"fmt"

	"github.com/widl-lang/widl/parser"
)

// Limits past which an expression is refused. All apply with references expanded.
const (
	maxDepth    = 10_000
	maxVertices = 10_000_000
	maxWords    = 10_000_000
	maxColumns  = 100
	// Names that only pass on another name add no atom or vertex, but take time to follow.
	maxReferences = 10_000_000
	maxSteps      = 3e9
)

// maxFiles bounds the files that one file reaches by imports. Linked folders can make them endless.
const maxFiles = 10_000

// exceededLimit says which limit an expression passes, or is empty.
func (e *Expr) exceededLimit() string {
	const expanded = "with its references expanded, this expression "
	switch f := &e.facts; {
	case f.atoms > parser.MaxAtoms:
		return fmt.Sprintf(expanded+"has more than the limit of %d atoms", parser.MaxAtoms)
	case f.depth > maxDepth:
		return fmt.Sprintf(expanded+"nests deeper than the limit of %d levels", maxDepth)
	case f.vertices > maxVertices:
		return fmt.Sprintf(expanded+"has more than the limit of %d vertices", maxVertices)
	case f.longest > maxWords:
		return fmt.Sprintf(expanded+"can be longer than the limit of %d words", maxWords)
	case f.references > maxReferences:
		return fmt.Sprintf(expanded+"follows more than the limit of %d references", maxReferences)
	case f.effort.steps() > maxSteps:
		return "this expression has too many derivations to count within the limit of a few seconds; " +
			"split its largest interleaves, or lock their arguments"
	}
	return ""
}

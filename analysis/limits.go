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
	// Counting shuffles takes time quadratic in the spread, at each interleave that allows them.
	maxSpread       = 2_000
	maxNestedSpread = 20_000
)

// maxFiles bounds the files that one file reaches by imports. Linked folders can make them endless.
const maxFiles = 10_000

// exceededLimit says which limit an expression passes, or is empty.
func (e *Expr) exceededLimit() string {
	const (
		expanded = "with its references expanded, this expression "
		remedy   = "; lock some arguments, or allow no shuffles with `{perms -> 1}`"
	)
	switch f := &e.facts; {
	case f.atoms > parser.MaxAtoms:
		return fmt.Sprintf(expanded+"has more than the limit of %d atoms", parser.MaxAtoms)
	case f.depth > maxDepth:
		return fmt.Sprintf(expanded+"nests deeper than the limit of %d levels", maxDepth)
	case f.vertices > maxVertices:
		return fmt.Sprintf(expanded+"has more than the limit of %d vertices", maxVertices)
	case f.longest > maxWords:
		return fmt.Sprintf(expanded+"can be longer than the limit of %d words", maxWords)
	case e.shuffles() && e.spread() > maxSpread:
		return fmt.Sprintf("the length of an interleave here varies by %d units, and the limit is %d where shuffles are allowed"+remedy, e.spread(), maxSpread)
	case f.nestedSpread > maxNestedSpread:
		return fmt.Sprintf("the lengths of the nested interleaves here vary by more than %d units in all, the limit where shuffles are allowed"+remedy, maxNestedSpread)
	}
	return ""
}

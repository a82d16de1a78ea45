// Package compose lets an application build a WIDL-expression once, and have it both as a checked
// expression and as readable source with the same meaning.
package compose

import (
	"fmt"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// A Node is an immutable expression, which may be used in many places and by many goroutines. A fault in
// building one passes up to all that hold it, and is reported by [Node.Expr] and [Source].
type Node struct {
	expr *analysis.Expr
	err  error
	args []*Node
	// comment belongs to a named node.
	comment string
	// distribution is that of an interleave, as it is written between braces.
	distribution string
	// Only [FromExprs] sets these. even says that a choice needs no weights written, isRoot that a name must be kept,
	// and depth counts the operators below.
	even, isRoot bool
	depth        int
}

// Expr gives the checked expression.
func (n *Node) Expr() (*analysis.Expr, error) { return n.expr, n.err }

func assemble(parts analysis.Parts, args ...*Node) *Node {
	for _, arg := range args {
		if arg.err != nil {
			return &Node{err: arg.err}
		}
	}
	parts.Args = make([]*analysis.Expr, len(args))
	for i, arg := range args {
		parts.Args[i] = arg.expr
	}
	expr, err := analysis.Assemble(parts)
	return &Node{expr: expr, err: err, args: append([]*Node(nil), args...)}
}

// Eps is the unit with no words.
func Eps() *Node { return assemble(analysis.Parts{Kind: analysis.Epsilon}) }

// Atom is one unit that holds any text, of one word or several. With no words it is [Eps].
func Atom(text string) *Node {
	if text = parser.Normalize(strings.ToValidUTF8(text, "\uFFFD")); text == "" {
		return Eps()
	}
	return assemble(analysis.Parts{Kind: analysis.Atom, Text: text})
}

// Words is a sequence of atoms.
func Words(words ...string) *Node {
	atoms := make([]*Node, len(words))
	for i, word := range words {
		atoms[i] = Atom(word)
	}
	return Sequence(atoms...)
}

// Phrase is words that nothing may come between: a lock around them, if there are several.
func Phrase(words ...string) *Node {
	if len(words) < 2 {
		return Words(words...)
	}
	return Lock(Words(words...))
}

// Sequence is its terms in order. With none it is [Eps].
func Sequence(terms ...*Node) *Node {
	switch len(terms) {
	case 0:
		return Eps()
	case 1:
		return terms[0]
	}
	return assemble(analysis.Parts{Kind: analysis.Sequence}, terms...)
}

// Lock fuses the units of its body.
func Lock(body *Node) *Node { return assemble(analysis.Parts{Kind: analysis.Lock}, body) }

// A Choice is an argument of [Or], with a weight for each column.
type Choice struct {
	Node    *Node
	Weights []float64
}

// Or takes one of its choices. Weights are rounded as [Round] does, and never rescaled.
func Or(choices ...Choice) *Node {
	args, rows := make([]*Node, len(choices)), make([]analysis.Weights, len(choices))
	for i, choice := range choices {
		args[i], rows[i] = choice.Node, roundAll(choice.Weights)
	}
	return assemble(analysis.Parts{Kind: analysis.Choice, Weights: rows}, args...)
}

func roundAll(weights []float64) analysis.Weights {
	row := make(analysis.Weights, len(weights))
	for column, weight := range weights {
		row[column] = display.Round(weight)
	}
	return row
}

// An Order shares an interleave's weight among its permutations. Neither allows a shuffle.
type Order string

// The orders.
const (
	Uniform         Order = "uniform"
	MovementPenalty Order = "exp_mov_pen"
)

// Interleave takes its arguments in any order.
func Interleave(order Order, args ...*Node) *Node {
	if len(args) < 2 {
		return Sequence(args...)
	}
	n := assemble(analysis.Parts{Kind: analysis.Interleave, Penalized: order == MovementPenalty}, args...)
	n.distribution = "perms -> " + string(order) + " 1"
	return n
}

// Swap is an [Interleave] of two under [MovementPenalty], with a row of weights for keeping their order and
// another for changing it. They are rounded as [Round] does.
func Swap(first, second *Node, kept, changed []float64) *Node {
	rows := []analysis.Weights{roundAll(kept), roundAll(changed)}
	n := assemble(analysis.Parts{Kind: analysis.Interleave, Penalized: true, Weights: rows}, first, second)
	n.distribution = "1 2 ->" + spellWeights(rows[0]) + ", other perms -> " + string(MovementPenalty) + spellWeights(rows[1])
	return n
}

// Named is a reference to a declaration of body, under a comment, which may be empty or have several lines.
// [Source] declares it once however often it is used, and adds a number to a name that is already taken.
func Named(name, comment string, body *Node) *Node {
	if name = parser.Normalize(name); !parser.IsName(name) {
		return &Node{err: fmt.Errorf("%q is not a name", name)}
	}
	n := assemble(analysis.Parts{Kind: analysis.Reference, Text: name}, body)
	n.comment = comment
	return n
}

package compose

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
)

// FromExpr gives a named node with the meaning of a checked expression. Of the parts that expansion shared, only those
// that are large and repeated keep a name.
func FromExpr(name string, e *analysis.Expr) *Node {
	c := converter{nodes: map[*analysis.Expr]*Node{}, uses: map[*analysis.Expr]int{}}
	for e.Kind == analysis.Reference {
		e = e.Args[0]
	}
	c.count(e)
	return Named(name, "", c.convert(e))
}

// A converter's maps are keyed by the targets of references.
type converter struct {
	nodes map[*analysis.Expr]*Node
	uses  map[*analysis.Expr]int
}

func (c *converter) count(e *analysis.Expr) {
	for _, arg := range e.Args {
		if e.Kind == analysis.Reference {
			if c.uses[arg]++; c.uses[arg] > 1 {
				return
			}
		}
		c.count(arg)
	}
}

func (c *converter) convert(e *analysis.Expr) *Node {
	if e.Kind == analysis.Reference {
		return c.reference(e)
	}
	n := &Node{expr: e, even: e.Kind == analysis.Choice}
	for i, arg := range e.Args {
		n.args = append(n.args, c.convert(arg))
		n.depth = max(n.depth, n.args[i].depth+1)
		n.even = n.even && slices.Equal(e.Weights[i], analysis.Weights{1 / float64(len(e.Args))})
	}
	if distribution := e.Origin().Distribution; distribution != nil {
		n.distribution = distribution.String()
	}
	return n
}

func (c *converter) reference(e *analysis.Expr) *Node {
	const mostWords, deepest = 4, 8
	target := e.Args[0]
	if c.nodes[target] == nil {
		n := c.convert(target)
		small := n.depth <= 1 && len(n.args) <= mostWords && n.expr.Kind != analysis.Choice
		if e.Origin().Owner == nil || !small && (c.uses[target] > 1 || n.depth > deepest) {
			n = Named(e.Text[strings.LastIndexByte(e.Text, '.')+1:], "", n)
		}
		c.nodes[target] = n
	}
	return c.nodes[target]
}

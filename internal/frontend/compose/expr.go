package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
)

// FromExprs gives roots for [Source] with the meanings of checked expressions, under names that may be empty. Of the
// parts that expansion shared, only those that are large and repeated keep a name.
func FromExprs(names []string, exprs []*analysis.Expr) []*Node {
	c := converter{nodes: map[*analysis.Expr]*Node{}, uses: map[*analysis.Expr]int{}}
	roots, bodies := make([]*Node, len(exprs)), make([]*analysis.Expr, len(exprs))
	for i, e := range exprs {
		if names[i] != "" {
			// Its body follows once all roots are known, since they may refer to one another.
			roots[i] = Named(names[i], "", Eps())
			roots[i].isRoot, c.nodes[e] = true, cmp.Or(c.nodes[e], roots[i])
		}
		bodies[i] = e
	}
	for i, e := range bodies {
		for e.Kind == analysis.Reference && c.nodes[e.Args[0]] == nil {
			e = e.Args[0]
		}
		bodies[i] = e
		c.count(e)
	}
	for i, e := range bodies {
		if body := c.convert(e); roots[i] == nil {
			roots[i] = &Node{expr: &analysis.Expr{Kind: analysis.Sequence}, args: []*Node{body}}
		} else {
			roots[i].args[0] = body
		}
	}
	return roots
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

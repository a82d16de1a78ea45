package locate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// A Weighting is a distribution that the user points at, with an operator that it weights.
type Weighting struct {
	// Span is what was pointed at, and counts from the start of the file.
	Span parser.Span
	// Named is the distribution's declaration, if it has one, and NamedIn the file of that.
	Named   *analysis.Definition
	NamedIn *analysis.File
	// Operator is nil if there is none, or it is broken.
	Operator *analysis.Expr
	// User is the declaration that holds Operator. It is nil if the operator is made up, for want of a use.
	User *analysis.Definition
}

// WeightingUnder finds the subscript, the inline weights or the named distribution at an offset.
func WeightingUnder(file *analysis.File, offset int) (w Weighting, found bool) {
	span := parser.Span{Start: offset, End: offset + 1}
	d := DefinitionIn(file, span)
	if d == nil || d.Body == nil || inComment(file.Syntax, span) {
		return w, false
	}
	if distribution, ok := d.Body.(*parser.Distribution); ok {
		w = Weighting{Span: d.Range(), Named: d, NamedIn: file}
		if w.User, w.Operator = firstWeighted(file, d); w.User == nil {
			w.Operator = madeUpOperator(d, distribution)
		}
		return w, true
	}
	parser.Walk(d.Body, func(node parser.Node) bool {
		if operator, ok := node.(*parser.Operator); ok {
			for _, weights := range weightSpans(operator) {
				if d.Locate(weights).Contains(span) {
					w, found = Weighting{Span: d.Locate(weights), User: d, Operator: OperatorOf(d, operator)}, true
					if name, ok := operator.Subscript.(*parser.Reference); ok {
						w.NamedIn, w.Named = file.Resolve(name)
					}
				}
			}
		}
		return d.Locate(node.Range()).Contains(span)
	})
	return w, found
}

// OperatorOf gives an operator's expression. It is nil if that is broken, or if the examples leave only a part of it.
func OperatorOf(d *analysis.Definition, operator *parser.Operator) *analysis.Expr {
	if e := Smallest(d, d.Locate(operator.Span)).Expr; e != nil && e.Span == operator.Span {
		return e
	}
	return nil
}

func weightSpans(operator *parser.Operator) (spans []parser.Span) {
	if operator.Subscript != nil {
		return []parser.Span{operator.Subscript.Range()}
	}
	for _, argument := range operator.Arguments {
		if weights := argument.Weights; weights != nil {
			spans = append(spans, parser.Span{Start: weights[0].Start, End: weights[len(weights)-1].End})
		}
	}
	return spans
}

// firstWeighted gives the file's first sound operator that uses a named distribution.
func firstWeighted(file *analysis.File, named *analysis.Definition) (user *analysis.Definition, weighted *analysis.Expr) {
	for _, d := range file.Definitions {
		if d.Expr == nil || !strings.Contains(d.Text, "{") {
			continue
		}
		parser.Walk(d.Body, func(node parser.Node) bool {
			if operator, ok := node.(*parser.Operator); ok && weighted == nil {
				if name, ok := operator.Subscript.(*parser.Reference); ok {
					if _, meant := file.Resolve(name); meant == named {
						weighted = OperatorOf(d, operator)
					}
				}
			}
			return weighted == nil
		})
		if weighted != nil {
			return d, weighted
		}
	}
	return nil, nil
}

// madeUpOperator gives a distribution as many arguments as its entries imply, or nil if they do not say.
func madeUpOperator(d *analysis.Definition, distribution *parser.Distribution) *analysis.Expr {
	// A hover measures so small an operator at once, as it must: the operator is new at every hover.
	const mostArguments = 63
	ordered := 0
	for _, entry := range distribution.Entries {
		if ordered = max(ordered, len(entry.Indices)); len(entry.Indices) == 1 {
			ordered = max(ordered, len(entry.Indices[0]))
		}
	}
	try := func(keyword string, count int) *analysis.Expr {
		if count > mostArguments {
			return nil
		}
		expr, _ := analysis.Compile(fmt.Sprintf("%s%s(%s)", keyword, d.Source(distribution.Span), strings.Repeat("a,", count)))
		return expr
	}
	if choice := try("or", len(distribution.Entries)); choice != nil {
		return choice
	}
	return try("interleave", ordered)
}

// MovementPenalty gives the log10 factor by which `exp_mov_pen`, where it applies, lowers an unlisted order.
func MovementPenalty(merges analysis.Merges, order []int) float64 {
	distance := 0
	for argument := 0; merges.Penalized && argument < len(order); argument++ {
		jump := slices.Index(order, argument) - slices.Index(order, argument-1) - 1
		distance += max(jump, -jump)
	}
	return -math.Log10E * float64(distance)
}

// NamedUnder gives the declaration that a target stands for, by a reference or as a whole, or nil.
func NamedUnder(file *analysis.File, target Target) (*analysis.File, *analysis.Definition) {
	if expect, ok := target.Definition.Body.(*parser.Expect); ok {
		return file.Resolve(expect.Target)
	}
	switch {
	case target.Span == target.Definition.Range() && target.Definition.Name != nil:
		return file, target.Definition
	case target.Expr.Kind == analysis.Reference && target.Expr.Origin().Owner == nil:
		named := SiteOf(file, target).Argument(0)
		return named.File, named.Definition
	}
	return nil, nil
}

package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// A finding is a diagnostic whose spans count from the start of its declaration, so that it can be kept
// while the declaration moves.
type finding struct {
	analysis.Diagnostic
	// distribution, if set, names the declaration that is the related place, and from which the fix counts.
	distribution *parser.Reference
	// spell, if set, gives the finding in full. Most unknown words of a foreign text are never shown.
	spell func() finding
}

func (f *finding) fix(safe bool, title string, edits ...parser.Edit) {
	if len(edits) > 0 {
		f.Fix = &parser.Fix{Title: title, Edits: edits, Safe: safe}
	}
}

// A pass runs the rules on one declaration after another.
type pass struct {
	*run
	*analysis.Definition
	rules []*Rule
	rule  *Rule
	found []finding
	// fingerprints holds those of the declaration's operators.
	fingerprints map[*parser.Operator]uint64
	// namesInDoubt reports whether an error in the file may hide a use of a name.
	namesInDoubt, hasExpression func() bool
}

// An operator is the syntax of a lock, a choice or an interleave, with its meaning and its surroundings.
type operator struct {
	*parser.Operator
	// expr is nil if the operator depends on values.
	expr *analysis.Expr
	// nested says that it lies within another operator. within is the nearest lock or interleave, or nil.
	nested bool
	within *parser.Operator
}

func (r *run) newPass() *pass {
	return &pass{
		run:   r,
		rules: slices.DeleteFunc(slices.Clone(checks), func(rule *Rule) bool { return rule.levelUnder(r.settings) == Off }),
		namesInDoubt: sync.OnceValue(func() bool {
			return slices.ContainsFunc(r.file.Diagnostics, func(d analysis.Diagnostic) bool {
				return d.Rule == undefinedName.Name || d.Rule == duplicateName.Name
			})
		}),
		hasExpression: sync.OnceValue(func() bool {
			return slices.ContainsFunc(r.file.Definitions, (*analysis.Definition).IsExpression)
		}),
	}
}

func (p *pass) check(d *analysis.Definition) []finding {
	p.Definition, p.found, p.fingerprints = d, nil, nil
	for _, p.rule = range p.rules {
		if p.rule.declaration != nil {
			p.rule.declaration(p)
		}
	}
	parser.Walk(d.Body, func(node parser.Node) bool {
		if atom, isAtom := node.(*parser.Atom); isAtom {
			for _, p.rule = range p.rules {
				if p.rule.atom != nil {
					p.rule.atom(p, atom)
				}
			}
		}
		return true
	})
	if d.Expr != nil {
		p.visitSyntax(d.Body, operator{})
	}
	return p.found
}

// visitSyntax goes down to the parts that need no expansion.
func (p *pass) visitSyntax(node parser.Node, o operator) {
	if p.IsPlain(node) {
		var operators []*parser.Operator
		parser.Walk(node, func(node parser.Node) bool {
			if operator, isOperator := node.(*parser.Operator); isOperator {
				operators = append(operators, operator)
			}
			return true
		})
		if operators != nil {
			p.visit(p.Part(node), operators, o)
		}
		return
	}
	switch node := node.(type) {
	case *parser.Operator:
		o.Operator = node
		o = p.checkOperator(o)
	case *parser.Form, *parser.Use:
		o.nested = true
	}
	parser.Walk(node, func(inner parser.Node) bool {
		if inner != node {
			p.visitSyntax(inner, o)
		}
		return inner == node
	})
}

// checkOperator gives the surroundings of the operator's arguments.
func (p *pass) checkOperator(o operator) operator {
	for _, p.rule = range p.rules {
		if p.rule.operator != nil && (o.expr != nil || p.rule.bySyntax) {
			p.rule.operator(p, o)
		}
	}
	if o.nested = true; o.Kind != parser.Or {
		o.within = o.Operator
	}
	return o
}

// visit pairs an expression's operators with their syntax, which lists them in the same order, and gives
// the rest of that list.
func (p *pass) visit(e *analysis.Expr, syntax []*parser.Operator, o operator) []*parser.Operator {
	switch e.Kind {
	case analysis.Reference:
		return syntax
	case analysis.Lock, analysis.Choice, analysis.Interleave:
		o.Operator, o.expr, syntax = syntax[0], e, syntax[1:]
		o = p.checkOperator(o)
	}
	for _, arg := range e.Args {
		syntax = p.visit(arg, syntax, o)
	}
	return syntax
}

func (p *pass) checkUnused(d *analysis.Definition) []finding {
	p.Definition, p.found = d, nil
	for _, p.rule = range p.rules {
		if p.rule.unused != nil {
			p.rule.unused(p)
		}
	}
	return p.found
}

// report adds a finding of the current rule. The pointer holds until the next call.
func (p *pass) report(span parser.Span, format string, args ...any) *finding {
	p.found = append(p.found, finding{Diagnostic: diagnostic(p.rule, span, format, args...)})
	return &p.found[len(p.found)-1]
}

func diagnostic(rule *Rule, span parser.Span, format string, args ...any) analysis.Diagnostic {
	return analysis.Diagnostic{Span: span, Rule: rule.Name, Message: fmt.Sprintf(format, args...)}
}

// head is where a finding about the whole declaration goes: its name, or else its first line.
func (p *pass) head() parser.Span {
	if p.Name != nil {
		return p.Name.Span
	}
	if end := strings.IndexAny(p.Text, "\r\n"); end >= 0 {
		return parser.Span{End: end}
	}
	return parser.Span{End: len(p.Text)}
}

package analysis

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// This file is the entrance to templates. plan.go checks one, and the expand files make its expression.

// Expand gives a template's expression for some values: nil, strings, bools, numbers as [json.Number], int or
// float64, and []any and map[string]any of those. No example stands in for a missing value. The error names the input or
// the form that is at fault. A definition with no inputs takes no values, and gives its Expr.
func (d *Definition) Expand(values map[string]any) (*Expr, error) {
	return d.expand(newExpander(), values)
}

// Branches is for this module's own tools. It gives the branches of `if` and `case` that an `expect` line takes, or that
// any other sound declaration takes with some values.
func (d *Definition) Branches(values map[string]any) map[template.Branch]bool {
	x := newExpander()
	x.taken = map[template.Branch]bool{}
	if line, isExpect := d.Body.(*parser.Expect); isExpect && d.Tested() != nil {
		b := &builder{outcome: &outcome{uses: d.outcome.uses, inputs: d.outcome.inputs}, statement: d.Statement}
		b.language = func() language.Tag { return *cmp.Or(d.outcome.tag, &language.English) }
		if target := b.meaningOf(line.Target).plan; line.Use == nil && target != nil {
			x.whole(target, target.examples)
		} else {
			b.expectation(line, x)
		}
	} else {
		_, _ = d.expand(x, values) // Those before a failure were still taken.
	}
	return x.taken
}

func (d *Definition) expand(x *expander, values map[string]any) (*Expr, error) {
	if d.Expr == nil {
		return nil, errors.New("there is no expression: the declaration has an error, or is not an expression")
	}
	var inputs *template.Type
	if d.plan != nil {
		inputs = d.plan.Inputs
	}
	given := make(map[string]*template.Value, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		name := norm.NFC.String(key)
		if inputs.Field(name) == nil {
			return nil, inputs.Unknown("", name)
		}
		var err error
		if given[name], err = template.ValueOf(values[key], name); err != nil {
			return nil, err
		}
	}
	if d.plan == nil || inputs == nil && x.taken == nil {
		return d.Expr, nil
	}

	if e := x.whole(d.plan, given); x.failure == nil {
		return e, nil
	}
	return nil, cmp.Or(x.misfit, errors.New(x.failure.Message))
}

// Tested gives what an `expect` line tests: its target, with the examples for any input that the line does not set. It
// is nil if either is broken, and for any other declaration.
func (d *Definition) Tested() *Expr { return d.outcome.tested }

// IsPlain reports whether a part of a sound expression needs no expansion. Its [Expr] then follows its syntax.
func (d *Definition) IsPlain(part parser.Node) bool {
	return d.plan == nil || d.plan.steps[d.plan.body] == nil || part != d.Body && d.plan.steps[part] == nil
}

// Part expands with the examples a part that is not plain, or a largest one that is. It also takes a new sequence of
// such parts. Names that `each` and `pick` bind have their first values. It gives nil if the part is nothing or fails.
func (d *Definition) Part(part parser.Node) *Expr {
	if part == d.Body || d.plan == nil {
		return d.Expr
	}
	if e := d.plan.plain[part]; e != nil {
		return e
	}
	x := newExpander()
	s := x.enter(d.plan, d.plan.examples)
	for _, binder := range template.BindersAround(d.plan.body, part.Range()) {
		s = x.firstScope(binder, s)
	}
	if e := x.marked(x.expand(part, s)); x.failure == nil {
		return e
	}
	return nil
}

// template checks a declaration that needs expansion, and expands it with its examples.
func (b *builder) template(p *plan) {
	if !b.complete(p) {
		return
	}
	x := newExpander()
	if e := x.whole(p, p.examples); x.failure != nil {
		// A warning may have foreseen this very failure, and has the fix.
		foreseen := func(f finding) bool { return f.Span == x.failure.Span && f.Rule == x.failure.Rule }
		if i := slices.IndexFunc(b.findings, foreseen); i >= 0 {
			b.findings[i].Severity = Error
		} else {
			b.add(*x.failure)
		}
	} else {
		b.result.expr, b.result.plan, p.isNothing = e, p, x.wasNothing
	}
}

func (b *builder) expectation(line *parser.Expect, x *expander) {
	target := b.meaningOf(line.Target)
	if line.Use == nil {
		b.tested = target.expr
		return
	}
	p := b.planFor(line.Use)
	if !b.complete(p) {
		return
	}
	values := maps.Clone(target.plan.examples)
	for i, value := range x.arguments(line.Use, x.enter(p, nil)) {
		name := line.Use.Arguments[i].Name.Text
		if values[name] = value; value != nil && value.Kind != template.Expression {
			values[name], _ = template.ValueOf(template.Data(line.Use.Arguments[i].Value.(*parser.Literal)), name)
		}
	}
	if x.failure == nil {
		b.tested = x.whole(target.plan, values)
		x.blame(line.Use.Target)
	}
	if x.failure != nil {
		b.tested = nil
		b.add(*x.failure)
	}
}

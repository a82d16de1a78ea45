package refactor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// This file keeps values in reach when text moves into or out of a template.

// inputsFor gives the brackets that declare, and those that pass on, the values that some terms read from outside.
// Both are empty if there are none.
func (s *site) inputsFor(terms []parser.Node) (inputs, arguments string) {
	span, report := spanOf(terms), template.Resolve(s.Statement)
	present := map[string]bool{}
	for _, node := range s.path {
		form, isForm := node.(*parser.Form)
		if !isForm || form.Kind != parser.If || !form.Arguments[0].Contains(span) {
			continue
		}
		variable, isVariable := form.Head.(*parser.Variable)
		for i := 0; isVariable && i < len(variable.Path); i++ {
			present[(&parser.Variable{Path: variable.Path[:i+1]}).String()] = true
		}
	}
	var declared, passed []string
	for _, term := range terms {
		parser.Walk(term, func(node parser.Node) bool {
			if variable, isVariable := node.(*parser.Variable); isVariable {
				if field := report.Reads[variable][0]; !span.Contains(field.Places[0]) && !slices.Contains(passed, "$"+field.Name) {
					declared, passed = append(declared, s.declaration(field, field.Name, present, variable)), append(passed, "$"+field.Name)
				}
			}
			return true
		})
	}
	if declared == nil {
		return "", ""
	}
	return "[" + strings.Join(declared, ", ") + "]", "[" + strings.Join(passed, ", ") + "]"
}

// declaration spells a field with its example. What an `if` outside has found to be present is no longer optional.
func (s *site) declaration(field *template.Field, path string, present map[string]bool, read *parser.Variable) string {
	name := field.Name
	if field.Optional && !present[path] {
		name += "?"
	}
	switch {
	case field.Type.KindOrAny() == template.Record:
		var fields []string
		for _, inner := range field.Type.Fields {
			fields = append(fields, s.declaration(inner, path+"."+inner.Name, present, read))
		}
		return name + ": {" + strings.Join(fields, ", ") + "}"
	case field.Type.KindOrAny() == template.Expression:
		for first := range locate.Smallest(s.Definition, s.Locate(read.Span)).Expr.Samples(context.Background(), analysis.SampleOptions{}) {
			return name + ": " + template.Quote(cmp.Or(first, field.Name))
		}
	case field.Example != nil && (field.Example.Kind != parser.NullLiteral || name != field.Name):
		return name + ": " + lexical.Scan(s.Text, field.Example.Span).String()
	}
	return name + ": " + template.Quote(field.Name)
}

// spreadsIn reports whether a term is an `each` that is a whole argument, which a name could not stand for.
func spreadsIn(parent, term parser.Node) bool {
	form, isForm := parent.(*parser.Form)
	_, isOperator := parent.(*parser.Operator)
	return (isOperator || isForm && (form.Kind == parser.List || form.Kind == parser.Join)) && template.Spreads(parser.Argument{Body: term})
}

// wouldCapture reports whether a reference in some text would be read as a value at a place.
func (s *site) wouldCapture(place parser.Span, text string) (captured bool) {
	names := template.NamesAt(s.Statement, place)
	if names == nil {
		return false
	}
	for _, d := range parser.Parse("(" + text + "\n)").Declarations {
		lexical.EachReference(d, func(reference *parser.Reference) {
			captured = captured || slices.Contains(names, cmp.Or(reference.Namespace, &reference.Name).Text)
		})
	}
	return captured
}

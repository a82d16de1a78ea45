package main

import "github.com/widl-lang/widl/parser"

// template marks the parts of a template's node that [parser.Walk] does not reach.
func (r *reader) template(node parser.Node) {
	switch node := node.(type) {
	case *parser.Variable:
		// The grammars do not know what is bound, so they read a record's name as a namespace.
		last := len(node.Path) - 1
		for _, name := range node.Path[:last] {
			r.token(name, "namespace")
		}
		r.token(node.Path[last], "reference")
	case *parser.Use:
		r.node(node, "use")
		for _, argument := range node.Arguments {
			if argument.Name.Start == argument.Start {
				r.key(argument)
			}
		}
	case *parser.Form:
		r.node(node, node.Kind.String())
		r.token(node.Keyword, "operator")
		for _, name := range node.Names {
			r.token(name, "key")
		}
		r.fields(node.Options)
		for _, label := range node.Labels {
			r.text(label, "label")
		}
	case *parser.Literal:
		r.literal(node)
	}
}

func (r *reader) literal(node *parser.Literal) {
	switch node.Kind {
	case parser.TextLiteral:
		r.text(node, "function") // Only the name of a word form has no quotes.
	case parser.NumberLiteral:
		r.token(node, "number")
	case parser.NullLiteral, parser.FlagLiteral:
		r.token(node, "constant")
	case parser.ListLiteral:
		r.node(node, "items")
		for _, item := range node.Items {
			r.literal(item)
		}
	case parser.RecordLiteral:
		r.node(node, "record")
		r.fields(node.Fields)
	}
}

// text marks a node as a string if it is quoted.
func (r *reader) text(node parser.Node, otherwise string) {
	if r.declaration.Text[node.Range().Start] == '"' {
		r.token(node, "string")
	} else {
		r.token(node, otherwise)
	}
}

func (r *reader) fields(fields []*parser.Field) {
	for _, field := range fields {
		r.key(field)
		r.template(field.Value)
	}
}

func (r *reader) key(field *parser.Field) {
	r.node(field, "field")
	r.token(field.Name, "key")
}

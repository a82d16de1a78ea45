package template

import "github.com/widl-lang/widl/parser"

// Spreads reports whether an argument is an `each`, which can give any number of arguments.
func Spreads(argument parser.Argument) bool {
	form, isForm := argument.Body.(*parser.Form)
	return isForm && form.Kind == parser.Each
}

// BindersAround gives the forms whose names can be read at a place in a body, outermost first.
func BindersAround(body parser.Node, place parser.Span) (binders []*parser.Form) {
	parser.Walk(body, func(node parser.Node) bool {
		form, isForm := node.(*parser.Form)
		if isForm && len(form.Names) > 0 && form.Open < place.Start && place.End < form.End {
			binders = append(binders, form)
		}
		return node.Range().Contains(place)
	})
	return binders
}

// NamesAt gives the names of the values that can be read at a place.
func NamesAt(statement *parser.Statement, place parser.Span) (names []string) {
	for i := 0; statement.Inputs != nil && i < len(statement.Inputs.Fields); i++ {
		names = append(names, statement.Inputs.Fields[i].Name.Text)
	}
	for _, form := range BindersAround(statement.Body, place) {
		for _, name := range form.Names {
			names = append(names, name.Text)
		}
	}
	return names
}

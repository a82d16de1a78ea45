package cover

import (
	"cmp"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// A need is what the forms that read a value can tell apart.
type need struct {
	labels []string
	// counted says that a count decides a form, and open that a `case` has an `other`.
	counted, open bool
}

// needs holds those of a template's inputs and their parts. A name that `each` binds has the type of its list's items.
type needs struct {
	inputs *template.Type
	byType map[*template.Type]*need
}

func (n needs) of(t *template.Type) *need {
	if n.byType[t] == nil {
		n.byType[t] = &need{}
	}
	return n.byType[t]
}

// A reader remembers the needs of the templates that others use.
type reader map[*analysis.Definition]needs

func (r reader) needsOf(file *analysis.File, d *analysis.Definition) needs {
	if known, found := r[d]; found {
		return known
	}
	report := template.Resolve(d.Statement)
	n := needs{report.Inputs, map[*template.Type]*need{}}
	// drawn has, for the type of a name that `pick` binds, that of the value which it draws.
	drawn := map[*template.Type]*template.Type{}
	typeOf := func(node parser.Node) *template.Type {
		for group, isGroup := node.(*parser.Group); isGroup; group, isGroup = node.(*parser.Group) {
			node = group.Body
		}
		if variable, isVariable := node.(*parser.Variable); isVariable && len(report.Reads[variable]) == len(variable.Path) {
			t := report.Reads[variable][len(variable.Path)-1].Type
			return cmp.Or(drawn[t], t)
		}
		return nil
	}
	parser.Walk(d.Body, func(node parser.Node) bool {
		switch node := node.(type) {
		case *parser.Form:
			if node.Kind == parser.Pick {
				drawn[report.Bound[node][0].Type] = typeOf(node.Head)
			}
			own := n.of(typeOf(node.Head))
			own.counted = own.counted || node.Kind == parser.Case || node.Kind == parser.Inflect
			for _, label := range node.Labels {
				own.add(label.Text)
			}
		case *parser.Use:
			theirs := r.needsOf(file.Resolve(node.Target))
			for _, argument := range node.Arguments {
				n.inherit(typeOf(argument.Value), theirs, theirs.inputs.Field(argument.Name.Text).TypeOrAny())
			}
		}
		return true
	})
	r[d] = n
	return n
}

func (n *need) add(label string) {
	if label == "other" {
		n.open = true
	} else if label != "" && !slices.Contains(n.labels, label) {
		n.labels = append(n.labels, label)
	}
}

func (n needs) inherit(own *template.Type, theirs needs, wanted *template.Type) {
	if own == nil || wanted == nil {
		return
	}
	to, from := n.of(own), theirs.of(wanted)
	to.counted, to.open = to.counted || from.counted, to.open || from.open
	for _, label := range from.labels {
		to.add(label)
	}
	for _, field := range wanted.Fields {
		n.inherit(own.Field(field.Name).TypeOrAny(), theirs, field.Type)
	}
	n.inherit(own.Item, theirs, wanted.Item)
}

package template

import "github.com/widl-lang/widl/parser"

// A Mention is a place in a statement that names a field, or that holds one of a field's values.
type Mention struct {
	// Span is the name or the value itself, and Whole takes in the `$` before a variable.
	Span, Whole parser.Span
	Field       *Field
	// Target is the use through which the field is reached. It is nil for one of the statement's own.
	Target *parser.Reference
	// IsValue says that the mention is of Value: a label, a text that is written for the field, or a choice of its pick.
	IsValue, IsLabel bool
	Value            string
	// Fixes says that the field's values must keep their spelling: they are said here, or come from a list or an expression.
	Fixes bool
	// Short is the argument such as `$name` in which the mention lies, if any.
	Short *parser.Field
	// Passed is the statement's own field whose value this one gets. Such a mention has no place. Unless IsValue is
	// set, the two lie in records, and so must have the same name.
	Passed *Field
}

// Mentions lists those of a sound statement. Of two at one place, that of a variable comes first.
func Mentions(statement *parser.Statement, inputsOf func(*parser.Reference) *Type) []Mention {
	m := &mentioner{Report: Resolve(statement)}
	if statement.Inputs != nil {
		m.literal(statement.Inputs, &Field{Type: m.Inputs}, nil)
	}
	var uses []*parser.Use
	shorts, unsaid := map[parser.Node]*parser.Field{}, map[parser.Node]bool{}
	parser.Walk(statement.Body, func(node parser.Node) bool {
		switch node := node.(type) {
		case *parser.Variable:
			for i, field := range m.Reads[node] {
				mention := Mention{Span: node.Path[i].Span, Whole: node.Path[i].Span, Field: field}
				if i == 0 {
					mention.Whole.Start = node.Start
				}
				if i == len(node.Path)-1 {
					mention.Short, mention.Fixes = shorts[node], !unsaid[node]
				}
				m.all = append(m.all, mention)
			}
		case *parser.Form:
			m.form(node)
			unsaid[node.Head] = node.Kind == parser.If || node.Kind == parser.Case
		case *parser.Use:
			uses = append(uses, node)
			for _, argument := range node.Arguments {
				if unsaid[argument.Value] = true; IsShort(argument) {
					shorts[argument.Value] = argument
				}
			}
		}
		return true
	})
	for _, use := range uses {
		m.use(use, inputsOf(use.Target))
	}
	return m.all
}

// IsShort reports whether an argument is a reference alone, which gives its name too.
func IsShort(argument *parser.Field) bool { return argument.Span == argument.Value.Range() }

type mentioner struct {
	*Report
	all []Mention
}

func (m *mentioner) add(span parser.Span, field *Field, target *parser.Reference) *Mention {
	m.all = append(m.all, Mention{Span: span, Whole: span, Field: field, Target: target})
	return &m.all[len(m.all)-1]
}

func (m *mentioner) value(span parser.Span, field *Field, target *parser.Reference, text string) *Mention {
	mention := m.add(span, field, target)
	mention.IsValue, mention.Value = true, parser.Normalize(text)
	return mention
}

func (m *mentioner) literal(literal *parser.Literal, field *Field, target *parser.Reference) {
	if literal.Kind == parser.TextLiteral {
		m.value(literal.Span, field, target, literal.Text)
	}
	for _, item := range literal.Items {
		m.literal(item, &Field{Type: field.Type.ItemType()}, target)
	}
	for _, written := range literal.Fields {
		if inner := field.Type.Field(written.Name.Text); inner != nil {
			m.add(written.Name.Span, inner, target)
			m.literal(written.Value.(*parser.Literal), inner, target)
		}
	}
}

// fieldOf gives what a node reads, or nil if it is no variable or its path is unknown.
func (m *mentioner) fieldOf(node parser.Node) *Field {
	if variable, isVariable := node.(*parser.Variable); isVariable && len(m.Reads[variable]) == len(variable.Path) {
		return m.Reads[variable][len(variable.Path)-1]
	}
	return nil
}

func (m *mentioner) form(form *parser.Form) {
	for i, field := range m.Bound[form] {
		m.add(form.Names[i].Span, field, nil).Fixes = form.Kind == parser.Each
		choices, isOperator := form.Head.(*parser.Operator)
		for j := 0; isOperator && choices.Kind == parser.Or && j < len(choices.Arguments); j++ {
			if atom, isAtom := choices.Arguments[j].Body.(*parser.Atom); isAtom {
				m.value(atom.Span, field, nil, atom.Text)
			}
		}
	}
	for _, label := range form.Labels {
		if field := m.fieldOf(form.Head); field != nil {
			m.value(label.Span, field, nil, label.Text).IsLabel = true
		}
	}
}

func (m *mentioner) use(use *parser.Use, inputs *Type) {
	for _, argument := range use.Arguments {
		input := inputs.Field(argument.Name.Text)
		if input == nil {
			continue
		}
		mention := m.add(argument.Name.Span, input, use.Target)
		if IsShort(argument) {
			mention.Short = argument
		}
		if literal, isLiteral := argument.Value.(*parser.Literal); isLiteral {
			m.literal(literal, input, use.Target)
		} else if own := m.fieldOf(argument.Value); own != nil {
			m.all = append(m.all, Mention{Field: input, Target: use.Target, Passed: own, IsValue: true})
			m.pass(own.Type, input.Type, use.Target)
		} else {
			mention.Fixes = true
		}
	}
}

func (m *mentioner) pass(own, wanted *Type, target *parser.Reference) {
	if own == nil || wanted == nil {
		return
	}
	for _, field := range wanted.Fields {
		if given := own.Field(field.Name); given != nil {
			m.all = append(m.all, Mention{Field: field, Target: target, Passed: given})
			m.pass(given.Type, field.Type, target)
		}
	}
	m.pass(own.Item, wanted.Item, target)
}

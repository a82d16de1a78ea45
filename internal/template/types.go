package template

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// A Type is what an example says of a value. The inputs of a template are a record. The nil Type takes any value.
type Type struct {
	Kind   Kind
	Item   *Type
	Fields []*Field
	// byFolded has the names in lower case and without their separators.
	byName, byFolded map[string]*Field
	// texts are those that a pick can draw, if they are known.
	texts []string
}

// A Field is an input, a part of a record, or a name that `each` or `pick` binds.
type Field struct {
	Name     string
	Type     *Type
	Optional bool
	// Places are the names that declare it: one in each record of a list.
	Places []parser.Span
	// Example is nil for a name that `pick` binds, and where a list's example has no item.
	Example *parser.Literal
}

// TypeOf gives the type of an example. Faults in it are found by [Check].
func TypeOf(example *parser.Literal) *Type {
	if example == nil {
		return nil
	}
	return new(checker).typeOf([]*parser.Literal{example})
}

var literalKinds = map[parser.LiteralKind]Kind{
	parser.TextLiteral: Text, parser.NumberLiteral: Number, parser.FlagLiteral: Flag, parser.ListLiteral: List, parser.RecordLiteral: Record,
}

// typeOf gives the one type of some examples, such as the items of a list.
func (c *checker) typeOf(examples []*parser.Literal) *Type {
	t, records := &Type{}, 0
	var items []*parser.Literal
	values := map[*Field][]*parser.Literal{}
	for _, example := range examples {
		switch kind := literalKinds[example.Kind]; {
		case kind == Absent, kind == Number && t.Kind == Text:
			continue
		case t.Kind == Absent, kind == Text && t.Kind == Number:
			t.Kind = kind
		case kind != t.Kind:
			c.fail(example.Span, RuleWrongType, "this is %s, but an earlier item of the list has %s here", kind, t.Kind)
			continue
		}
		items, records = append(items, example.Items...), records+1
		for _, written := range c.distinct(example.Fields) {
			value := written.Value.(*parser.Literal)
			field := t.declare(written.Name, value)
			field.Optional = field.Optional || written.Optional
			values[field] = append(values[field], value)
		}
	}
	for _, field := range t.Fields {
		field.Type = c.typeOf(values[field])
		field.Optional = field.Optional || len(values[field]) < records
	}
	switch t.Kind {
	case Absent:
		return nil
	case List:
		t.Item = c.typeOf(items)
	}
	return t
}

func (t *Type) declare(name parser.Name, example *parser.Literal) *Field {
	field := t.byName[name.Text]
	if field == nil {
		if t.byName == nil {
			t.byName, t.byFolded = map[string]*Field{}, map[string]*Field{}
		}
		field = &Field{Name: name.Text, Example: example}
		t.Fields, t.byName[name.Text], t.byFolded[folded(name.Text)] = append(t.Fields, field), field, field
	}
	field.Places = append(field.Places, name.Span)
	return field
}

// Field gives a record's field, or nil.
func (t *Type) Field(name string) *Field {
	if t == nil {
		return nil
	}
	return t.byName[name]
}

// Names yields those of a record's fields.
func (t *Type) Names(yield func(string) bool) {
	for i := 0; t != nil && i < len(t.Fields); i++ {
		if !yield(t.Fields[i].Name) {
			return
		}
	}
}

// ItemType gives the type of a list's items.
func (t *Type) ItemType() *Type {
	if t == nil {
		return nil
	}
	return t.Item
}

// TypeOrAny is for a field that may be nil.
func (f *Field) TypeOrAny() *Type {
	if f == nil {
		return nil
	}
	return f.Type
}

// KindOrAny gives [Absent] for the nil type.
func (t *Type) KindOrAny() Kind {
	if t == nil {
		return Absent
	}
	return t.Kind
}

// String describes the type for people, as in "a list of texts".
func (t *Type) String() string {
	if t.ItemType() != nil {
		return "a list of " + strings.TrimPrefix(t.Item.Kind.String(), "a ") + "s"
	}
	return t.KindOrAny().String()
}

// takes reports whether a value of one kind serves where another is wanted.
func takes(wanted, given Kind) bool {
	return wanted == Absent || given == Absent || wanted == given || wanted == Text && (given == Number || given == Expression)
}

var errMissing = errors.New("is required, but is missing or empty")

// RuleOf gives the rule of an error from [Field.Fit].
func RuleOf(err error) string {
	if errors.Is(err, errMissing) {
		return RuleMissingInput
	}
	return RuleWrongType
}

// Fit checks a value against the field at a path, and turns numbers into texts where those are wanted.
func (f *Field) Fit(value *Value, path string) (*Value, error) {
	if value == nil && !f.Optional {
		return nil, fmt.Errorf("%s %w", display.Quote(path), errMissing)
	}
	return f.Type.fit(value, path)
}

func (t *Type) fit(value *Value, path string) (_ *Value, err error) {
	if t == nil || value == nil {
		return value, nil
	}
	if !takes(t.Kind, value.Kind) {
		return nil, fmt.Errorf("%s must be %s, but is %s", display.Quote(path), t, value.describe())
	}
	if value.fits.Load() == t {
		return value, nil
	}
	fitted := Value{Kind: value.Kind, Text: value.Text, Name: value.Name}
	switch {
	case t.Kind == Text && value.Kind == Number:
		fitted.Kind = Text
		return &fitted, nil
	case t.Kind != List && t.Kind != Record:
		return value, nil
	case t.Kind == List:
		fitted.Items = make([]*Value, len(value.Items))
		for i, item := range value.Items {
			if fitted.Items[i], err = t.Item.fit(item, cmp.Or(item.Name, path+"["+strconv.Itoa(i)+"]")); err != nil {
				return nil, err
			}
		}
	case t.Kind == Record:
		fitted.Fields = maps.Clone(value.Fields)
		for _, field := range t.Fields {
			if fitted.Fields[field.Name], err = field.Fit(value.Fields[field.Name], path+"."+field.Name); err != nil {
				return nil, err
			}
		}
	}
	// A value that needs no change keeps its identity, by which expansions are shared.
	if slices.Equal(fitted.Items, value.Items) && !slices.ContainsFunc(t.Fields, func(f *Field) bool { return fitted.Fields[f.Name] != value.Fields[f.Name] }) {
		value.fits.Store(t)
		return value, nil
	}
	return &fitted, nil
}

func (v *Value) describe() string {
	if v.Text == "" {
		return v.Kind.String()
	}
	return strings.Replace(v.Kind.String(), "a ", "the ", 1) + " " + display.Quote(v.Text)
}

package parser

import (
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// LiteralKind tells the sorts of value apart.
type LiteralKind uint8

// The kinds of literal.
const (
	NullLiteral LiteralKind = iota
	TextLiteral
	NumberLiteral
	FlagLiteral
	ListLiteral
	RecordLiteral
)

// A Literal is a value that is written out.
type Literal struct {
	Span
	Kind LiteralKind
	// Text is a text byte for byte, a number as it is written, "true" or "false".
	Text   string
	Items  []*Literal
	Fields []*Field
}

// A Field is "name: value": an input, an argument, an option of a list or a part of a record. In the short
// argument `$name`, the name lies within the value.
type Field struct {
	Span
	Name     Name
	Optional bool
	// Value is a [*Literal] or, in an argument, an expression.
	Value Node
}

// A Use is a reference with arguments.
type Use struct {
	Span
	Target    *Reference
	Arguments []*Field
}

// A Variable reads an input, or a name that `each` or `pick` binds. Path holds that name, and then any fields.
type Variable struct {
	Span
	Path []Name
}

// String spells the variable without its dollar sign.
func (v *Variable) String() string {
	names := make([]string, len(v.Path))
	for i, name := range v.Path {
		names[i] = name.Text
	}
	return strings.Join(names, ".")
}

// FormKind tells the forms apart.
type FormKind uint8

// The forms. Inflect is spelled `form`.
const (
	If FormKind = iota
	Case
	Each
	Pick
	List
	Join
	Inflect
)

// String is the form's keyword.
func (k FormKind) String() string {
	if int(k) >= len(scanner.Forms) {
		return "unknown"
	}
	return scanner.Forms[k]
}

// A Form is a keyword with square brackets and parentheses, such as if[$note](see $note).
type Form struct {
	Span
	Kind    FormKind
	Keyword Span
	// Names are those that `each` or `pick` binds.
	Names []Name
	// Head is what the square brackets hold beside names and options: a [*Variable], or a [*Reference] where no such
	// name is bound; the expression of a `pick` or `list`; or a text [*Literal] for a separator or a word form.
	Head    Node
	Options []*Field
	// Subscript is a list's [*Distribution], a [*Reference] or nil.
	Subscript Node
	// Open is the offset of the parenthesis before the arguments.
	Open      int
	Arguments []Argument
	// Labels has one for each argument of a `case`. That of `eps` has no text.
	Labels []*Atom
}

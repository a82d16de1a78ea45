// Package template holds what templates need apart from expressions: values and their types, plural categories,
// word forms, and the checks that hold whatever the values are. Package analysis expands them. Start at [Check].
package template

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// Kind tells the sorts of value, and of type, apart.
type Kind uint8

// The kinds. As a type, Absent is that of an example which tells nothing, and takes any value.
const (
	Absent Kind = iota
	Text
	Number
	Flag
	List
	Record
	// Expression is that of an argument or a pick, and serves where a text is wanted.
	Expression
)

// String names the kind for a message.
func (k Kind) String() string {
	return [...]string{"any value", "a text", "a number", "a flag", "a list", "a record", "an expression"}[k]
}

// A Value is immutable. The nil Value is absent.
type Value struct {
	Kind Kind
	// Text is a text byte for byte, a number as it was written, "true" or "false".
	Text   string
	Items  []*Value
	Fields map[string]*Value
	// Name is the value's path from an input of the outermost template, such as `items[1].price`. It is empty for
	// one that is written in a use.
	Name string
	// Expression belongs to the expander.
	Expression any
	// fits is the last type that the value was found to fit, which spares a long list a check at each use.
	fits atomic.Pointer[Type]
}

// Passes reports whether an `if` on the value takes its first branch.
func (v *Value) Passes() bool {
	return v != nil && (v.Kind != Flag || v.Text == "true") && (v.Kind != List || len(v.Items) > 0)
}

// Data gives a literal as encoding/json would decode it with UseNumber.
func Data(literal *parser.Literal) any {
	switch literal.Kind {
	case parser.TextLiteral:
		return literal.Text
	case parser.NumberLiteral:
		return json.Number(literal.Text)
	case parser.FlagLiteral:
		return literal.Text == "true"
	case parser.ListLiteral:
		items := make([]any, len(literal.Items))
		for i, item := range literal.Items {
			items[i] = Data(item)
		}
		return items
	case parser.RecordLiteral:
		return Examples(literal)
	}
	return nil
}

// Examples gives the [Data] of each of a template's inputs, which may be nil.
func Examples(inputs *parser.Literal) map[string]any {
	examples := map[string]any{}
	if inputs != nil {
		for _, field := range inputs.Fields {
			examples[field.Name.Text] = Data(field.Value.(*parser.Literal))
		}
	}
	return examples
}

// ValueOf reads [Data]. It also takes an int and a float64. With a name, it names all parts of the value.
func ValueOf(data any, name string) (*Value, error) { return valueOf(data, name, parser.MaxNesting) }

func valueOf(data any, name string, depth int) (value *Value, err error) {
	if depth == 0 {
		return nil, fmt.Errorf("%s nests deeper than the limit of %d levels", display.Quote(name), parser.MaxNesting)
	}
	switch data := data.(type) {
	case nil:
		return nil, nil
	case string:
		if !utf8.ValidString(data) {
			return nil, fmt.Errorf("%s is not UTF-8 text", display.Quote(name))
		} else if strings.TrimFunc(data, scanner.IsSpace) == "" {
			return nil, nil
		}
		return &Value{Kind: Text, Text: data, Name: name}, nil
	case bool:
		return &Value{Kind: Flag, Text: strconv.FormatBool(data), Name: name}, nil
	case int:
		return &Value{Kind: Number, Text: strconv.Itoa(data), Name: name}, nil
	case float64:
		return valueOf(json.Number(strconv.FormatFloat(data, 'f', -1, 64)), name, depth)
	case json.Number:
		if !isNumber(string(data)) {
			return nil, fmt.Errorf("%s must be a number such as 3 or 1.50, but is %s", display.Quote(name), display.Quote(string(data)))
		}
		return &Value{Kind: Number, Text: string(data), Name: name}, nil
	case []any:
		value = &Value{Kind: List, Name: name}
		for i, item := range data {
			inner, err := valueOf(item, partName(name, "["+strconv.Itoa(i)+"]"), depth-1)
			if err != nil {
				return nil, err
			} else if inner != nil {
				value.Items = append(value.Items, inner)
			}
		}
		return value, nil
	case map[string]any:
		value = &Value{Kind: Record, Name: name, Fields: make(map[string]*Value, len(data))}
		for _, key := range slices.Sorted(maps.Keys(data)) {
			field := norm.NFC.String(key)
			if value.Fields[field], err = valueOf(data[key], partName(name, "."+field), depth-1); err != nil {
				return nil, err
			}
		}
		return value, nil
	}
	return nil, fmt.Errorf("%s is a %T, which is no value of a template", display.Quote(name), data)
}

func partName(whole, part string) string {
	if whole == "" {
		return ""
	}
	return whole + part
}

// Spell writes [Data] as a literal. A record's fields keep the order of its type, which may be nil.
func Spell(data any, t *Type) string { return spell(data, t, bare) }

func bare(name string) string { return name }

// spell writes JSON if it is told to quote names.
func spell(data any, t *Type, spellName func(string) string) string {
	var items []string
	switch data := data.(type) {
	case string:
		return Quote(data)
	case []any:
		for _, item := range data {
			items = append(items, spell(item, t.ItemType(), spellName))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case map[string]any:
		return "{" + spellFields(data, t, spellName) + "}"
	case nil:
		return "null"
	}
	return fmt.Sprint(data)
}

func spellFields(data map[string]any, t *Type, spellName func(string) string) string {
	names := slices.Sorted(maps.Keys(data))
	if t != nil && t.Kind == Record {
		names = slices.Collect(t.Names)
	}
	var fields []string
	for _, name := range names {
		if value, given := data[name]; given && parser.IsName(name) {
			fields = append(fields, spellName(name)+": "+spell(value, t.Field(name).TypeOrAny(), spellName))
		}
	}
	return strings.Join(fields, ", ")
}

// Quote spells a text as the language does.
func Quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSuffix(quoted.String(), "\n")
}

// SpellArguments writes the brackets of a use with the values that differ from a template's examples, or nothing.
func SpellArguments(values map[string]any, inputs *parser.Literal) string {
	values, examples := maps.Clone(values), Examples(inputs)
	maps.DeleteFunc(values, func(name string, value any) bool { return reflect.DeepEqual(value, examples[name]) })
	if len(values) == 0 {
		return ""
	}
	return "[" + spellFields(values, TypeOf(inputs), bare) + "]"
}

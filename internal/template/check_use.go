package template

import (
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// use checks arguments against a template's inputs. In an `expect` line, examples stand in for missing ones.
func (c *checker) use(use *parser.Use, examples bool) {
	inputs, known := c.InputsOf(use.Target)
	c.inDoubt = c.inDoubt || !known
	target, given := display.Quote(use.Target.String()), map[string]bool{}
	brackets := parser.Span{Start: use.Target.End, End: use.End}
	for _, argument := range c.distinct(use.Arguments) {
		name, input := argument.Name, inputs.Field(argument.Name.Text)
		given[name.Text] = true
		c.argument(argument, input)
		c.missedCommas(argument.Value, func(word string) bool { return inputs.Field(word) != nil })
		if input != nil || !known {
			continue
		}
		fault := c.fail(name.Span, RuleUnknownInput, "%s has no input %s", target, display.Quote(name.Text))
		if c.guess(fault, name, inputs.Names); fault.Fix == nil {
			fault.fix("Remove the argument", removal(use.Arguments, slices.Index(use.Arguments, argument), brackets))
		} else if meant := fault.Fix.Edits[0].Text; IsShort(argument) {
			given[meant], fault.Fix.Edits[0] = true, insertion(argument.Start, meant+": ")
		} else {
			given[meant] = true
		}
	}
	if !examples {
		c.reportMissing(use, inputs, given)
	}
}

func (c *checker) reportMissing(use *parser.Use, inputs *Type, given map[string]bool) {
	var names, arguments []string
	for name := range inputs.Names {
		if input := inputs.Field(name); input.Optional || given[name] {
			continue
		} else if names = append(names, name); len(c.scope[name]) > 0 {
			arguments = append(arguments, "$"+name)
		} else {
			arguments = append(arguments, name+": "+Spell(Data(input.Example), input.Type))
		}
	}
	if names == nil {
		return
	}
	edit := insertion(use.End, "["+strings.Join(arguments, ", ")+"]")
	if len(use.Arguments) > 0 {
		edit = insertion(use.Arguments[len(use.Arguments)-1].End, ", "+strings.Join(arguments, ", "))
	}
	c.fail(use.Target.Span, RuleMissingInput, "%s needs a value for %s", display.Quote(use.Target.String()), quoteAll(names)).
		fix("Add the missing arguments", edit)
}

// argument checks a value against its input, which is nil if it is unknown.
func (c *checker) argument(argument *parser.Field, input *Field) {
	name, wanted := argument.Name.Text, input.TypeOrAny()
	switch value := argument.Value.(type) {
	case *parser.Literal:
		if input != nil {
			c.literal(value, input, name)
		}
	case *parser.Variable:
		if complaint := mismatch(wanted, c.resolve(value), name); complaint != "" {
			c.fail(value.Span, RuleWrongType, "%s", complaint)
		} else if path := c.unguarded(value); path != "" && input != nil && !input.Optional {
			c.fail(value.Span, RuleUnguardedInput, "%s may be absent, but the input %s is required; put `if[$%s](…)` around the use", display.Quote(path), display.Quote(name), path)
		}
	default:
		if c.expression(value); !takes(wanted.KindOrAny(), Expression) {
			c.fail(value.Range(), RuleWrongType, "%s must be %s, but is an expression, which serves only as a text", display.Quote(name), wanted)
		}
	}
}

// mismatch says why no value of one type fits another, or is empty.
func mismatch(wanted, given *Type, path string) string {
	if wanted == nil || given == nil {
		return ""
	}
	if !takes(wanted.Kind, given.Kind) {
		return fmt.Sprintf("%s must be %s, but is %s", display.Quote(path), wanted, given)
	}
	for _, field := range wanted.Fields {
		other, inner := given.Field(field.Name), path+"."+field.Name
		if other == nil && !field.Optional {
			return display.Quote(inner) + " is required, but this record has no such field"
		} else if complaint := mismatch(field.Type, other.TypeOrAny(), inner); complaint != "" {
			return complaint
		}
	}
	return mismatch(wanted.Item, given.Item, path+"[]")
}

func (c *checker) literal(literal *parser.Literal, input *Field, path string) {
	faults := len(c.Faults)
	if c.fieldsOf(literal, input.Type, path); len(c.Faults) > faults {
		return
	}
	value, err := ValueOf(Data(literal), "")
	if err == nil {
		_, err = input.Fit(value, path)
	}
	switch kind := input.Type.KindOrAny(); {
	case err == nil:
	case value == nil || RuleOf(err) == RuleMissingInput:
		c.fail(literal.Span, RuleOf(err), "%s", err)
	case value.Kind == Text && (kind == Number && isNumber(value.Text) || kind == Flag && (value.Text == "true" || value.Text == "false")):
		c.fail(literal.Span, RuleWrongType, "%s", err).fix("Remove the quotes", parser.Edit{Span: literal.Span, Text: value.Text})
	default:
		c.fail(literal.Span, RuleWrongType, "%s", err)
	}
}

// fieldsOf reports the fields of a written value that its type lacks. A program's records may have more.
func (c *checker) fieldsOf(literal *parser.Literal, t *Type, path string) {
	for _, item := range literal.Items {
		c.fieldsOf(item, t.ItemType(), path+"[]")
	}
	for _, written := range c.distinct(literal.Fields) {
		name := written.Name
		if field := t.Field(name.Text); field != nil {
			c.fieldsOf(written.Value.(*parser.Literal), field.Type, path+"."+name.Text)
		} else if t.KindOrAny() == Record {
			c.guess(c.fail(name.Span, RuleUnknownInput, "%s has no field %s", display.Quote(path), display.Quote(name.Text)), name, t.Names)
		}
	}
}

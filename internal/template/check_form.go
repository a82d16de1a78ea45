package template

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

func (c *checker) form(form *parser.Form) {
	// A head that should be a variable and is not gets its error where names are resolved.
	variable, _ := form.Head.(*parser.Variable)
	var head *Type
	if form.Kind == parser.Pick || form.Kind == parser.List {
		c.expression(form.Head)
	} else if variable != nil {
		if head = c.resolve(variable); form.Kind != parser.If {
			c.require(variable, form)
		}
	} else if _, isUnknown := form.Head.(*parser.Reference); isUnknown {
		c.inDoubt = true
	}
	if form.Kind == parser.List || form.Kind == parser.Join {
		c.noteSpreading(form.Span, form.Arguments)
	}
	arguments := form.Arguments
	switch form.Kind {
	case parser.If:
		c.guard(variable, 1)
		c.expression(arguments[0].Body)
		c.guard(variable, -1)
		arguments = arguments[1:]
	case parser.Case:
		c.labels(form, head)
	case parser.Each:
		if !takes(List, head.KindOrAny()) {
			c.fail(variable.Span, RuleWrongType, "`each` needs a list, but %s is %s", display.Quote(variable.String()), head)
		}
		c.binding(form, head.ItemType())
		if fields := c.Reads[variable]; head != nil && fields[len(fields)-1].Example != nil && len(fields[len(fields)-1].Example.Items) > 0 {
			c.Bound[form][0].Example = fields[len(fields)-1].Example.Items[0]
		}
	case parser.Pick:
		c.binding(form, &Type{Kind: Expression, texts: c.Picked(form.Head)})
	case parser.List:
		c.listOptions(form)
	case parser.Inflect:
		c.wordForm(form, head)
	}
	for _, argument := range arguments {
		c.expression(argument.Body)
	}
	c.unbind(c.Bound[form])
}

// guard opens with 1, and closes with -1, the part in which a variable and the records around it are present.
func (c *checker) guard(variable *parser.Variable, step int) {
	for i := 0; variable != nil && i < len(variable.Path); i++ {
		c.guards[c.guardOf(variable, i+1)] += step
	}
}

func (c *checker) binding(form *parser.Form, t *Type) {
	seen := map[string]bool{}
	for _, name := range form.Names {
		if seen[name.Text] {
			c.fail(name.Span, ruleDuplicateName, "%s is already given in these brackets", display.Quote(name.Text))
		}
		seen[name.Text] = true
		c.Bound[form] = append(c.Bound[form], &Field{Name: name.Text, Type: t, Places: []parser.Span{name.Span}})
	}
	c.bind(c.Bound[form])
}

// ListOptions are those of `list`.
var ListOptions = func() *Type {
	serial := &Field{Name: "serial", Type: &Type{Kind: Flag}, Optional: true}
	separator := &Field{Name: "separator", Type: &Type{Kind: Text}, Optional: true}
	return &Type{Kind: Record, Fields: []*Field{serial, separator}, byName: map[string]*Field{serial.Name: serial, separator.Name: separator}}
}()

func (c *checker) listOptions(form *parser.Form) {
	for _, option := range c.distinct(form.Options) {
		if value := option.Value.(*parser.Literal); strings.ContainsAny(value.Text, "\n\r\t") {
			c.fail(value.Span, RuleBadForm, "the separator of a `list` is a word; for lines or tabs, use `join[%s](…)`", Quote(value.Text))
		} else if known := ListOptions.Field(option.Name.Text); known != nil {
			c.literal(option.Value.(*parser.Literal), known, option.Name.Text)
		} else {
			fault := c.fail(option.Name.Span, RuleBadForm, "`list` has the options `serial` and `separator`, but not %s", display.Quote(option.Name.Text))
			c.guess(fault, option.Name, ListOptions.Names)
		}
	}
}

func (c *checker) wordForm(form *parser.Form, count *Type) {
	named, isNamed := form.Head.(*parser.Literal)
	switch kind := count.KindOrAny(); {
	case isNamed && WordFormNamed(named.Text) == nil:
		var names []string
		for _, known := range WordForms {
			names = append(names, known.Name)
		}
		fault := c.fail(named.Span, RuleBadForm, "%s is no word form: those are %s, and a count such as `$count`", display.Quote(named.Text), quoteAll(names))
		switch {
		case named.Text == "an":
			fault.fix("Change to `a`", parser.Edit{Span: named.Span, Text: "a"})
		case len(c.scope[named.Text]) > 0:
			fault.fix("Add the `$`", insertion(named.Start, "$"))
		default:
			c.guess(fault, parser.Name{Span: named.Span, Text: named.Text}, slices.Values(names))
		}

	case kind != Absent && kind != Number && kind != List:
		c.fail(form.Head.Range(), RuleWrongType, "`form` agrees with a number or a list, but this is %s", count)
	case !IsEnglish(c.Language()) && (!isNamed || named.Text != anyLanguage):
		c.fail(form.Head.Range(), RuleBadForm, "this word form is English, but the `language` is %q; write the forms out with `case`", c.Language())
	}
}

// IsEnglish counts all its regions.
func IsEnglish(tag language.Tag) bool {
	base, _ := tag.Base()
	return base.String() == "en"
}

package complete

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// This file completes what templates add: values, arguments, labels and forms.

// A valueScope gives the types of the values that a half-written declaration can read.
type valueScope struct {
	lexical.Scopes
	tokens lexical.Tokens
	inputs *template.Type
}

func (c *completer) scope() valueScope {
	tokens := c.cursor.Tokens
	s := valueScope{Scopes: tokens.Scopes(), tokens: tokens}
	if tokens.DeclaresInputs() && tokens[1].Partner > 0 {
		heading := c.File.Syntax.Text[tokens[0].Start:tokens[tokens[1].Partner].End]
		s.inputs = template.TypeOf(parser.Parse(heading + " = eps").Declarations[0].Inputs)
	}
	return s
}

// fieldAt gives what a path such as "$a.b" stands for within a bracket, or nil.
func (s valueScope) fieldAt(path string, bracket int) *template.Field {
	binder, names := s.Binder(path, bracket), strings.Split(norm.NFC.String(strings.TrimPrefix(path, "$")), ".")
	if binder < 0 {
		return nil
	}
	field, head := s.inputs.Field(names[0]), s.tokens[binder].Within
	if kind, _, isForm := s.tokens.FormOf(head); isForm {
		if field = (&template.Field{Name: names[0], Type: &template.Type{Kind: template.Expression}}); kind == parser.Each {
			field.Type = s.fieldAt(s.tokens.At(binder+2).Text, head).TypeOrAny().ItemType()
		}
	}
	for _, name := range names[1:] {
		field = field.TypeOrAny().Field(name)
	}
	return field
}

func valueItem(name string, field *template.Field) Item {
	item := Item{Kind: Value, Label: name, Text: name}
	if field != nil {
		item.Detail = field.Describe()
	}
	if field != nil && field.Example != nil {
		item.Documentation = display.OneLine(field.Declaration(), 4*detailLength)
	}
	return item
}

// afterDollar offers values before definitions, and only values in the head of a form that reads one.
func (c *completer) afterDollar(typed string) (items []Item) {
	s, bracket := c.scope(), c.cursor.Bracket
	if dot := strings.LastIndexByte(typed, '.'); dot >= 0 && s.Binder(typed, bracket) >= 0 {
		record := s.fieldAt(typed[:dot], bracket).TypeOrAny()
		for name := range record.Names {
			items = append(items, valueItem(name, record.Field(name)))
		}
		c.span.Start += dot + len(".")
		return starting(typed[dot+1:], items...)
	}
	seen := map[string]bool{}
	for name := range s.Within(bracket) {
		if !seen[name] {
			seen[name], items = true, append(items, valueItem(name, s.fieldAt(name, bracket)))
		}
	}
	items = starting(norm.NFC.String(typed), items...)
	if kind, call, isForm := s.tokens.FormOf(bracket); isForm && call.Head == bracket && kind != parser.Pick && kind != parser.List {
		return items
	}
	isVisible := func(d *analysis.Definition) bool {
		return d.IsExpression() && (strings.Contains(typed, ".") || !seen[d.Name.Text])
	}
	return append(items, c.names(typed, isVisible, Expression)...)
}

// readable offers the values with their `$`, for the head of a form that must read one.
func (c *completer) readable() []Item {
	items := c.afterDollar("")
	for i := range items {
		items[i].Label, items[i].Text = "$"+items[i].Label, "$"+items[i].Text
	}
	return items
}

// values offers what can follow a name and its colon. It is false where an expression could.
func (c *completer) values() (items []Item, isValue bool) {
	tokens, open := c.cursor.Tokens, c.cursor.Bracket
	if tokens.At(c.before).Kind != scanner.Colon || tokens.At(open).Kind == scanner.Open {
		return nil, false
	}
	wanted := c.wantedIn(open)
	switch kind, _, isForm := tokens.FormOf(open); {
	case isForm && kind == parser.Pick:
		return nil, false
	case isForm && kind == parser.Each:
		return c.readable(), true
	case isForm:
		wanted = template.ListOptions
	}
	kind := wanted.Field(tokens.At(c.before - 1).Text).TypeOrAny().KindOrAny()
	if kind == template.Flag {
		return []Item{{Kind: Keyword, Label: "true", Text: "true"}, {Kind: Keyword, Label: "false", Text: "false"}}, true
	}
	return nil, kind != template.Text || tokens.At(open-1).Kind != scanner.Reference
}

var snippetSigns = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

// useSnippet has a template's required arguments, unless the use has some already or can do without.
func (c *completer) useSnippet(used *analysis.Definition) string {
	tokens, inputs := c.cursor.Tokens, template.TypeOf(used.Inputs)
	if tokens.At(c.cursor.Last+1).Kind == scanner.OpenSquare || c.before == 0 && tokens[0].Text == "expect" {
		return ""
	}
	scopes := tokens.Scopes()
	var arguments []string
	for _, input := range inputs.Fields {
		argument := input.Name + ": ${" + strconv.Itoa(len(arguments)+1) + ":" + snippetSigns.Replace(template.Spell(template.Data(input.Example), input.Type)) + "}"
		if scopes.Binder(input.Name, c.cursor.Bracket) >= 0 {
			arguments = append(arguments, `\$`+input.Name)
		} else if !input.Optional {
			arguments = append(arguments, argument)
		}
	}
	if arguments == nil {
		return ""
	}
	return used.Name.Text + "[" + strings.Join(arguments, ", ") + "]"
}

// usedTemplate gives the template whose arguments a bracket holds, or nil.
func usedTemplate(file *analysis.File, tokens lexical.Tokens, open int) *analysis.Definition {
	if target := tokens.At(open - 1); tokens.At(open).Kind == scanner.OpenSquare && target.Kind == scanner.Reference {
		if d := lexical.Resolve(file, target.Text[len("$"):]); d != nil && d.Inputs != nil {
			return d
		}
	}
	return nil
}

// wantedIn gives the type of the arguments, the record or the list that a bracket holds, or nil.
func (c *completer) wantedIn(open int) *template.Type {
	tokens := c.cursor.Tokens
	switch bracket := tokens.At(open); {
	case bracket.Kind == scanner.OpenSquare:
		if used := usedTemplate(c.File, tokens, open); used != nil {
			return template.TypeOf(used.Inputs)
		}
	case bracket.Kind != scanner.OpenList && bracket.Kind != scanner.OpenRecord:
	case tokens.At(open-1).Kind == scanner.Colon:
		return c.wantedIn(bracket.Within).Field(tokens.At(open - 2).Text).TypeOrAny()
	default:
		return c.wantedIn(bracket.Within).ItemType()
	}
	return nil
}

// keyOf gives the name or the label that an item starts with, or "".
func keyOf(item lexical.Item) string {
	switch {
	case item.Key.At(1).Kind == scanner.Colon:
		return strings.Trim(item.Key[0].Text, `"`)
	case len(item.Key) == 1 && item.Key[0].Kind == scanner.Reference:
		return item.Key[0].Text[strings.LastIndexAny(item.Key[0].Text, "$.")+1:]
	}
	return ""
}

// keys offers what can start an item of a template's brackets. It is false where an expression would start.
func (c *completer) keys() (items []Item, startsItem bool) {
	tokens, open := c.cursor.Tokens, c.cursor.Bracket
	if open < 0 || c.before != open && tokens.At(c.before).Kind != scanner.Comma {
		return nil, false
	}
	kind, call, isForm := tokens.FormOf(open)
	wanted := c.wantedIn(open)
	switch inHead := isForm && open == call.Head; {
	case inHead && kind == parser.Inflect:
		for _, form := range template.WordForms {
			items = append(items, Item{Kind: Label, Label: form.Name, Text: form.Name, Detail: form.Summary})
		}
		return items, true
	case inHead && (kind == parser.If || kind == parser.Case):
		return c.readable(), true
	case inHead && kind == parser.List && c.before != open:
		wanted = template.ListOptions
	case isForm && open == call.Arguments && kind == parser.Case:
		items = c.labels(call)
	case tokens[open].Kind == scanner.Open, inHead && kind == parser.List:
		return nil, false
	}
	for name := range wanted.Names {
		items = append(items, valueItem(name, wanted.Field(name)))
	}
	for _, other := range tokens.Items(open) {
		items = slices.DeleteFunc(items, func(item Item) bool { return !other.Holds(c.Offset) && strings.Trim(item.Label, `"`) == keyOf(other) })
	}
	for i := 0; i < len(items) && tokens.At(c.cursor.Last+1).Kind != scanner.Colon; i++ {
		items[i].Text += ": "
	}
	return items, true
}

func (c *completer) labels(call lexical.Call) (items []Item) {
	s, tokens := c.scope(), c.cursor.Tokens
	path := tokens.At(call.Head + 1).Text
	field := s.fieldAt(path, call.Head)
	t := field.TypeOrAny()
	labels := template.Labels(t, c.Language)
	if t.KindOrAny() == template.Expression {
		labels = c.picked(tokens[s.Binder(path, call.Head)].Within)
	}
	if labels == nil && t.KindOrAny() == template.Text && field.Example != nil && field.Example.Text != "other" {
		labels = []string{field.Example.Text, "other"}
	} else if labels == nil {
		labels = []string{"other"}
	}
	for _, label := range labels {
		item := Item{Kind: Label, Label: template.SpellLabel(label), Text: template.SpellLabel(label)}
		if _, counts := (&template.Value{Kind: t.KindOrAny()}).Count(); counts {
			item.Detail = "as for " + strings.Join(template.CategoriesOf(c.Language())[label], ", ")
		}
		items = append(items, item)
	}
	return items
}

// picked gives the choices of a pick's head, if that is an `or` of plain words.
func (c *completer) picked(head int) (texts []string) {
	tokens := c.cursor.Tokens
	colon := head + slices.IndexFunc(tokens[head:], func(t lexical.Token) bool { return t.Kind == scanner.Colon })
	call, isCall := tokens.CallOf(colon + 2)
	if !isCall || tokens[call.Keyword].Kind != scanner.Or {
		return nil
	}
	for _, choice := range tokens.Items(call.Arguments) {
		if len(choice.Key) > 0 && !slices.ContainsFunc(choice.Key, func(t lexical.Token) bool { return t.Kind != scanner.Word }) {
			texts = append(texts, strings.TrimSpace(strings.TrimSuffix(" "+choice.Key.String(), " eps")))
		}
	}
	return texts
}

func forms() (items []Item) {
	for kind, form := range template.Forms {
		keyword := parser.FormKind(kind).String()
		items = append(items, Item{Kind: Template, Label: keyword + "[…](…)", Text: keyword + "[", Snippet: keyword + form.Snippet, Documentation: form.Summary})
	}
	return items
}

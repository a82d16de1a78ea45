package complete

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

func activeItem(tokens lexical.Tokens, open, offset int) (index int, item lexical.Item) {
	items := tokens.Items(open)
	index = max(slices.IndexFunc(items, func(item lexical.Item) bool { return item.Holds(offset) }), 0)
	return index, items[index]
}

func formSignature(tokens lexical.Tokens, call lexical.Call, open, offset int) Signature {
	kind, _, _ := tokens.FormOf(open)
	form := template.Forms[kind]
	s := Signature{
		Label:     fmt.Sprintf("%s[%s](%s)", kind, strings.Join(form.Head, ", "), strings.Join(form.Arguments, ", ")),
		Arguments: slices.Concat(form.Head, form.Arguments),
		Note:      form.Summary,
	}
	switch index, item := activeItem(tokens, open, offset); {
	case open == call.Head && keyOf(item) == "separator" && kind == parser.List:
		s.Active = len(form.Head) - 1
	case open == call.Head:
		s.Active = min(index, len(form.Head)-1, 1)
	case kind == parser.Case && keyOf(item) != "other":
		s.Active = len(form.Head)
	default:
		s.Active = len(form.Head) + min(index, len(form.Arguments)-1)
	}
	return s
}

// useSignature marks the input that the argument at an offset names, or else the first that has no argument yet.
func useSignature(used *analysis.Definition, tokens lexical.Tokens, open, offset int) Signature {
	inputs, given := template.TypeOf(used.Inputs).Fields, map[string]bool{}
	for _, item := range tokens.Items(open) {
		given[keyOf(item)] = true
	}
	_, item := activeItem(tokens, open, offset)
	active := slices.IndexFunc(inputs, func(input *template.Field) bool { return input.Name == keyOf(item) })
	if active < 0 {
		active = max(slices.IndexFunc(inputs, func(input *template.Field) bool { return !given[input.Name] }), 0)
	}
	s := Signature{Active: active, Note: fmt.Sprintf("`%s` is %s.", inputs[active].Name, inputs[active].Describe())}
	for _, input := range inputs {
		s.Arguments = append(s.Arguments, display.OneLine(input.Declaration(), utf8.RuneCountInString(input.Name)+argumentLength))
	}
	s.Label = tokens[open-1].Text + "[" + strings.Join(s.Arguments, ", ") + "]"
	return s
}

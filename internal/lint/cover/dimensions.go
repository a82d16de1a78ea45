package cover

import (
	"encoding/json"
	"slices"
	"strconv"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// A dimension is an input, a field or a list's item, with the values that change the shape of a template.
type dimension struct {
	// choices are data, lengths for a list, and `present` for a record. The first is the example, where there is one.
	choices []any
	// parent is the index of the record or the list around it, or -1.
	parent int
	t      *template.Type
	// parts are the dimensions of a record's fields, or that of a list's items.
	parts []int
}

type (
	length  int
	present struct{}
	// asGiven keeps the example, which differs from item to item of a list.
	asGiven struct{}
)

// A space holds a template's dimensions. The first is the record of its inputs, and a row has a choice for each.
type space struct {
	needs
	tag        language.Tag
	dimensions []dimension
}

func (s *space) add(t *template.Type, example any, optional bool, parent int) int {
	index := len(s.dimensions)
	s.dimensions = append(s.dimensions, dimension{choices: s.choices(t, example), parent: parent, t: t})
	// Nothing can be made up where the example tells no type, and lists within lists multiply.
	const mostListLevels = 3
	switch isList := t.KindOrAny() == template.List; {
	case t == nil && optional:
		s.dimensions[index].choices = nil
	case isList && t.Item == nil:
		s.dimensions[index].choices = []any{length(0)}
	case isList && s.listsAround(index) >= mostListLevels:
		s.dimensions[index].choices = []any{length(1), length(0)}
	}
	if optional {
		s.dimensions[index].choices = append(s.dimensions[index].choices, nil)
	}
	var parts []int
	for name := range t.Names {
		field := t.Field(name)
		parts = append(parts, s.add(field.Type, template.Data(field.Example), field.Optional, index))
	}
	if items, _ := example.([]any); t.KindOrAny() == template.List {
		parts = append(parts, s.add(t.Item, append(items, nil)[0], false, index))
	}
	s.dimensions[index].parts = parts
	return index
}

func (s *space) listsAround(index int) (count int) {
	for parent := s.dimensions[index].parent; parent >= 0; parent = s.dimensions[parent].parent {
		if s.dimensions[parent].t.KindOrAny() == template.List {
			count++
		}
	}
	return count
}

func (s *space) choices(t *template.Type, example any) []any {
	need, choices := s.of(t), []any{asGiven{}}
	add := func(choice any) {
		if choice != example && !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	counts := slices.Clone(need.labels)
	if need.counted {
		counts = append(counts, template.Counts(s.tag)...)
	}
	switch t.KindOrAny() {
	case template.Record:
		return []any{present{}}
	case template.Flag:
		add(true)
		add(false)
	case template.List:
		const longest = 200
		items, _ := example.([]any)
		choices, example = []any{length(max(len(items), 1))}, nil
		for _, count := range append(counts, "0", "1", "2", "3") {
			if n, err := strconv.Atoi(count); err == nil && n >= 0 && n <= longest {
				add(length(n))
			}
		}
	case template.Number:
		for _, count := range counts {
			if _, err := template.ValueOf(json.Number(count), ""); err == nil {
				add(json.Number(count))
			}
		}
	default:
		for _, label := range need.labels {
			add(label)
		}
		if text, _ := example.(string); need.open && slices.Contains(need.labels, parser.Normalize(text)) {
			add("something else")
		}
	}
	return choices
}

// holdsParts reports whether a choice leaves anything for the dimensions within it to decide.
func holdsParts(choice any) bool { return choice != nil && choice != length(0) }

// matters reports whether a row's choice for a dimension has any effect.
func (s *space) matters(row []int, index int) bool {
	parent := s.dimensions[index].parent
	return parent < 0 || holdsParts(s.dimensions[parent].choices[row[parent]]) && s.matters(row, parent)
}

// data gives the values of a row. What an example lacks is made up from its type.
func (s *space) data(row []int, index int, example any) any {
	d := s.dimensions[index]
	switch choice := d.choices[row[index]].(type) {
	case present:
		given, _ := example.(map[string]any)
		record := map[string]any{}
		for i, field := range d.t.Fields {
			value := given[field.Name]
			if value == nil {
				value = template.Data(field.Example)
			}
			record[field.Name] = s.data(row, d.parts[i], value)
		}
		return record
	case length:
		given, _ := example.([]any)
		if len(given) == 0 {
			given = []any{nil}
		}
		items := make([]any, choice)
		for i := range items {
			items[i] = s.data(row, d.parts[0], given[i%len(given)])
		}
		return items
	case asGiven:
		if value, _ := template.ValueOf(example, ""); value != nil {
			return example
		}
		return map[template.Kind]any{template.Text: "text", template.Number: json.Number("1"), template.Flag: true}[d.t.KindOrAny()]
	default:
		return choice
	}
}

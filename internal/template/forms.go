package template

import (
	"strings"

	"github.com/widl-lang/widl/parser"
)

// A Form describes one for the editor.
type Form struct {
	// Head and Arguments are the parts of its usual shape, and Snippet is what follows its keyword, with tab stops.
	Head, Arguments []string
	Snippet         string
	Summary         string
}

// Forms has one for each [parser.FormKind].
var Forms = [...]Form{
	parser.If: {
		[]string{"$input"}, []string{"then", "otherwise"}, `[\$${1}](${2})`,
		"Gives its first argument, unless the value is absent, false or an empty list. Then it gives its second, or nothing.",
	},
	parser.Case: {
		[]string{"$input"}, []string{"label: words", "other: words"}, `[\$${1}](${2:one}: ${3}, ${4:other}: ${5})`,
		"Gives the branch whose label is the value. A count also matches its plural category, and `other` matches all the rest.",
	},
	parser.Each: {
		[]string{"item: $list"}, []string{"words"}, `[${1:item}: \$${2}](\$${1:item})`,
		"Repeats its words for each item. As a whole argument of `or`, `interleave`, `list` or `join`, it gives an argument for each.",
	},
	parser.Pick: {
		[]string{"name: choices"}, []string{"words"}, `[${1:name}: or(${2:a}, ${3:b})](${4})`,
		"Makes one choice, which the name then stands for wherever it is read. With several names, it draws different texts.",
	},
	parser.List: {
		[]string{"conjunction", "serial: true", `separator: ";"`}, []string{"first", "second", "…"}, `[${1:and}](${2:a}, ${3:b})`,
		"Writes the items that are there with commas and the conjunction. With `{perms -> 1}` before them, the model orders them.",
	},
	parser.Join: {
		[]string{`"separator"`}, []string{"first", "second", "…"}, `["${1}"](${2:a}, ${3:b})`,
		"Makes one unit of its arguments, with the separator between them and no space.",
	},
	parser.Inflect: {
		[]string{"word form or $count"}, []string{"words"}, `[${1|a,plural,possessive,present,past,participle,gerund,capital|}](${2})`,
		"Makes one unit of its words in another form. With a count, that is the plural unless the count is one.",
	},
}

// Describe says what a field takes, as in "a text, which may be absent".
func (f *Field) Describe() string {
	if f.Optional {
		return f.Type.String() + ", which may be absent"
	}
	return f.Type.String()
}

// Declaration spells a field that has an example as it would be declared.
func (f *Field) Declaration() string {
	example := Spell(Data(f.Example), f.Type)
	if f.Example.Kind == parser.RecordLiteral && f.Type.KindOrAny() == Record {
		fields := make([]string, len(f.Type.Fields))
		for i, field := range f.Type.Fields {
			fields[i] = field.Declaration()
		}
		example = "{" + strings.Join(fields, ", ") + "}"
	}
	if f.Optional {
		return f.Name + "?: " + example
	}
	return f.Name + ": " + example
}

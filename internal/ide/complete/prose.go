package complete

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

const (
	// leastLetters must be typed before anything is offered in place of a word.
	leastLetters = 3
	mostWords    = 10
)

// inProse keeps out of the way of plain English, since editors take Enter to accept the first item. A
// whole word brings no longer ones, and goes before any template that starts with it.
func (c *completer) inProse() []Item {
	// The keywords of forms are everyday words, and an open list would take the Tab after one.
	if c.typed == "" {
		return append(c.templates(), forms()...)
	}
	if utf8.RuneCountInString(c.typed) < leastLetters && c.typed != "or" {
		return nil
	}
	templates := starting(c.typed, c.templates()...)
	known := slices.ContainsFunc(c.Models, func(model Vocabulary) bool { return model.Knows(c.typed) })
	switch isKeyword := len(templates) > 0 && strings.EqualFold(strings.TrimSuffix(templates[0].Label, "(…)"), c.typed); {
	case len(templates) > 0 && (known || isKeyword):
		return append([]Item{{Kind: Word, Label: c.typed, Text: c.typed}}, templates...)
	case known:
		return nil
	}
	return append(templates, c.words()...)
}

func (c *completer) templates() []Item {
	notation := lexical.NotationAt(c.File.Syntax, c.Offset)
	operator := func(label, spelling, stops, detail string) Item {
		return Item{Kind: Template, Label: label + "(…)", Text: spelling + "(", Snippet: spelling + "(" + stops + ")", Detail: detail}
	}
	items := []Item{
		operator("or", notation.Or, "${1:a}, ${2:b}", "one of several choices"),
		operator("interleave", notation.Interleave, "${1:a}, ${2:b}", "all arguments, merged in any order"),
		operator("lock", notation.Lock, "${1:a b}", "words that nothing may come between"),
	}
	items = append(items, longerForms(notation)...)
	if c.before < 0 {
		items = append(items,
			Item{Kind: Template, Label: "expect", Text: "expect $", Snippet: `expect \$${1:name} ${2|accepts,rejects,best,says|} "$3"`, Detail: "a test of an expression"},
			Item{Kind: Template, Label: "import", Text: "import ", Snippet: `import "$1"`, Detail: "the names of another file"})
	}
	return items
}

// longerForms have labels that no word of a sentence starts.
func longerForms(notation lexical.Notation) []Item {
	form := func(label, spelling, rest, detail string) Item {
		return Item{Kind: Template, Label: label, Text: spelling + "(", Snippet: spelling + strings.ReplaceAll(rest, "->", notation.Arrow), Detail: detail}
	}
	phrases := func(first int) string {
		return fmt.Sprintf("(\n\t%[1]s(${%[2]d:first phrase}),\n\t%[1]s(${%[3]d:second phrase}),\n)", notation.Lock, first, first+1)
	}
	return []Item{
		form("or-weighted", notation.Or, "(${1:first} -> ${2:0.7}, ${3:second} -> ${4:0.3})", "choices with weights"),
		form("or-optional", notation.Or, "(${1:words}, eps)", "words that may be left out"),
		form("interleave-phrases", notation.Interleave, phrases(1), "phrases in any order"),
		form("interleave-weighted", notation.Interleave, "{1 2 -> ${1:0.8}, other perms -> ${2:0.2}}"+phrases(3), "phrases in a preferred order"),
	}
}

func (c *completer) verbs() []Item {
	target := 1
	if arguments := c.cursor.Tokens.At(2); arguments.Kind == scanner.OpenSquare {
		target = arguments.Partner
	}
	if c.before != target || c.span.Start == c.cursor.Tokens[target].End {
		return nil
	}
	hasSentence := c.cursor.Tokens[len(c.cursor.Tokens)-1].Kind == scanner.Quoted
	verb := func(name, detail string) Item {
		item := Item{Kind: Keyword, Label: name, Text: name, Detail: detail}
		if !hasSentence {
			item.Snippet = name + ` "$1"`
		}
		return item
	}
	return starting(c.typed,
		verb("accepts", "the expression can produce the sentence"),
		verb("rejects", "the expression cannot produce the sentence"),
		verb("best", "the sentence is its best realization"),
		verb("says", "the sentence is the prose of its best realization"))
}

// words keeps the letters that were typed, capitals included.
func (c *completer) words() (items []Item) {
	typed := parser.Normalize(c.typed)
	for _, model := range c.Models {
		for _, word := range model.Complete(typed, mostWords) {
			letters := []rune(word)
			word = typed + string(letters[min(utf8.RuneCountInString(typed), len(letters)):])
			item := Item{Kind: Word, Label: word, Text: word}
			isOneWord := len(lexical.Scan(word, parser.Span{End: len(word)})) == 1
			if isOneWord && !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
	}
	return items
}

// Package complete says what can be typed at a cursor, and which argument of an operator it is in.
package complete

import (
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// mostItems keeps an answer small in a file of any size.
const mostItems = 100

// A Kind is a sort of item.
type Kind uint8

// The kinds of item.
const (
	Word Kind = iota
	Expression
	Distribution
	Namespace
	Keyword
	Template
	File
	Folder
	Rule
	// Value is an input, a field or a bound name, and Label a label or a word form.
	Value
	Label
)

// An Item is one thing to type.
type Item struct {
	Kind Kind
	// Text is what is inserted, and Snippet the same with tab stops such as ${1:a}, if it has any.
	Label, Text, Snippet string
	// Detail and Documentation are plain text.
	Detail, Documentation string
}

// A List holds items, best first, each of which replaces the same span.
type List struct {
	Span  parser.Span
	Items []Item
}

// A Vocabulary is what completion needs of a language model.
type Vocabulary interface {
	Knows(word string) bool
	Complete(prefix string, most int) []string
}

// A Request is a cursor in a checked file.
type Request struct {
	File   *analysis.File
	Offset int
	// Models are those that have loaded.
	Models   []Vocabulary
	Language func() language.Tag
	// Punctuated says that the editor asks only because a sign such as "." was typed.
	Punctuated bool
}

type completer struct {
	Request
	cursor lexical.Cursor
	// typed is the part of the word or reference that ends at the cursor, and span is all of that token.
	typed string
	span  parser.Span
	// before is the index of the token before it.
	before int
}

// At gives the items that fit what has been typed. One more letter may bring others.
func At(request Request) List {
	syntax, offset := request.File.Syntax, request.Offset
	if comment, found := lexical.CommentAt(syntax, offset); found {
		return rules(syntax.Text[comment.Start:offset], offset)
	}
	c := &completer{Request: request, cursor: lexical.CursorAt(syntax, offset), span: parser.Span{Start: offset, End: offset}}
	tokens := c.cursor.Tokens
	c.before = c.cursor.Last
	switch last := tokens.At(c.before); {
	case last.Kind == scanner.Quoted && c.before == 1 && tokens[0].Text == "import":
		return c.paths(last)
	case last.Kind == scanner.Quoted && (offset < last.End || offset == last.End && !isClosed(last)):
		return List{}
	case last.End >= offset && (last.Kind == scanner.Word || last.Kind == scanner.Reference || last.Kind == scanner.Key):
		c.span, c.before = last.Span, c.before-1
		// The dot of "$places." is not yet part of the reference.
		if previous := tokens.At(c.before); last.Text == "." && previous.Kind == scanner.Reference && previous.End == last.Start {
			c.span.Start, c.before = previous.Start, c.before-1
		}
		// A word that a new "$" or dot has run into is not a name to replace.
		if c.typed = syntax.Text[c.span.Start:offset]; c.typed == "$" || last.Kind == scanner.Reference && strings.HasSuffix(c.typed, ".") {
			c.span.End = offset
		}
	case last.End > offset:
		return List{}
	}
	items := c.items()
	if last := tokens.At(c.cursor.Last); c.span.End < last.End {
		for i := range items {
			if items[i].Kind == Expression || items[i].Kind == Value {
				items[i].Text += " "
			}
		}
	}
	return List{c.span, items[:min(len(items), mostItems)]}
}

func (c *completer) items() []Item {
	tokens := c.cursor.Tokens
	switch {
	case tokens.At(c.cursor.Bracket).Kind == scanner.OpenBrace:
		return c.inBraces()
	case strings.HasPrefix(c.typed, "$"):
		c.span.Start++
		return c.afterDollar(c.typed[1:])
	}
	if keys, startsItem := c.keys(); startsItem {
		return starting(c.typed, keys...)
	} else if values, isValue := c.values(); isValue {
		return starting(c.typed, values...)
	}
	switch {
	case c.Punctuated, tokens.At(c.cursor.Last).Kind == scanner.Key && c.typed != "":
		return nil
	case tokens.At(0).Text == "expect" && tokens.At(1).Kind == scanner.Reference && c.before >= 0:
		return c.verbs()
	case tokens.At(0).Text == "import" && tokens.At(1).Kind == scanner.Quoted && c.before >= 0:
		return nil
	case c.inWeights() || c.span.End > c.Offset || tokens.At(c.cursor.Last+1).Kind == scanner.Equals:
		return nil
	}
	return c.inProse()
}

func (c *completer) inWeights() bool {
	i := c.before
	for c.cursor.Tokens.At(i).Kind == scanner.Word {
		i--
	}
	return c.cursor.Tokens.At(i).Kind == scanner.Arrow
}

func isClosed(quoted lexical.Token) bool {
	return len(quoted.Text) > 1 && strings.HasSuffix(quoted.Text, `"`)
}

// starting keeps the items whose labels start with what was typed.
func starting(typed string, items ...Item) (kept []Item) {
	for _, item := range items {
		if strings.HasPrefix(strings.ToLower(item.Label), strings.ToLower(typed)) {
			kept = append(kept, item)
		}
	}
	return kept
}

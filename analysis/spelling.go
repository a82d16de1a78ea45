package analysis

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/spelling"
	"github.com/widl-lang/widl/parser"
)

// This file lists the names that a misspelled reference may have meant.

// importedName gives the full spelling of a name that one of the file's imports declares, or "".
func (f *File) importedName(u use, speller *spelling.Speller) string {
	if isPrivate(u.Name.Text) {
		return ""
	}
	for namespace := range f.namespaceNames {
		if !speller.Spend() {
			break
		}
		if l := f.namespaces[namespace]; l != nil && l.file != nil {
			if d := l.file.names[u.Name.Text]; d != nil && d.IsExpression() != u.inSubscript {
				return namespace + "." + u.Name.Text
			}
		}
	}
	return ""
}

// valueNames yields the inputs, and the names that the forms around a place bind.
func valueNames(statement *parser.Statement, place parser.Span) iter.Seq[string] {
	return func(yield func(string) bool) {
		if strings.Contains(statement.Text, "[") {
			slices.Values(template.NamesAt(statement, place))(yield)
		}
	}
}

// notAValue is the error for a form's head that names no input.
func notAValue(statement *parser.Statement, head *parser.Reference, speller *spelling.Speller) finding {
	name := *cmp.Or(head.Namespace, &head.Name)
	found := errorAt(name.Span, template.RuleUnknownInput, "%s is not an input here, nor a name that `each` or `pick` binds", display.Quote(name.Text))
	if guess := speller.Nearest(name.Text, valueNames(statement, head.Span)); guess != "" {
		found.Message += "; did you mean " + display.Quote(guess) + "?"
		return found.withFix("Change to "+display.Quote(guess), parser.Edit{Span: name.Span, Text: guess})
	}
	return found
}

// namesFor yields the names that a use could have meant, and "" for each other declaration, so that
// the budget covers it too.
func (f *File) namesFor(u use) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, d := range f.Definitions {
			name := ""
			if d.Name != nil && d.IsExpression() != u.inSubscript && (u.Namespace == nil || !isPrivate(d.Name.Text)) {
				name = d.Name.Text
			}
			if !yield(name) {
				return
			}
		}
	}
}

func (f *File) namespaceNames(yield func(string) bool) {
	for i := range f.links {
		_, name := f.importAt(&f.links[i])
		if f.namespaces[name.Text] == nil {
			name.Text = ""
		}
		if !yield(name.Text) {
			return
		}
	}
}

package refactor

import (
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// extract declares the new name below, where it parts no declaration from the comments above it.
func (s *site) extract() Change {
	terms, parent := s.terms()
	if len(terms) == 0 || parent == nil || spreadsIn(parent, terms[0]) {
		return Change{}
	}
	span := spanOf(terms)
	text := s.Source(span)
	if group, ok := terms[0].(*parser.Group); ok && len(terms) == 1 && !strings.ContainsAny(text, "\r\n") {
		text = s.Source(group.Body.Range())
	}
	syntax, name := s.file.Syntax, s.freshName()
	ending := lexical.LineEnding(syntax)
	inputs, arguments := s.inputsFor(terms)
	head := name + inputs + " = "
	text, fits := enclosed(head, moved(text, indentAt(syntax, s.Offset+span.Start), "", ending), "")
	edits := s.replace(span, "$"+name+arguments)
	if !fits || edits == nil {
		return Change{}
	}
	comments, removals := s.silencing(s.file, s.Locate(span))
	declared := ending + strings.Join(append(comments, head+text), ending)
	below := syntax.Line(syntax.LineAt(s.Range().End)).End
	edits = inSourceOrder(edits, removals, []parser.Edit{insertion(below, declared)})
	newName := below - len(head+text)
	for _, edit := range edits {
		newName += len(edit.Text) - (edit.Span.End - edit.Span.Start)
	}
	return Change{Extract, "Extract to `" + name + "`", edits, newName}
}

// freshName occurs nowhere in the file, so that it cannot capture a reference that is still undefined.
func (s *site) freshName() string {
	const stem = "_part"
	taken := map[string]bool{}
	for _, rest := range strings.Split(s.file.Syntax.Text, stem)[1:] {
		taken[rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]] = true
	}
	suffix := ""
	for n := 2; taken[suffix]; n++ {
		suffix = strconv.Itoa(n)
	}
	return stem + suffix
}

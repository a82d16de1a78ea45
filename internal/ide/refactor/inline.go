package refactor

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/navigate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// inline replaces one reference. The declaration stays, since others may use it.
func (s *site) inline() Change {
	reference, ok := s.path[len(s.path)-1].(*parser.Reference)
	if !ok {
		return Change{}
	}
	home, named := s.file.Resolve(reference)
	if named == nil || named.Expr == nil || named.Inputs != nil || home != s.file && isPrivate(reference) {
		return Change{}
	}
	text, imports := "eps", &importer{into: s.file, namespaces: lexical.Namespaces(s.file)}
	if terms := withoutBoundaries(termsOf(named.Body)); len(terms) > 0 {
		if text, ok = imports.translate(home, named, terms); !ok {
			return Change{}
		}
		from, to := indentAt(home.Syntax, named.Offset+terms[0].Range().Start), indentAt(s.file.Syntax, s.Offset+reference.Start)
		text = moved(text, from, to, lexical.LineEnding(s.file.Syntax))
	}
	edits := s.replace(reference.Span, text)
	if edits == nil || s.wouldCapture(reference.Span, text) {
		return Change{}
	}
	comments, _ := s.silencing(home, named.Range())
	for _, comment := range comments {
		syntax := s.file.Syntax
		if !slices.ContainsFunc(syntax.CommentsAbove(s.Declaration), func(above parser.Span) bool { return syntax.Text[above.Start:above.End] == comment }) {
			imports.edits = append(imports.edits, insertion(s.Offset, comment+lexical.LineEnding(syntax)+indentAt(syntax, s.Offset)))
		}
	}
	return Change{Kind: Inline, Title: "Inline `$" + reference.String() + "`", Edits: inSourceOrder(imports.edits, edits)}
}

func isPrivate(reference *parser.Reference) bool { return strings.HasPrefix(reference.Name.Text, "_") }

// An importer makes another file's references mean the same in this one.
type importer struct {
	into       *analysis.File
	namespaces []lexical.Namespace
	// edits add the imports that were missing.
	edits []parser.Edit
}

// translate gives the source of some terms, or false if one of their references cannot be spelled here.
func (im *importer) translate(home *analysis.File, d *analysis.Definition, terms []parser.Node) (string, bool) {
	span := spanOf(terms)
	if home == im.into {
		return d.Source(span), true
	}
	var text strings.Builder
	ok := true
	parser.Walk(d.Body, func(node parser.Node) bool {
		reference, isReference := node.(*parser.Reference)
		if !isReference || !ok {
			return ok
		}
		start := reference.Name.Start
		if reference.Namespace != nil {
			start = reference.Namespace.Start
		}
		target, _ := home.Resolve(reference)
		namespace, found := im.namespaceOf(target, reference)
		ok = found
		text.WriteString(d.Text[span.Start:start] + namespace + ".")
		span.Start = reference.Name.Start
		return false
	})
	return text.String() + d.Source(span), ok
}

// namespaceOf imports a file if it must, under the name by which the reference knows it.
func (im *importer) namespaceOf(target *analysis.File, reference *parser.Reference) (string, bool) {
	if target == nil || isPrivate(reference) {
		return "", false
	}
	if i := slices.IndexFunc(im.namespaces, func(n lexical.Namespace) bool { return n.File == target }); i >= 0 {
		return im.namespaces[i].Name, true
	}
	if reference.Namespace == nil {
		return "", false
	}
	name := reference.Namespace.Text
	edit, possible := navigate.AddImport(im.into.Path, im.into.Syntax, target.Path, name)
	if !possible || slices.ContainsFunc(im.namespaces, func(n lexical.Namespace) bool { return n.Name == name }) {
		return "", false
	}
	im.edits, im.namespaces = append(im.edits, edit), append(im.namespaces, lexical.Namespace{Name: name, File: target})
	return name, true
}

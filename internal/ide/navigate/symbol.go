// Package navigate follows names and imports through the workspace: definitions, references, renames and moves.
// Start at [View.SymbolAt].
package navigate

import (
	"slices"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// A Symbol is a name, a namespace or a member of a template, known by its declaration. Symbols come from syntax alone, so they
// work in files that have errors.
type Symbol struct {
	// Path and Syntax are those of the file that declares it.
	Path   string
	Syntax *parser.File
	parser.Declaration
	// Label is its name, in NFC.
	Label string
	// Span is where the file gives it that name: for an import with no `as`, the path.
	Span parser.Span

	// member is set for what a template names within its declaration.
	member *member
	// isDrawnElsewhere marks a label whose value comes to its pick from another expression.
	isDrawnElsewhere bool
}

// symbolOf is nil for a declaration that names nothing.
func symbolOf(file string, syntax *parser.File, d parser.Declaration) *Symbol {
	if name := declaredName(d); name != nil {
		return &Symbol{Path: file, Syntax: syntax, Declaration: d, Label: name.Text, Span: d.Locate(name.Span)}
	}
	return nil
}

func declaredName(d parser.Declaration) *parser.Name {
	node, isImport := d.Body.(*parser.Import)
	switch {
	case !isImport:
		return d.Name
	case node.Alias != nil:
		return node.Alias
	}
	return &parser.Name{Span: node.PathSpan, Text: lexical.DefaultNamespace(node.Path)}
}

func declaresNamespace(d parser.Declaration) bool {
	_, isImport := d.Body.(*parser.Import)
	return isImport
}

// findSymbol gives the first declaration of a name or a namespace, which is the one that counts, or nil.
func findSymbol(file string, syntax *parser.File, label string, namespace bool) *Symbol {
	i := slices.IndexFunc(syntax.Declarations, func(d parser.Declaration) bool {
		name := declaredName(d)
		return name != nil && name.Text == label && declaresNamespace(d) == namespace
	})
	if i < 0 {
		return nil
	}
	return symbolOf(file, syntax, syntax.Declarations[i])
}

// shadowed reports whether an earlier declaration has the same name, so that nothing refers to this one.
func (s *Symbol) shadowed() bool {
	return findSymbol(s.Path, s.Syntax, s.Label, declaresNamespace(s.Declaration)).Offset != s.Offset
}

// SymbolAt gives the symbol that is declared or used at an offset, or nil, and the span that names it there.
func (s View) SymbolAt(file string, syntax *parser.File, offset int) (*Symbol, parser.Span) {
	index, found := syntax.DeclarationAt(offset)
	if !found {
		return nil, parser.Span{}
	}
	d, cursor := syntax.Declarations[index], parser.Span{Start: offset, End: offset}
	if declared := symbolOf(file, syntax, d); declared != nil && (declared.Span.Contains(cursor) || declaresNamespace(d)) {
		return declared, declared.Span
	}
	var under *parser.Reference
	lexical.EachReference(d, func(reference *parser.Reference) {
		if d.Locate(reference.Span).Contains(cursor) {
			under = reference
		}
	})
	switch {
	case under == nil:
		return s.memberAt(file, syntax, d, offset)
	case under.Namespace != nil && offset <= d.Offset+under.Namespace.End:
		return findSymbol(file, syntax, under.Namespace.Text, true), d.Locate(under.Namespace.Span)
	}
	return s.named(file, syntax, under), d.Locate(under.Name.Span)
}

// named gives the declaration that a reference in a file names, or nil.
func (s View) named(file string, syntax *parser.File, reference *parser.Reference) *Symbol {
	if reference.Namespace == nil {
		return findSymbol(file, syntax, reference.Name.Text, false)
	}
	namespace := findSymbol(file, syntax, reference.Namespace.Text, true)
	if namespace == nil {
		return nil
	}
	home := s.Buffer(lexical.ImportedPath(file, namespace.Declaration))
	imported, err := s.Parse(home)
	if err != nil {
		return nil
	}
	return findSymbol(home, imported, reference.Name.Text, false)
}

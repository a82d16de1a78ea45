package analysis

import (
	"golang.org/x/text/language"

	"github.com/widl-lang/widl/parser"
)

// A File is a checked file. It is safe for concurrent use and must not be modified.
type File struct {
	Path   string
	Syntax *parser.File
	// Definitions has one element for each of Syntax.Declarations, at the same index.
	Definitions []*Definition
	// Diagnostics are in source order, and include the syntax errors.
	Diagnostics []Diagnostic

	// names may be shared with other versions of the file.
	names      map[string]*declared
	graph      *useGraph
	links      []link
	namespaces map[string]*link
	// tag is the file's language, if anything depends on it.
	tag *language.Tag
}

// A Definition is a checked declaration of any sort.
type Definition struct {
	parser.Declaration
	// Expr is nil unless the declaration is a sound expression. A wrong sum leaves it sound. That of a template is its
	// expansion with the examples.
	Expr *Expr

	index        int
	duplicate    bool
	used         bool
	distribution *distribution
	plan         *plan
	outcome      *outcome
}

// IsExpression reports whether the declaration is an expression, sound or not, or is too broken to tell.
func (d *Definition) IsExpression() bool {
	switch d.Body.(type) {
	case *parser.Import, *parser.Expect, *parser.Distribution:
		return false
	}
	return true
}

// Used reports whether a reference in the same file names the declaration or, for an import, goes through
// it. References in declarations with syntax errors are not known.
func (d *Definition) Used() bool { return d.used }

func (d *Definition) meaning() meaning { return meaning{d.Expr, d.distribution, d.plan} }

// Lookup gives the first declaration of a name, which must be in NFC, or nil.
func (f *File) Lookup(name string) *Definition {
	if first := f.names[name]; first != nil {
		return f.Definitions[first.index]
	}
	return nil
}

// Resolve gives the declaration that a reference in this file names, even if it is private or broken,
// and the file that holds it. Both are nil if the name is unknown.
func (f *File) Resolve(ref *parser.Reference) (*File, *Definition) {
	if ref == nil {
		return nil, nil
	}
	if home := f.homeOf(ref); home != nil {
		if definition := home.Lookup(ref.Name.Text); definition != nil {
			return home, definition
		}
	}
	return nil, nil
}

// homeOf gives the file in which a reference's name is looked up, or nil.
func (f *File) homeOf(ref *parser.Reference) *File {
	if ref.Namespace == nil {
		return f
	}
	if link := f.namespaces[ref.Namespace.Text]; link != nil {
		return link.file
	}
	return nil
}

// Imports gives the files that this one imports directly, each once, in source order. It leaves out
// those that could not be read and those that lead back to this one.
func (f *File) Imports() []*File {
	var files []*File
	seen := map[*File]bool{nil: true}
	for _, link := range f.links {
		if !seen[link.file] {
			files, seen[link.file] = append(files, link.file), true
		}
	}
	return files
}

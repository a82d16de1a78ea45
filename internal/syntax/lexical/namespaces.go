package lexical

import (
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// A Namespace is an import under the name that references use.
type Namespace struct {
	Name   string
	Import parser.Declaration
	// File is nil if the import failed.
	File *analysis.File
}

// Namespaces lists a file's imports in source order, less those that no reference can name.
func Namespaces(file *analysis.File) []Namespace {
	imported, taken := map[string]*analysis.File{}, map[string]bool{}
	for _, other := range file.Imports() {
		imported[other.Path] = other
	}
	var all []Namespace
	for _, d := range file.Syntax.Declarations {
		node, ok := d.Body.(*parser.Import)
		if !ok {
			continue
		}
		name := DefaultNamespace(node.Path)
		if node.Alias != nil {
			name = node.Alias.Text
		}
		if parser.IsName(name) && !taken[name] {
			taken[name] = true
			all = append(all, Namespace{name, d, imported[filepath.Join(filepath.Dir(file.Path), filepath.FromSlash(node.Path))]})
		}
	}
	return all
}

// DefaultNamespace is the name of an import with no "as".
func DefaultNamespace(written string) string {
	return norm.NFC.String(strings.TrimSuffix(path.Base(written), path.Ext(written)))
}

// ImportedPath gives the file that a declaration imports, or "" if it is no import or could lead nowhere.
func ImportedPath(from string, d parser.Declaration) string {
	node, isImport := d.Body.(*parser.Import)
	if !isImport || node.Path == "" || !filepath.IsAbs(from) || path.IsAbs(node.Path) || filepath.IsAbs(node.Path) {
		return ""
	}
	return filepath.Join(filepath.Dir(from), filepath.FromSlash(node.Path))
}

// EachReference visits those of a declaration, in source order.
func EachReference(d parser.Declaration, visit func(*parser.Reference)) {
	parser.Walk(d.Body, func(node parser.Node) bool {
		if reference, ok := node.(*parser.Reference); ok {
			visit(reference)
		}
		return true
	})
}

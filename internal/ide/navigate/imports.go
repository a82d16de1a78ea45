package navigate

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// importPath spells the way from one file to another, as an import does. It is false across drives.
func importPath(from, target string) (written string, found bool) {
	relative, err := filepath.Rel(filepath.Dir(from), target)
	return filepath.ToSlash(relative), err == nil
}

// spellImport gives what follows `import`, with `as` only where the file's name is not the namespace.
func spellImport(written, namespace string) string {
	if lexical.DefaultNamespace(written) == namespace || !parser.IsName(namespace) {
		return expect.Quote(written)
	}
	return expect.Quote(written) + " as " + namespace
}

// retarget points an import at another path, and keeps its namespace.
func retarget(d parser.Declaration, written string) parser.Edit {
	node := d.Body.(*parser.Import)
	if strings.HasPrefix(node.Path, "./") && !strings.HasPrefix(written, "../") {
		written = "./" + path.Clean(written)
	}
	span := node.PathSpan
	if node.Alias != nil {
		span.End = node.Alias.End
	}
	return parser.Edit{Span: d.Locate(span), Text: spellImport(written, declaredName(d).Text)}
}

// AddImport gives the edit that makes a file import another under a namespace: below its last import, or
// else above its first declaration and that one's comments. It is false if no import can say so.
func AddImport(from string, syntax *parser.File, target, namespace string) (parser.Edit, bool) {
	written, found := importPath(from, target)
	line, ending := "import "+spellImport(written, namespace), lexical.LineEnding(syntax)
	if !found || !parser.IsName(namespace) || len(parser.Parse(line).Errors) > 0 || findSymbol(from, syntax, namespace, true) != nil {
		return parser.Edit{}, false
	}
	first := syntax.Declarations[0]
	offset, text := first.Offset, line+ending+ending
	if comments := syntax.CommentsAbove(first); len(comments) > 0 {
		offset = comments[0].Start
	}
	for _, d := range syntax.Declarations {
		if declaresNamespace(d) {
			offset, text = syntax.Line(syntax.LineAt(d.Range().End)).End, ending+line
		}
	}
	return parser.Edit{Span: parser.Span{Start: offset, End: offset}, Text: text}, true
}

package lint

import (
	"sort"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "unused-import",
	Level:   Warning,
	Summary: "Nothing is used from an import.",
	Reason: "It ties the file to another for no gain. Like the other rules about what is unused, it waits until the " +
		"file has no syntax errors.",
	Fix: "Safe: removes it, with the comment right above it unless that heads the file.",
	Bad: `import "places.widl"
news = rain at the border`,
	Good: `import "places.widl"
news = rain at $places.border`,
	Beside: File{"places.widl", "_north = the north\nborder = the border"},

	unused: checkUnusedImport,
})

func checkUnusedImport(p *pass) {
	if node, ok := p.Body.(*parser.Import); ok && !hasFatal(p.file, p.Range()) {
		p.report(node.Span, "nothing is used from %s", display.Quote(node.Path)).fix(true, "Remove the import", p.removal()...)
	}
}

func hasFatal(file *analysis.File, span parser.Span) bool {
	i := sort.Search(len(file.Diagnostics), func(i int) bool { return file.Diagnostics[i].Span.Start >= span.Start })
	return i < len(file.Diagnostics) && span.Contains(file.Diagnostics[i].Span) && isFatal(file.Diagnostics[i])
}

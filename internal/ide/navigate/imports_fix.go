package navigate

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

const mostImportFixes = 5

// ImportFixes gives the fixes of a diagnostic that take a look at the whole workspace: the files that a
// failed import or an unknown name may have meant, likeliest first. missing is the file that a failed import
// names, if creating it would mend the import.
func (s View) ImportFixes(ctx context.Context, file *analysis.File, fault analysis.Diagnostic) (fixes []parser.Fix, missing string) {
	index, found := file.Syntax.DeclarationAt(fault.Span.Start)
	if !found {
		return nil, ""
	}
	d := file.Syntax.Declarations[index]
	if target := lexical.ImportedPath(file.Path, d); fault.Rule == "bad-import" && target != "" {
		if _, err := s.Text(target); !errors.Is(err, fs.ErrNotExist) {
			return nil, ""
		}
		if filepath.Ext(target) == ".widl" {
			missing = target
		}
		return s.retargetings(ctx, file, d), missing
	}
	if fault.Rule == "undefined-name" && filepath.IsAbs(file.Path) {
		lexical.EachReference(d, func(reference *parser.Reference) {
			if d.Locate(reference.Span) == fault.Span {
				fixes = s.importsFor(ctx, file, d, reference)
			}
		})
	}
	return fixes, ""
}

func (s View) retargetings(ctx context.Context, file *analysis.File, d parser.Declaration) (fixes []parser.Fix) {
	stem := lexical.DefaultNamespace(d.Body.(*parser.Import).Path)
	for _, target := range s.likelyFiles(ctx, file, stem, namesUsedThrough(file.Syntax, declaredName(d).Text)) {
		if written, found := importPath(file.Path, target); found {
			fixes = append(fixes, parser.Fix{Title: "Import `" + written + "` instead", Edits: []parser.Edit{retarget(d, written)}})
		}
	}
	return fixes
}

// importsFor mends "$terms.item" where nothing is imported as terms, and "$item" where another file declares it.
func (s View) importsFor(ctx context.Context, file *analysis.File, d parser.Declaration, reference *parser.Reference) (fixes []parser.Fix) {
	namespace, names := "", []string{reference.Name.Text}
	if reference.Namespace != nil {
		namespace, names = reference.Namespace.Text, namesUsedThrough(file.Syntax, reference.Namespace.Text)
	}
	for _, target := range s.likelyFiles(ctx, file, namespace, names) {
		written, _ := importPath(file.Path, target)
		name := cmp.Or(namespace, lexical.DefaultNamespace(written))
		edit, possible := AddImport(file.Path, file.Syntax, target, name)
		if !possible {
			continue
		}
		fix := parser.Fix{Title: "Import `" + written + "`", Edits: []parser.Edit{edit}}
		if reference.Namespace == nil {
			at := d.Offset + reference.Name.Start
			fix.Title += " and use its `" + reference.Name.Text + "`"
			fix.Edits = append(fix.Edits, parser.Edit{Span: parser.Span{Start: at, End: at}, Text: name + "."})
		}
		fixes = append(fixes, fix)
	}
	return fixes
}

func namesUsedThrough(syntax *parser.File, namespace string) (names []string) {
	for _, d := range syntax.Declarations {
		lexical.EachReference(d, func(reference *parser.Reference) {
			if reference.Namespace != nil && reference.Namespace.Text == namespace && !slices.Contains(names, reference.Name.Text) {
				names = append(names, reference.Name.Text)
			}
		})
	}
	return names
}

// likelyFiles ranks the files that are not yet imported, and have a given base name or declare some of the names.
func (s View) likelyFiles(ctx context.Context, importer *analysis.File, stem string, names []string) []string {
	taken := map[string]bool{s.Real(importer.Path): true}
	for _, imported := range importer.Imports() {
		taken[s.Real(imported.Path)] = true
	}
	// A file that cannot be read is of no use as a suggestion.
	files, _ := s.indexedFiles(ctx, importer.Path)
	merit := map[string]int{}
	var paths []string
	for _, file := range files {
		for _, item := range file.names {
			if !strings.HasPrefix(item.Label, "_") && slices.Contains(names, item.Label) {
				merit[file.path] += 2
			}
		}
		if strings.EqualFold(lexical.DefaultNamespace(filepath.Base(file.path)), stem) {
			merit[file.path]++
		}
		if merit[file.path] > 0 && filepath.IsAbs(file.path) && !taken[s.Real(file.path)] {
			paths = append(paths, file.path)
		}
	}
	steps := func(path string) int {
		written, _ := importPath(importer.Path, path)
		return strings.Count(written, "/")
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Or(merit[b]-merit[a], steps(a)-steps(b)) })
	return paths[:min(len(paths), mostImportFixes)]
}

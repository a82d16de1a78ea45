package lint

import (
	"context"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/parser"
)

// FileFaults are some of a file's diagnostics.
type FileFaults struct {
	File        *analysis.File
	Diagnostics []analysis.Diagnostic
}

// FaultsBehind gives the errors and warnings in some definitions and in all that they use, file by file. The
// defaults stand in for bad settings.
func FaultsBehind(view *workspace.Snapshot, root *analysis.File, chosen []*analysis.Definition) (all []FileFaults) {
	files, used := reach(root, chosen)
	for _, file := range files {
		settings, _ := view.Config(file.Path)
		all = append(all, FileFaults{file, slices.DeleteFunc(Faults(context.Background(), view, file, settings), func(d analysis.Diagnostic) bool {
			index, inside := file.Syntax.DeclarationAt(d.Span.Start)
			return inside && !used[file.Definitions[index]]
		})})
	}
	return all
}

// reach follows references from some definitions, and gives the files and definitions that it meets.
func reach(root *analysis.File, chosen []*analysis.Definition) ([]*analysis.File, map[*analysis.Definition]bool) {
	type place struct {
		file       *analysis.File
		definition *analysis.Definition
	}
	var queue []place
	files, listed := []*analysis.File{root}, map[*analysis.File]bool{root: true}
	used, importsUsed := map[*analysis.Definition]bool{}, map[*analysis.File]bool{}
	use := func(file *analysis.File, definition *analysis.Definition) {
		if !listed[file] {
			files, listed[file] = append(files, file), true
		}
		if !used[definition] {
			queue, used[definition] = append(queue, place{file, definition}), true
		}
	}
	for _, definition := range chosen {
		use(root, definition)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		file := queue[0].file
		parser.Walk(queue[0].definition.Body, func(node parser.Node) bool {
			reference, ok := node.(*parser.Reference)
			if !ok {
				return true
			}
			if home, target := file.Resolve(reference); target != nil {
				use(home, target)
			} else if reference.Namespace != nil && !importsUsed[file] {
				// The cause is then told at the import.
				importsUsed[file] = true
				for _, definition := range file.Definitions {
					if _, ok := definition.Body.(*parser.Import); ok {
						use(file, definition)
					}
				}
			}
			return true
		})
	}
	return files, used
}

package navigate

import (
	"context"
	"path"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/weightfile"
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
		return template.Quote(written)
	}
	return template.Quote(written) + " as " + namespace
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

// A Move takes a file or a folder to another path.
type Move struct{ From, To string }

type moves []Move

// after gives the place of a path once the moves are made.
func (m moves) after(path string) string {
	for _, move := range m {
		if relative, inside := workspace.Within(move.From, path); inside {
			return filepath.Join(move.To, relative)
		}
	}
	return path
}

// FollowMoves gives the edits that keep all imports working, under their namespaces, through moves that are
// yet to be made. An error says why there may be more.
func (s View) FollowMoves(ctx context.Context, named []Move) ([]Renaming, error) {
	// Moving a link leaves what it leads to in place, so only the folder above it is resolved.
	var resolved moves
	resolve := func(path string) string { return filepath.Join(s.Real(filepath.Dir(path)), filepath.Base(path)) }
	for _, move := range named {
		resolved = append(resolved, Move{resolve(move.From), resolve(move.To)})
	}
	destination := func(path string) string {
		if moved := moves(named).after(path); moved != path {
			return moved
		}
		return s.behindLinks(path, resolved)
	}
	if len(named) == 0 {
		return nil, nil
	}
	files, fault := s.indexedFiles(ctx, named[0].From)
	renamings := s.followingModels(files, destination)
	for _, file := range files {
		home, rewritten := destination(file.path), map[string]string{}
		for _, target := range file.imports {
			before, _ := importPath(file.path, target)
			if after, found := importPath(home, destination(target)); found && after != before {
				// An import that fails now may be the very reason for the move.
				if _, err := s.Text(target); err == nil {
					rewritten[target] = after
				}
			}
		}
		if len(rewritten) == 0 {
			continue
		}
		var edits []parser.Edit
		for _, d := range s.syntaxOf(file.path, file.text).Declarations {
			if written, changes := rewritten[lexical.ImportedPath(file.path, d)]; changes {
				edits = append(edits, retarget(d, written))
			}
		}
		renamings = append(renamings, Renaming{file.path, file.text, edits})
	}
	return renamings, fault
}

func (s View) followingModels(files []*indexedFile, destination func(string) string) (renamings []Renaming) {
	seen := map[string]bool{"": true}
	for _, file := range files {
		settings, err := s.Config(file.path)
		if err != nil || seen[settings.Path] {
			continue
		}
		seen[settings.Path] = true
		if text, err := s.Text(settings.Path); err == nil {
			if moved := weightfile.MoveModels(settings, text, destination); moved != text {
				whole := parser.Edit{Span: parser.Span{End: len(text)}, Text: moved}
				renamings = append(renamings, Renaming{settings.Path, text, []parser.Edit{ide.Narrowed(text, whole)}})
			}
		}
	}
	return renamings
}

// behindLinks follows a file that moves under another of its names. The result keeps as much of the path as
// still leads there, and with it the links.
func (s View) behindLinks(path string, resolved moves) string {
	moved := resolved.after(s.Real(path))
	if moved == s.Real(path) {
		return path
	}
	for folder := filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if relative, inside := workspace.Within(s.Real(folder), moved); inside && resolved.after(s.Real(folder)) == s.Real(folder) {
			return filepath.Join(folder, relative)
		}
	}
	return moved
}

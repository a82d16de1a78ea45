package ide

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/widl-lang/widl/internal/config"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/parser"
)

// An index remembers what each file declares and imports. It is brought up to date by the requests that
// need it, under a lock that no edit takes, and it keeps no trees, which would slow every collection.
type index struct {
	mutex sync.Mutex
	files map[string]*indexedFile
}

type indexedFile struct {
	path, text string
	names      []OutlineItem
	imports    []string
	// obscure says that a syntax error may hide an import.
	obscure bool
}

// ChangeFolders adds and removes the folders whose files make up the workspace.
func (s *Session) ChangeFolders(added, removed []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	kept := slices.DeleteFunc(slices.Clone(s.folders), func(folder string) bool { return slices.Contains(removed, folder) })
	s.folders = slices.Compact(slices.Sorted(slices.Values(append(kept, added...))))
}

// indexedFiles gives each file of the workspace once. The error is the first that may have cost a file.
func (s *Snapshot) indexedFiles(ctx context.Context, home string) ([]*indexedFile, error) {
	paths, fault := s.workspacePaths(ctx, home)
	index := &s.session.index
	index.mutex.Lock()
	defer index.mutex.Unlock()
	if index.files == nil {
		index.files = map[string]*indexedFile{}
	}
	var files []*indexedFile
	resolved, seen, listed := realPaths{}, map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if seen[resolved.of(path)] {
			continue
		}
		text, err := s.Text(path)
		if err != nil {
			if fault == nil && !errors.Is(err, fs.ErrNotExist) {
				fault = err
			}
			continue
		}
		if known := index.files[path]; known == nil || known.text != text {
			index.files[path] = indexFile(path, s.syntaxOf(path, text))
		}
		files, seen[resolved.of(path)], listed[path] = append(files, index.files[path]), true, true
	}
	maps.DeleteFunc(index.files, func(path string, _ *indexedFile) bool { return !listed[path] })
	return files, fault
}

// workspacePaths lists a home file, if there is one, the open documents, and what `widl lint` would find
// in the workspace's folders and in that of the home file's widl.toml.
func (s *Snapshot) workspacePaths(ctx context.Context, home string) (paths []string, fault error) {
	folders := s.folders
	if home != "" {
		paths = append(paths, home)
		if settings, err := s.Config(filepath.Join(filepath.Dir(home), config.FileName)); err == nil && settings.Path != "" && !slices.Contains(folders, filepath.Dir(settings.Path)) {
			folders = append(slices.Clone(folders), filepath.Dir(settings.Path))
		}
	}
	paths = append(paths, slices.Sorted(maps.Keys(s.documents))...)
	for _, folder := range folders {
		for path, err := range workspace.Discover(folder, workspace.NewExcludes(folder, s.Config).Has) {
			switch {
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case err == nil:
				paths = append(paths, path)
			case fault == nil && !errors.Is(err, workspace.ErrLinkLoop):
				fault = err
			}
		}
	}
	return paths, fault
}

// syntaxOf shares the tree of an open document, and leaves none behind for a closed one.
func (s *Snapshot) syntaxOf(path, text string) *parser.File {
	if s.Unsaved(path) {
		if syntax, err := s.Parse(path); err == nil {
			return syntax
		}
	}
	return parser.Parse(text)
}

func indexFile(path string, syntax *parser.File) *indexedFile {
	file := &indexedFile{path: path, text: syntax.Text, obscure: len(syntax.Declarations) == 0 && len(syntax.Errors) > 0}
	for _, d := range syntax.Declarations {
		switch imported := ImportedPath(path, d); {
		case imported != "":
			file.imports = append(file.imports, imported)
		case d.Name != nil:
			file.names = append(file.names, outlineItemOf(d))
		case d.Body == nil && strings.HasPrefix(d.Text, "import"):
			file.obscure = true
		}
	}
	return file
}

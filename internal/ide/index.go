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

	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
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

// indexedFiles gives each file of the workspace once: the open documents, and what `widl lint` would find in
// the workspace's folders and in that of a home file's widl.toml. The error is the first that may have cost a file.
func (s *Snapshot) indexedFiles(ctx context.Context, home string) ([]*indexedFile, error) {
	folders := s.folders
	if settings, err := s.Config(filepath.Join(filepath.Dir(home), config.FileName)); err == nil && settings.Path != "" && !slices.Contains(folders, filepath.Dir(settings.Path)) {
		folders = append(slices.Clone(folders), filepath.Dir(settings.Path))
	}
	discovered, fault := s.discover(ctx, folders)
	index := &s.session.index
	index.mutex.Lock()
	defer index.mutex.Unlock()
	if index.files == nil {
		index.files = map[string]*indexedFile{}
	}
	var files []*indexedFile
	listed := map[string]bool{}
	for _, path := range s.distinct(discovered) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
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
		files, listed[path] = append(files, index.files[path]), true
	}
	maps.DeleteFunc(index.files, func(path string, _ *indexedFile) bool { return !listed[path] })
	return files, fault
}

// distinct lists the open documents and then some other files, each file under one name only.
func (s *Snapshot) distinct(others []string) (paths []string) {
	seen := map[string]bool{}
	for _, path := range append(slices.Sorted(maps.Keys(s.documents)), others...) {
		if file := s.Real(path); !seen[file] {
			paths, seen[file] = append(paths, s.Buffer(path)), true
		}
	}
	return paths
}

// EditorName gives the path under which an editor should open a file: that of its buffer, or else its own in
// a workspace folder, so that a link to it does not bring a second copy into the editor.
func (s *Snapshot) EditorName(path string) string {
	if buffer := s.Buffer(path); s.documents[buffer] != nil {
		return buffer
	}
	for _, folder := range s.folders {
		if relative, inside := workspace.Within(s.Real(folder), s.Real(path)); inside {
			return filepath.Join(folder, relative)
		}
	}
	return path
}

// discover lists what `widl lint` would find in some folders.
func (s *Snapshot) discover(ctx context.Context, folders []string) (paths []string, fault error) {
	for _, folder := range folders {
		for path, err := range s.Workspace().Discover(folder, s.Excludes(folder).Has) {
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

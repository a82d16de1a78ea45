package navigate

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"strings"
	"sync"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// A View is a snapshot with the index of its session.
type View struct {
	*ide.Snapshot
	Index *Index
}

// An Index remembers what each file declares and imports. It is brought up to date by the requests that
// need it, under a lock that no edit takes, and it keeps no trees, which would slow every collection.
type Index struct {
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

// indexedFiles gives the entries of [ide.Snapshot.Files].
func (s View) indexedFiles(ctx context.Context, home string) ([]*indexedFile, error) {
	paths, fault := s.Files(ctx, home)
	index := s.Index
	index.mutex.Lock()
	defer index.mutex.Unlock()
	if index.files == nil {
		index.files = map[string]*indexedFile{}
	}
	var files []*indexedFile
	listed := map[string]bool{}
	for _, path := range paths {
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

// syntaxOf shares the tree of an open document, and leaves none behind for a closed one.
func (s View) syntaxOf(path, text string) *parser.File {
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
		switch imported := lexical.ImportedPath(path, d); {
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

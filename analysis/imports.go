package analysis

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// A source is a file on its way through a batch. Its fields are set in the order in which they stand.
type source struct {
	path     string
	language func() language.Tag

	loading sync.Once
	syntax  *parser.File
	err     error
	// imports holds the indices of the import declarations.
	imports []int

	// links and targets have an element for each import. A target is nil if its link has a fault.
	links   []link
	targets []*source
	// walk is the number of the last traversal that visited this source.
	walk int
	// component represents the strongly connected component: all the sources on one import cycle have the same
	// one.
	component *source

	checking sync.Once
	file     *File
}

// A link is the result of following an import: a file, or else a fault.
type link struct {
	declaration int
	file        *File
	rule, fault string
}

func (s *source) load(open func(string) (*parser.File, error)) {
	s.loading.Do(func() {
		if s.syntax, s.err = open(s.path); s.err != nil {
			return
		}
		for i, declaration := range s.syntax.Declarations {
			if _, isImport := declaration.Body.(*parser.Import); isImport {
				s.imports = append(s.imports, i)
			}
		}
	})
}

// follow opens the files that a source imports.
func (s *source) follow(b *batch) {
	s.links, s.targets = make([]link, len(s.imports)), make([]*source, len(s.imports))
	for i, index := range s.imports {
		l := link{declaration: index, rule: ruleBadImport}
		switch written := s.syntax.Declarations[index].Body.(*parser.Import).Path; {
		case written == "":
			l.fault = "this import names no file"
		case path.IsAbs(written) || filepath.IsAbs(written):
			l.fault = "the path of an import must be relative to this file"
		default:
			target := b.sourceAt(filepath.Join(filepath.Dir(s.path), filepath.FromSlash(written)))
			if target.load(b.open); target.whyUnusable() != "" {
				l.fault = fmt.Sprintf("cannot import %s: %s", display.Quote(written), target.whyUnusable())
			} else {
				l.rule, s.targets[i] = "", target
			}
		}
		s.links[i] = l
	}
}

// whyUnusable is empty for a file that can be imported.
func (s *source) whyUnusable() string {
	switch pathError, isPathError := errors.AsType[*fs.PathError](s.err); {
	case errors.Is(s.err, fs.ErrNotExist) && filepath.Ext(s.path) == "":
		return "there is no such file; write its name in full, with `.widl`"
	case errors.Is(s.err, fs.ErrNotExist):
		return "there is no such file"
	case isPathError:
		return pathError.Err.Error()
	case s.err != nil:
		return s.err.Error()
	case len(s.syntax.Declarations) == 0 && len(s.syntax.Errors) > 0:
		return strings.Replace(s.syntax.Errors[0].Message, "this file", "it", 1)
	}
	return ""
}

// checked checks a source after those that it imports, apart from any that import it in turn.
func (s *source) checked(c *Checker) *File {
	s.checking.Do(func() {
		for i, target := range s.targets {
			switch l := &s.links[i]; {
			case target == nil:
			case target == s:
				l.rule, l.fault = ruleCycle, "this file imports itself"
			case target.component == s.component:
				l.rule, l.fault = ruleCycle, "the imports of "+display.Quote(filepath.Base(target.path))+" lead back to this file; move what both need into a file of its own"
			default:
				l.file = target.checked(c)
			}
		}
		s.file = c.checkSource(s)
	})
	return s.file
}

func (f *File) declareNamespaces() {
	f.namespaces = make(map[string]*link, len(f.links))
	for i := range f.links {
		l := &f.links[i]
		d := f.Definitions[l.declaration]
		node, name := f.importAt(l)
		if l.fault != "" {
			f.report(d, errorAt(node.PathSpan, l.rule, "%s", l.fault))
		}
		switch first := f.namespaces[name.Text]; {
		case !parser.IsName(name.Text):
			if l.fault == "" {
				f.report(d, errorAt(name.Span, ruleBadImport, "%s cannot follow a `$`, so this import needs a name: add `as` and one of your choice", display.Quote(name.Text)))
			}
		case first != nil:
			_, firstName := f.importAt(first)
			span := f.Definitions[first.declaration].Locate(firstName.Span)
			found := errorAt(name.Span, ruleDuplicateName, "the import on line %d is already called %s; give this one another name with `as`", f.Syntax.LineAt(span.Start), display.Quote(name.Text))
			found.Related = []Related{{f.Path, span, "the first import of that name"}}
			f.report(d, found)
		default:
			f.namespaces[name.Text] = l
		}
	}
}

// importAt gives a link's syntax and its namespace, which may be no valid name.
func (f *File) importAt(l *link) (*parser.Import, parser.Name) {
	node, _ := f.Definitions[l.declaration].Body.(*parser.Import)
	if node.Alias != nil {
		return node, *node.Alias
	}
	base := path.Base(node.Path)
	return node, parser.Name{Span: node.PathSpan, Text: norm.NFC.String(strings.TrimSuffix(base, path.Ext(base)))}
}

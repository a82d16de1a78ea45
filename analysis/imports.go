package analysis

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/parser"
)

// A source is a file on its way through one call of Check.
type source struct {
	path   string
	syntax *parser.File
	// unusable says why the file cannot be imported, if it cannot.
	unusable string
	links    []link
	// successors holds the source of each link that has no fault yet.
	successors []int
	file       *File
}

// A link is what became of an import: a file, or else a fault.
type link struct {
	declaration int
	file        *File
	rule, fault string
}

// loadSources opens all that a file imports, directly or not. The file itself comes first.
func loadSources(entry string, syntax *parser.File, open func(string) (*parser.File, error)) []*source {
	sources, indexOf := []*source{{path: entry, syntax: syntax}}, map[string]int{entry: 0}
	follow := func(from *source, written string) (rule, fault string) {
		switch {
		case written == "":
			return ruleBadImport, "this import names no file"
		case path.IsAbs(written) || filepath.IsAbs(written):
			return ruleBadImport, "the path of an import must be relative to this file"
		}
		target := filepath.Join(filepath.Dir(from.path), filepath.FromSlash(written))
		if _, known := indexOf[target]; !known {
			if len(sources) >= maxFiles {
				return ruleLimit, fmt.Sprintf("imports reach more than the limit of %d files", maxFiles)
			}
			indexOf[target], sources = len(sources), append(sources, openSource(target, open))
		}
		if reason := sources[indexOf[target]].unusable; reason != "" {
			return ruleBadImport, fmt.Sprintf("cannot import %s: %s", quote(written), reason)
		}
		from.successors = append(from.successors, indexOf[target])
		return "", ""
	}
	for next := 0; next < len(sources); next++ { //nolint:intrange // follow appends to sources
		s := sources[next]
		for i, declaration := range s.syntax.Declarations {
			if node, ok := declaration.Body.(*parser.Import); ok {
				rule, fault := follow(s, node.Path)
				s.links = append(s.links, link{declaration: i, rule: rule, fault: fault})
			}
		}
	}
	return sources
}

func openSource(path string, open func(string) (*parser.File, error)) *source {
	syntax, err := open(path)
	s := &source{path: path, syntax: syntax}
	switch pathError, isPathError := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		if s.unusable = "there is no such file"; filepath.Ext(path) == "" {
			s.unusable += "; write its name in full, with `.widl`"
		}
	case isPathError:
		s.unusable = pathError.Err.Error()
	case err != nil:
		s.unusable = err.Error()
	case len(syntax.Declarations) == 0 && len(syntax.Errors) > 0:
		s.unusable = strings.Replace(syntax.Errors[0].Message, "this file", "it", 1)
	}
	if err != nil {
		s.syntax = &parser.File{}
	}
	return s
}

// link points the imports at their checked files. One that is not yet checked lies on a cycle.
func (s *source) link(sources []*source) {
	successors := s.successors
	for i := range s.links {
		l := &s.links[i]
		if l.fault != "" {
			continue
		}
		target := sources[successors[0]]
		switch l.file, successors = target.file, successors[1:]; {
		case target == s:
			l.rule, l.fault = ruleCycle, "this file imports itself"
		case l.file == nil:
			l.rule, l.fault = ruleCycle, "the imports of "+quote(filepath.Base(target.path))+" lead back to this file; move what both need into a file of its own"
		}
	}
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
				f.report(d, errorAt(name.Span, ruleBadImport, "%s cannot follow a `$`, so this import needs a name: add `as` and one of your choice", quote(name.Text)))
			}
		case first != nil:
			_, firstName := f.importAt(first)
			span := f.Definitions[first.declaration].Locate(firstName.Span)
			found := errorAt(name.Span, ruleDuplicateName, "the import on line %d is already called %s; give this one another name with `as`", f.Syntax.LineAt(span.Start), quote(name.Text))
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

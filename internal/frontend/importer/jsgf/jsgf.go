// Package jsgf reads grammars in the JSpeech Grammar Format (https://www.w3.org/TR/jsgf/). Start at [Read].
package jsgf

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

// A grammar is one file.
type grammar struct {
	// name is the full one, such as com.acme.polite.
	name, path string
	rules      map[string]*importer.Rule
	imports    []token
	uses       []use
}

// A use is a reference whose rule is yet to be found.
type use struct {
	token
	node *importer.Node
}

type reader struct {
	importer.Grammar
	readFile func(path string) (string, error)
	depth    int
	byPath   map[string]*grammar
	all      []*grammar
}

// Read takes some files, and those that they import. A repetition gives at most depth copies.
func Read(paths []string, readFile func(path string) (string, error), depth int) (*importer.Grammar, error) {
	r := &reader{Grammar: importer.Grammar{IsWeighted: true}, readFile: readFile, depth: depth, byPath: map[string]*grammar{}}
	for _, path := range paths {
		if _, err := r.load(path); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(r.all); i++ { //nolint:intrange // Resolving loads more grammars.
		for _, u := range r.all[i].uses {
			rule, err := r.resolve(r.all[i], u.token)
			if u.node.Rule = rule; err != nil {
				return nil, err
			}
		}
	}
	return &r.Grammar, nil
}

func (r *reader) load(path string) (*grammar, error) {
	if path = filepath.Clean(path); r.byPath[path] != nil {
		return r.byPath[path], nil
	}
	text, err := r.readFile(path)
	if err != nil {
		return nil, err
	}
	g := &grammar{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), path: path, rules: map[string]*importer.Rule{}}
	r.byPath[path], r.all = g, append(r.all, g)
	return g, (&parser{reader: r, grammar: g, tokens: scan(path, text)}).file()
}

// split parts "com.acme.polite.start" at its last dot.
func split(name string) (qualifier, last string) {
	at := strings.LastIndex(name, ".")
	return name[:max(at, 0)], name[at+1:]
}

// find gives a grammar by its name: one that is loaded, or a file beside another or below the root of that one's package.
func (r *reader) find(from *grammar, name string, at importer.Place) (*grammar, error) {
	if i := slices.IndexFunc(r.all, func(g *grammar) bool { return g.name == name }); i >= 0 {
		return r.all[i], nil
	}
	_, last := split(name)
	folder, nested := filepath.Dir(from.path), strings.ReplaceAll(name, ".", string(filepath.Separator))
	root := filepath.Join(folder, strings.Repeat("../", strings.Count(from.name, ".")))
	for _, stem := range []string{filepath.Join(folder, last), filepath.Join(folder, name), filepath.Join(folder, nested), filepath.Join(root, nested)} {
		for _, extension := range []string{cmp.Or(filepath.Ext(from.path), ".gram"), ".gram", ".jsgf"} {
			if g, err := r.load(stem + extension); !errors.Is(err, fs.ErrNotExist) {
				return g, err
			}
		}
	}
	return nil, at.Errorf("the grammar %s is in no file beside this one, such as %s.gram", name, last)
}

func (r *reader) resolve(g *grammar, reference token) (*importer.Rule, error) {
	qualifier, name := split(reference.inner())
	if _, own := split(g.name); g.rules[name] != nil && (qualifier == "" || qualifier == own || qualifier == g.name) {
		return g.rules[name], nil
	}
	var sources []string
	for _, imported := range g.imports {
		source, rule := split(imported.inner())
		if _, last := split(source); (rule == name || rule == "*") && qualifier == "" || qualifier == last || qualifier == source {
			sources = append(sources, source)
		}
	}
	if sources == nil && qualifier != "" {
		sources = []string{qualifier}
	}
	var found *importer.Rule
	for _, source := range sources {
		other, err := r.find(g, source, reference.Place)
		if err != nil {
			return nil, err
		}
		if rule := other.rules[name]; rule != nil && !rule.IsPrivate {
			if found != nil && found != rule {
				return nil, reference.Errorf("%s is imported from two grammars; write the name of one before it", reference.text)
			}
			found = rule
		}
	}
	if found == nil {
		return nil, reference.Errorf("%s is not defined here, nor public in a grammar that is imported", reference.text)
	}
	return found, nil
}

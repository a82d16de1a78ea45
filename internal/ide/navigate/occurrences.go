package navigate

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// Occurrences are the places in one file that name a symbol.
type Occurrences struct {
	Path   string
	Syntax *parser.File
	// Spans are in source order. In the symbol's own file, they include its declaration.
	Spans []parser.Span

	// mentions has one for each span of a member.
	mentions []memberMention
	// fixedAt is the line, or 0, on which a value cannot take another spelling.
	fixedAt int
}

// OccurrencesIn finds a symbol in one file.
func (s View) OccurrencesIn(path string, syntax *parser.File, symbol *Symbol) Occurrences {
	found := Occurrences{Path: path, Syntax: syntax}
	if symbol.member != nil {
		return s.memberOccurrences([]Occurrences{found}, symbol)[0]
	}
	atHome, isNamespace, shadowed := path == symbol.Path, declaresNamespace(symbol.Declaration), symbol.shadowed()
	leadsHome := map[string]bool{}
	for _, d := range slices.Backward(syntax.Declarations) {
		if declaresNamespace(d) {
			leadsHome[declaredName(d).Text] = s.Real(lexical.ImportedPath(path, d)) == s.Real(symbol.Path)
		}
	}
	for _, d := range syntax.Declarations {
		if atHome && d.Offset == symbol.Offset {
			found.Spans = append(found.Spans, symbol.Span)
		}
		lexical.EachReference(d, func(r *parser.Reference) {
			switch {
			case shadowed:
			case isNamespace:
				if atHome && r.Namespace != nil && r.Namespace.Text == symbol.Label {
					found.Spans = append(found.Spans, d.Locate(r.Namespace.Span))
				}
			case r.Name.Text != symbol.Label:
			case r.Namespace == nil && atHome, r.Namespace != nil && leadsHome[r.Namespace.Text]:
				found.Spans = append(found.Spans, d.Locate(r.Name.Span))
			}
		})
	}
	return found
}

// References finds a symbol in its own file, which comes first, and in each file of the workspace that
// imports that one. An error says why there may be more than were found.
func (s View) References(ctx context.Context, symbol *Symbol) ([]Occurrences, error) {
	if symbol.member != nil {
		return s.memberReferences(ctx, symbol)
	}
	all := []Occurrences{s.OccurrencesIn(symbol.Path, symbol.Syntax, symbol)}
	if symbol.shadowed() {
		return all, nil
	}
	doubt := symbol.hiddenIn(symbol.Path, symbol.Syntax)
	if declaresNamespace(symbol.Declaration) {
		return all, doubt
	}
	files, err := s.indexedFiles(ctx, symbol.Path)
	home := s.Real(symbol.Path)
	for _, file := range files {
		imports := slices.ContainsFunc(file.imports, func(path string) bool { return s.Real(path) == home })
		if s.Real(file.path) == home || !imports && !file.obscure || ctx.Err() != nil {
			continue
		}
		syntax := s.syntaxOf(file.path, file.text)
		if found := s.OccurrencesIn(file.path, syntax, symbol); len(found.Spans) > 0 {
			all = append(all, found)
		}
		if doubt == nil {
			doubt = symbol.hiddenIn(file.path, syntax)
		}
	}
	return all, errors.Join(err, doubt, ctx.Err())
}

// hiddenIn tells of text that may use a symbol, but has no tree to show it.
func (s *Symbol) hiddenIn(path string, syntax *parser.File) error {
	mentions := func(text string) bool {
		outsideNames := func(r rune) bool { return r != '$' && !parser.IsName("_"+string(r)) }
		return slices.ContainsFunc(strings.FieldsFunc(strings.ReplaceAll(parser.Normalize(text), "->", " "), outsideNames), func(word string) bool {
			return slices.Contains(strings.Split(word, "$"), s.Label)
		})
	}
	if len(syntax.Declarations) == 0 && len(syntax.Errors) > 0 && mentions(strings.ReplaceAll(syntax.Text, "\x00", "")) {
		return fmt.Errorf("%s may use `%s`, but %s", filepath.Base(path), s.Label, syntax.Errors[0].Message)
	}
	for _, d := range syntax.Declarations {
		body := d.Text
		if d.Name != nil {
			body = body[d.Name.End:]
		}
		if d.Body == nil && mentions(body) {
			return fmt.Errorf("%s:%d may use `%s`, but has a syntax error", filepath.Base(path), syntax.LineAt(d.Offset), s.Label)
		}
	}
	return nil
}

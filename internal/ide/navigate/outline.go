package navigate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/parser"
)

// An OutlineKind is a sort of declaration.
type OutlineKind uint8

// The sorts of declaration.
const (
	OutlineExpression OutlineKind = iota
	OutlineDistribution
	OutlineImport
	OutlineExpect
)

// An OutlineItem is a declaration, as a list of symbols shows it.
type OutlineItem struct {
	Label       string
	Kind        OutlineKind
	Whole, Head parser.Span
}

// Outline has an item for each declaration. One with no name is labelled with the start of its text.
func Outline(syntax *parser.File) []OutlineItem {
	items := make([]OutlineItem, len(syntax.Declarations))
	for i, d := range syntax.Declarations {
		items[i] = outlineItemOf(d)
	}
	return items
}

func outlineItemOf(d parser.Declaration) OutlineItem {
	item := OutlineItem{Whole: d.Range(), Head: d.Range()}
	if name := declaredName(d); name != nil && parser.IsName(name.Text) {
		item.Label, item.Head = name.Text, d.Locate(name.Span)
	} else if text := parser.Normalize(d.Text); utf8.RuneCountInString(text) > 60 {
		item.Label = fmt.Sprintf("%.60s…", text)
	} else {
		item.Label = text
	}
	switch d.Body.(type) {
	case *parser.Distribution:
		item.Kind = OutlineDistribution
	case *parser.Import:
		item.Kind = OutlineImport
	case *parser.Expect:
		item.Kind = OutlineExpect
	}
	return item
}

// A NameMatch is a declaration that a search of the workspace found.
type NameMatch struct {
	Path, Text string
	OutlineItem
	distance int
}

// mostNameMatches is more than anyone scrolls through. Editors ask again as the query grows.
const mostNameMatches = 250

// FindNames gives the names in the workspace that hold a query's letters in order, closest first. An
// error says why there may be more.
func (s View) FindNames(ctx context.Context, query string) ([]NameMatch, error) {
	files, err := s.indexedFiles(ctx, "")
	query = strings.ToLower(strings.TrimPrefix(parser.Normalize(query), "$"))
	var matches []NameMatch
	for _, file := range files {
		for _, item := range file.names {
			if distance, ok := nameDistance(query, strings.ToLower(item.Label)); ok {
				matches = append(matches, NameMatch{file.path, file.text, item, distance})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b NameMatch) int { return cmp.Compare(a.distance, b.distance) })
	return matches[:min(len(matches), mostNameMatches)], err
}

func nameDistance(query, name string) (distance int, matches bool) {
	switch {
	case name == query:
		return 0, true
	case strings.HasPrefix(name, query):
		return 1, true
	case strings.Contains(name, query):
		return 2, true
	}
	for _, letter := range query {
		if _, name, matches = strings.Cut(name, string(letter)); !matches {
			break
		}
	}
	return 3, matches
}

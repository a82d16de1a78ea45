package complete

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// names completes "a" or "ns.a", which starts at the span. Names that start with what was typed come
// before those that only hold it.
func (c *completer) names(typed string, fits func(*analysis.Definition) bool, kind Kind) []Item {
	if typed != "" && !parser.IsName(strings.Replace(typed, ".", "", 1)) {
		return nil
	}
	qualifier, name, qualified := strings.Cut(typed, ".")
	if qualified {
		c.span.Start += len(qualifier) + len(".")
		for _, namespace := range lexical.Namespaces(c.File) {
			if namespace.Name == norm.NFC.String(qualifier) && namespace.File != nil {
				return c.namesIn(namespace.File, name, fits, kind)
			}
		}
		return nil
	}
	var namespaces []Item
	for _, namespace := range lexical.Namespaces(c.File) {
		if namespace.File != nil && len(c.matches(namespace.File, "", fits, 1)) > 0 {
			name := namespace.Name + "."
			namespaces = append(namespaces, Item{Kind: Namespace, Label: name, Text: name, Detail: display.OneLine(namespace.Import.Text, detailLength)})
		}
	}
	items, namespaces := c.namesIn(c.File, typed, fits, kind), starting(norm.NFC.String(typed), namespaces...)
	return append(items[:min(len(items), max(mostItems-len(namespaces), mostItems/2))], namespaces...)
}

const detailLength = 60

func (c *completer) namesIn(file *analysis.File, typed string, fits func(*analysis.Definition) bool, kind Kind) []Item {
	var items []Item
	for _, d := range c.matches(file, strings.ToLower(norm.NFC.String(typed)), fits, mostItems) {
		item := Item{Kind: kind, Label: d.Name.Text, Text: d.Name.Text, Documentation: documentation(file.Syntax, d.Declaration)}
		if d.Body != nil {
			body := d.Body.Range()
			body.End = min(body.End, body.Start+8*detailLength)
			item.Detail = display.OneLine(lexical.Scan(d.Text, body).String(), detailLength)
		}
		if d.Inputs != nil {
			item.Detail, item.Snippet = display.OneLine(lexical.Scan(d.Text, d.Inputs.Span).String(), detailLength), c.useSnippet(d)
		}
		items = append(items, item)
	}
	return items
}

func (c *completer) matches(file *analysis.File, typed string, fits func(*analysis.Definition) bool, most int) []*analysis.Definition {
	var first, later []*analysis.Definition
	for i, d := range file.Definitions {
		// A declaration that names itself is a cycle.
		if d.Name == nil || file == c.File && i == c.cursor.Declaration || file != c.File && d.Name.Text[0] == '_' {
			continue
		}
		switch at := strings.Index(strings.ToLower(d.Name.Text), typed); {
		case at < 0 || at > 0 && len(later) == most || !fits(d) || file.Lookup(d.Name.Text) != d:
		case at > 0:
			later = append(later, d)
		default:
			if first = append(first, d); len(first) == most {
				return first
			}
		}
	}
	return append(first, later[:min(len(later), most-len(first))]...)
}

func documentation(file *parser.File, d parser.Declaration) string {
	var lines []string
	for _, comment := range file.CommentsAbove(d) {
		line := strings.TrimSpace(strings.TrimLeft(file.Text[comment.Start:comment.End], "#"))
		if !strings.HasPrefix(line, "widl:ignore") {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

package shape

import (
	"slices"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// Selections gives ever larger spans around an offset, each within the next. The last is the whole file.
func Selections(file *parser.File, offset int) []parser.Span {
	spans := []parser.Span{{End: len(file.Text)}}
	if comment, found := lexical.CommentAt(file, offset+1); found {
		spans = append(spans, comment)
	}
	if index, found := file.DeclarationAt(offset); found {
		d := file.Declarations[index]
		spans = append(append(spans, d.Range()), partsAround(file, d, offset)...)
		if comments := file.CommentsAbove(d); len(comments) > 0 {
			spans = append(spans, parser.Span{Start: comments[0].Start, End: d.Range().End})
		}
	}
	slices.SortStableFunc(spans, func(a, b parser.Span) int { return (a.End - a.Start) - (b.End - b.Start) })
	var chain []parser.Span
	inner := parser.Span{Start: offset, End: offset}
	for _, span := range spans {
		if span.Contains(inner) && (span != inner || chain == nil) {
			chain, inner = append(chain, span), span
		}
	}
	return chain
}

// partsAround takes brackets from the tokens, which a half-written declaration has too.
func partsAround(file *parser.File, d parser.Declaration, offset int) (spans []parser.Span) {
	cursor := lexical.CursorAt(file, offset)
	tokens := cursor.Tokens
	between := func(first, last lexical.Token) {
		spans = append(spans, parser.Span{Start: first.Start, End: last.End})
	}
	for _, token := range []lexical.Token{tokens.At(cursor.Last + 1), tokens.At(cursor.Last)} {
		if token.Kind == scanner.Word || token.Kind == scanner.Quoted || token.Kind == scanner.Reference || token.Kind.IsOperator() {
			between(token, token)
		}
	}
	for open := cursor.Bracket; open >= 0; open = tokens[open].Within {
		for _, item := range tokens.Items(open) {
			if item.Holds(offset) && len(item.Key) > 0 && len(item.Value) > 0 {
				between(item.Key[0], item.Value[len(item.Value)-1])
			}
		}
		if closer := tokens[open].Partner; closer > open+1 {
			between(tokens[open+1], tokens[closer-1])
			if call, found := tokens.CallOf(open); found && call.Arguments == open {
				between(tokens[call.Keyword], tokens[closer])
			} else {
				between(tokens[open], tokens[closer])
			}
		}
	}
	if d.Body != nil {
		parser.Walk(d.Body, func(node parser.Node) bool {
			span := d.Locate(node.Range())
			holds := span.Start <= offset && offset <= span.End
			if holds {
				spans = append(spans, span)
			}
			return holds
		})
	}
	return spans
}

// Package locate finds the expression, weights or expectation at a place in a checked file. Start at [Selected].
package locate

import (
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// A Target is an expression that the user points at.
type Target struct {
	Definition *analysis.Definition
	// Expr is nil if the declaration is broken.
	Expr *analysis.Expr
	// Span counts from the start of the file.
	Span parser.Span
	// Fragment is false for a whole declaration.
	Fragment bool
	// Values replace some examples of a whole template.
	Values map[string]any

	// syntax is set for a part that needs expansion, whose Expr need not follow it.
	syntax parser.Node
}

// With gives a sound, whole template with some values in place of its examples.
func (t Target) With(values map[string]any) (_ Target, err error) {
	if len(values) == 0 {
		return t, nil
	}
	all := template.Examples(t.Definition.Inputs)
	maps.Copy(all, values)
	t.Values = values
	t.Expr, err = t.Definition.Expand(all)
	return t, err
}

// Selected gives the smallest expression that holds a selection, which may be some terms of a sequence.
// A bare cursor, or a selection that runs past its declaration, gives the whole declaration.
func Selected(file *analysis.File, selection parser.Span) (Target, bool) {
	span := Trimmed(file.Syntax.Text, selection)
	d := DefinitionIn(file, span)
	if d == nil {
		d = definitionOnLine(file, span.Start)
	}
	switch {
	case d == nil || !d.IsExpression():
		return Target{}, false
	case span.Start == span.End:
		return Whole(d), true
	}
	return Smallest(d, span).CutTo(span), true
}

// Under gives the smallest sound expression that holds the character at an offset, or that ends there
// before white space. In an `expect` line it gives the reference.
func Under(file *analysis.File, offset int) (Target, bool) {
	text := file.Syntax.Text
	span := parser.Span{Start: offset, End: offset + 1}
	if next, size := utf8.DecodeRuneInString(text[offset:]); size == 0 || unicode.IsSpace(next) {
		if previous, size := utf8.DecodeLastRuneInString(text[:offset]); size > 0 && !unicode.IsSpace(previous) {
			span = parser.Span{Start: offset - 1, End: offset}
		}
	}
	d := DefinitionIn(file, span)
	if d == nil || inComment(file.Syntax, span) {
		return Target{}, false
	}
	if expect, ok := d.Body.(*parser.Expect); ok && d.Locate(expect.Target.Span).Contains(span) {
		return Target{Definition: d, Expr: d.Tested(), Span: d.Locate(expect.Target.Span)}, d.Tested() != nil
	}
	return Smallest(d, span), d.Expr != nil
}

// Whole gives a declaration as a target.
func Whole(d *analysis.Definition) Target {
	return Target{Definition: d, Expr: d.Expr, Span: d.Range()}
}

// Smallest gives the smallest part of a declaration that holds a span, which counts from the file's start.
func Smallest(d *analysis.Definition, inFile parser.Span) Target {
	if d.Expr == nil {
		return Whole(d)
	}
	span := withinGroups(d.Body, parser.Span{Start: inFile.Start - d.Offset, End: inFile.End - d.Offset})
	e := d.Expr
	if !d.IsPlain(d.Body) {
		var part Target
		if part, e = expandedAround(d, span); e == nil {
			return part
		}
	} else if !e.Span.Contains(span) {
		return Whole(d)
	}
	// A reference's argument belongs to another declaration.
	for e.Kind != analysis.Reference {
		i := sort.Search(len(e.Args), func(i int) bool { return e.Args[i].Span.End >= span.End })
		if i == len(e.Args) || !e.Args[i].Span.Contains(span) {
			break
		}
		e = e.Args[i]
	}
	return Target{Definition: d, Expr: e, Span: d.Locate(e.Span), Fragment: e != d.Expr}
}

// expandedAround gives the largest plain part of a template that holds a span. Without one, it gives the smallest part
// that holds the span and for which the examples give words.
func expandedAround(d *analysis.Definition, span parser.Span) (part Target, plain *analysis.Expr) {
	var path []parser.Node
	parser.Walk(d.Body, func(node parser.Node) bool {
		holds := node.Range().Contains(span)
		if holds {
			path = append(path, node)
		}
		return holds && !d.IsPlain(node)
	})
	for _, node := range slices.Backward(path) {
		switch e := d.Part(node); {
		case e == nil:
		case d.IsPlain(node) && e.Span.Contains(span):
			return part, e
		default:
			return Target{Definition: d, Expr: e, Span: d.Locate(node.Range()), Fragment: e != d.Expr, syntax: node}, nil
		}
	}
	whole := Whole(d)
	whole.syntax = d.Body
	return whole, nil
}

// Syntax gives that of a part that needs expansion, or else nil.
func (t Target) Syntax() parser.Node { return t.syntax }

// CutTo leaves out the terms of a sequence that a span does not reach.
func (t Target) CutTo(inFile parser.Span) Target {
	d := t.Definition
	if sequence, isSequence := t.syntax.(*parser.Sequence); isSequence {
		return t.cutSyntaxTo(sequence, inFile)
	}
	if t.Expr == nil || t.syntax != nil || t.Expr.Kind != analysis.Sequence || !d.Locate(d.Body.Range()).Contains(inFile) {
		return t
	}
	terms := t.Expr.Args
	from := sort.Search(len(terms), func(i int) bool { return d.Offset+terms[i].Span.End > inFile.Start })
	to := sort.Search(len(terms), func(i int) bool { return d.Offset+terms[i].Span.Start >= inFile.End })
	if from >= to || to-from == len(terms) {
		return t
	}
	part := t.Expr.Slice(from, to)
	return Target{Definition: d, Expr: part, Span: d.Locate(balanced(d.Body, part.Span)), Fragment: true}
}

func (t Target) cutSyntaxTo(sequence *parser.Sequence, inFile parser.Span) Target {
	d := t.Definition
	terms := slices.DeleteFunc(slices.Clone(sequence.Terms), func(term parser.Node) bool {
		return d.Offset+term.Range().End <= inFile.Start || d.Offset+term.Range().Start >= inFile.End
	})
	if len(terms) == 0 || len(terms) == len(sequence.Terms) || !d.Locate(d.Body.Range()).Contains(inFile) {
		return t
	}
	cut := &parser.Sequence{Span: parser.Span{Start: terms[0].Range().Start, End: terms[len(terms)-1].Range().End}, Terms: terms}
	if part := d.Part(cut); part != nil {
		return Target{Definition: d, Expr: part, Span: d.Locate(cut.Span), Fragment: true, syntax: cut}
	}
	return t
}

// balanced takes in the parentheses of groups that a span starts or ends in, but does not lie in.
func balanced(body parser.Node, span parser.Span) parser.Span {
	parser.Walk(body, func(node parser.Node) bool {
		at := node.Range()
		overlaps := at.Start < span.End && span.Start < at.End
		if _, isGroup := node.(*parser.Group); isGroup && overlaps && !at.Contains(span) {
			span = parser.Span{Start: min(span.Start, at.Start), End: max(span.End, at.End)}
		}
		return overlaps
	})
	return span
}

// withinGroups moves a span that takes in a group's parenthesis to the group's body, since checked
// expressions have no groups.
func withinGroups(body parser.Node, span parser.Span) parser.Span {
	parser.Walk(body, func(node parser.Node) bool {
		holds := node.Range().Contains(span)
		if group, ok := node.(*parser.Group); ok && holds && !group.Body.Range().Contains(span) {
			span = group.Body.Range()
		}
		return holds
	})
	return span
}

// DefinitionIn gives the first declaration that a span overlaps, or that an empty span touches.
func DefinitionIn(file *analysis.File, span parser.Span) *analysis.Definition {
	i, _ := file.Syntax.DeclarationAt(min(span.Start+1, span.End))
	if i < len(file.Definitions) && file.Definitions[i].Offset < max(span.End, span.Start+1) {
		return file.Definitions[i]
	}
	return nil
}

func definitionOnLine(file *analysis.File, offset int) *analysis.Definition {
	return DefinitionIn(file, file.Syntax.Line(file.Syntax.LineAt(offset)))
}

func inComment(syntax *parser.File, span parser.Span) bool {
	i := sort.Search(len(syntax.Comments), func(i int) bool { return syntax.Comments[i].End >= span.End })
	return i < len(syntax.Comments) && syntax.Comments[i].Contains(span)
}

// Trimmed drops the white space and commas that a selection picks up at its ends.
func Trimmed(text string, span parser.Span) parser.Span {
	loose := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	rest := strings.TrimLeftFunc(text[span.Start:span.End], loose)
	if rest == "" {
		return parser.Span{Start: span.Start, End: span.Start}
	}
	start := span.End - len(rest)
	return parser.Span{Start: start, End: start + len(strings.TrimRightFunc(rest, loose))}
}

// Touches reports whether two spans overlap or meet.
func Touches(a, b parser.Span) bool { return a.Start <= b.End && b.Start <= a.End }

// Same reports whether two targets of one file are the same expression, scored in the same way.
func (t Target) Same(other Target) bool {
	// Part of a sequence is made anew each time, so only its span identifies it.
	return t.Definition == other.Definition && t.Fragment == other.Fragment && (t.Expr == other.Expr || t.Span == other.Span)
}

package analysis

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/parser"
)

// A builder checks one declaration. Its methods give nil for a broken part, and go on to check the rest.
type builder struct {
	*outcome
	statement *parser.Statement
	// overLimit says that the declaration's size has been reported, so that it is reported only once.
	overLimit bool
	// openQuote is a typographic quote that awaits its partner; empty if there is none.
	openQuote parser.Span
	// language is that of the file. Only some forms ask for it.
	language func() language.Tag
}

func build(statement *parser.Statement, uses []use, inputs []meaning, tag func() language.Tag) *outcome {
	b := &builder{outcome: &outcome{uses: uses, built: true, inputs: inputs}, statement: statement}
	b.language = func() language.Tag {
		b.tag = new(tag())
		return *b.tag
	}
	switch body := statement.Body.(type) {
	case nil, *parser.Import:
	case *parser.Expect:
		b.expectation(body, newExpander())
	case *parser.Distribution:
		b.result.distribution = b.namedDistribution(body)
	default:
		if p := b.planFor(withinBoundaries(body)); p != nil {
			b.template(p)
		} else {
			b.result.expr = b.expression(withinBoundaries(body))
		}
	}
	return b.outcome
}

func (b *builder) add(found finding) { b.findings = append(b.findings, found) }

func (b *builder) meaningOf(reference *parser.Reference) meaning {
	i, _ := slices.BinarySearchFunc(b.uses, reference.Start, func(u use, start int) int { return cmp.Compare(u.Start, start) })
	return b.inputs[i]
}

func isWord(node parser.Node, one, other string) bool {
	atom, ok := node.(*parser.Atom)
	return ok && !atom.Quoted && (atom.Text == one || atom.Text == other)
}

func opensText(node parser.Node) bool  { return isWord(node, "<s>", "<d>") }
func closesText(node parser.Node) bool { return isWord(node, "</s>", "</d>") }

// withinBoundaries gives a declaration's body without the sentence markers at either end, which have no effect.
func withinBoundaries(body parser.Node) parser.Node {
	terms := []parser.Node{body}
	if sequence, isSequence := body.(*parser.Sequence); isSequence {
		terms = sequence.Terms
	}
	if !opensText(terms[0]) && !closesText(terms[len(terms)-1]) {
		return body
	}
	if opensText(terms[0]) {
		terms = terms[1:]
	}
	if len(terms) > 0 && closesText(terms[len(terms)-1]) {
		terms = terms[:len(terms)-1]
	}
	if len(terms) == 0 {
		return &parser.Epsilon{Span: body.Range()}
	}
	return &parser.Sequence{Span: parser.Span{Start: terms[0].Range().Start, End: terms[len(terms)-1].Range().End}, Terms: terms}
}

func (b *builder) expression(node parser.Node) *Expr {
	switch node := node.(type) {
	case *parser.Atom:
		return b.atom(node)
	case *parser.Reference:
		return b.finish(&Expr{Kind: Reference, Span: node.Span, Text: node.String(), Args: []*Expr{b.meaningOf(node).expr}})
	case *parser.Group:
		return b.expression(node.Body)
	case *parser.Sequence:
		return b.sequence(node.Terms)
	case *parser.Operator:
		return b.operator(node)
	default:
		return b.finish(&Expr{Kind: Epsilon, Span: node.Range()})
	}
}

func (b *builder) atom(node *parser.Atom) *Expr {
	const misplaced = "%s can only be the %s term of a declaration, and is not needed even there; to use it as a word, quote it"
	switch {
	case opensText(node):
		b.add(errorAt(node.Span, ruleBoundaryMarker, misplaced, display.Quote(node.Text), "first"))
		return nil
	case closesText(node):
		b.add(errorAt(node.Span, ruleBoundaryMarker, misplaced, display.Quote(node.Text), "last"))
		return nil
	}
	b.checkQuotes(node)
	e := &Expr{Kind: Atom, Span: node.Span, Text: node.Text}
	if node.Quoted && (node.Raw != node.Text || strings.Contains(node.Text, " ")) {
		e.origin = &template.Origin{Words: []prose.Word{{{Kind: prose.Quoted, Text: node.Raw}}}}
	}
	return b.finish(e)
}

func (b *builder) sequence(terms []parser.Node) *Expr {
	if len(terms) == 1 {
		return b.expression(terms[0])
	}
	span := parser.Span{Start: terms[0].Range().Start, End: terms[len(terms)-1].Range().End}
	e := &Expr{Kind: Sequence, Span: span, Args: make([]*Expr, len(terms))}
	for i, term := range terms {
		if e.Args[i] = b.expression(term); i > 0 {
			b.checkOperatorSpace(terms[i-1], term)
		}
	}
	return b.finish(e)
}

func (b *builder) operator(node *parser.Operator) *Expr {
	e := &Expr{Span: node.Span, Args: make([]*Expr, len(node.Arguments))}
	for i, argument := range node.Arguments {
		e.Args[i] = b.expression(argument.Body)
	}
	switch node.Kind {
	case parser.Lock:
		e.Kind = Lock
	case parser.Or:
		if e.Kind, e.Weights = Choice, b.choiceWeights(node); e.Weights == nil {
			return nil
		}
	case parser.Interleave:
		if e.Kind, e.order = Interleave, b.interleaveOrder(node.Subscript, len(node.Arguments)); e.order == nil && node.Subscript != nil {
			return nil
		}
	}
	return b.finish(e)
}

// finish completes an expression, unless an argument is broken or the whole is unsound.
func (b *builder) finish(e *Expr) *Expr {
	if slices.Contains(e.Args, nil) || !b.columnsAgree(e) {
		return nil
	}
	complaint := e.finish().exceededLimit()
	if complaint == "" {
		return e
	}
	if !b.overLimit {
		b.add(errorAt(e.Span, ruleLimit, "%s", complaint))
	}
	b.overLimit = true
	return nil
}

func columnMismatch(part parser.Span, own, others int) finding {
	return errorAt(part, ruleColumnMismatch, "this part has %d columns of weights, but the rest of the expression has %d", own, others)
}

func (b *builder) columnsAgree(e *Expr) bool {
	columns := e.ownColumns()
	for _, arg := range e.Args {
		if columns > 1 && arg.Columns() > 1 && arg.Columns() != columns {
			b.add(columnMismatch(arg.Span, arg.Columns(), columns))
			return false
		}
		columns = max(columns, arg.Columns())
	}
	return true
}

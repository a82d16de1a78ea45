package main

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/widl-lang/widl/parser"
)

type reader struct {
	reading
	declaration parser.Declaration
}

func read(file *parser.File) reading {
	var r reader
	for _, comment := range file.Comments {
		r.token(comment, "comment")
	}
	for _, r.declaration = range file.Declarations {
		r.node(parser.Span{End: len(r.declaration.Text)}, "declaration")
		if name := r.declaration.Name; name != nil {
			r.token(name, "definition")
		}
		if inputs := r.declaration.Inputs; inputs != nil {
			r.literal(inputs)
		}
		parser.Walk(r.declaration.Body, r.visit)
	}
	r.fillGaps(file.Text)
	return r.reading
}

func (r *reader) mark(node parser.Node, class string) mark {
	span := r.declaration.Locate(node.Range())
	return mark{span.Start, span.End, class}
}

func (r *reader) token(node parser.Node, class string) {
	r.Tokens = append(r.Tokens, r.mark(node, class))
}
func (r *reader) node(node parser.Node, class string) { r.Nodes = append(r.Nodes, r.mark(node, class)) }

func (r *reader) visit(node parser.Node) bool {
	switch node := node.(type) {
	case *parser.Import:
		r.token(node.PathSpan, "string")
		if node.Alias != nil {
			r.token(node.Alias, "namespace")
		}
	case *parser.Expect:
		r.token(node.Sentence, "string")
	case *parser.Atom:
		if node.Quoted {
			r.token(node, "string")
		} else {
			r.token(node, "word")
		}
	case *parser.Epsilon:
		r.token(node, "constant")
	case *parser.Reference:
		r.reference(node)
	case *parser.Group:
		r.node(node, "group")
	case *parser.Operator:
		r.node(node, node.Kind.String())
		r.token(node.Keyword, "operator")
		for _, argument := range node.Arguments {
			r.weights(argument.Weights)
		}
	case *parser.Distribution:
		r.node(node, "distribution")
	case *parser.Entry:
		r.node(node, "entry")
		if node.Function != nil {
			r.token(node.Function, "function")
		}
		r.weights(node.Weights)
	default:
		r.template(node)
	}
	return true
}

func (r *reader) reference(node *parser.Reference) {
	if node.Namespace != nil {
		r.token(node.Namespace, "namespace")
	}
	if r.declaration.Text[node.Start] == '$' {
		r.token(node.Name, "reference")
	} else {
		r.token(node.Name, "distribution")
	}
}

func (r *reader) weights(numbers []parser.Number) {
	for _, number := range numbers {
		r.token(number, "number")
	}
}

// unrecorded matches what the tree keeps no span for. Each group is named after its class.
var unrecorded = regexp.MustCompile(`(?P<bracket>[(){}\[\]])|(?P<delimiter>[,.:])|(?P<sign>->|[=→·?])|` +
	`(?P<reference>\$)|(?P<number>[0-9]+)|(?P<keyword>[a-z]+)`)

// fillGaps adds the tokens that lie between those of the tree.
func (r *reader) fillGaps(text string) {
	known := slices.SortedFunc(slices.Values(r.Tokens), func(a, b mark) int { return cmp.Compare(a.Start, b.Start) })
	at := 0
	for _, next := range append(known, mark{Start: len(text)}) {
		for _, match := range unrecorded.FindAllStringSubmatchIndex(text[at:next.Start], -1) {
			group := 1 + slices.Index(match[2:], match[0])/2
			r.Tokens = append(r.Tokens, mark{at + match[0], at + match[1], unrecorded.SubexpNames()[group]})
		}
		at = next.End
	}
}

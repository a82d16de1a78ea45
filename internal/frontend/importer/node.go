// Package importer writes a library from a grammar in another notation. Its subpackages read those into [Node]s, whose texts are
// joined letter by letter, and which may be recursive. [Import] then takes four steps:
//
//  1. Unroll recursion (unroll.go).
//  2. Settle modifiers and saved choices (modifier.go).
//  3. Find where pieces make one word, and join them there (spacing.go, shape.go).
//  4. Write the files (write.go, library.go).
package importer

import (
	"fmt"
	"slices"
)

// A Kind tells the sorts of node apart.
type Kind uint8

// The kinds. A Pick's arguments are what it draws from, and its body. An Input's one argument, if any, stands in where it is absent.
const (
	Text Kind = iota
	Sequence
	Choice
	Permutation
	Reference
	Input
	Pick
	Modified
	join
)

// A Node does not change once it is made. Nil has no derivation.
type Node struct {
	Kind Kind
	// Text holds its spaces. That of a pick is the name of what it saves.
	Text string
	Args []*Node
	// Weights has one for each argument of a choice. Only their ratios matter.
	Weights []float64
	// Rule is that of a reference, whose Args are the values of Bound. It passes on any other variable that the rule reads.
	Rule     *Rule
	Bound    []*Variable
	Variable *Variable
	Modifier *Modifier
	Comment  string
	At       Place
	// exceptions are the texts that a modifier changes otherwise than its form does.
	exceptions map[string]string
}

// A Rule becomes a declaration.
type Rule struct {
	// File is the name of the library's file, with no extension.
	Name, File, Comment string
	IsPrivate           bool
	Body                *Node
	At                  Place
}

// A Variable becomes an input, or the name of a pick.
type Variable struct {
	Name string
	// Examples has one, unless the input is a list to choose from.
	Examples           []string
	IsList, IsOptional bool
	// Values has all that it can stand for, if that is known.
	Values *Node
}

// A Test becomes an `expect … accepts` line.
type Test struct {
	Rule          *Rule
	Values        map[*Variable][]string
	Text, Comment string
}

// A Place is a line of a source file.
type Place struct {
	File string
	Line int
}

// Errorf gives an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.File, p.Line, fmt.Sprintf(format, args...))
}

// A Loss is something that was not carried over as it is.
type Loss struct {
	Place
	Message string
}

// A Grammar is what was read.
type Grammar struct {
	Rules  []*Rule
	Tests  []Test
	Losses []Loss
	// Language is a BCP 47 tag, or empty.
	Language string
	// SharedFile, if set, takes the rules that are made here for several files to use.
	SharedFile string
	// IsWeighted says that the notation gives its choices probabilities, and IsUnspaced that its language has no spaces between words.
	IsWeighted, IsUnspaced bool
}

// Lose records a loss, once for each place.
func (g *Grammar) Lose(at Place, format string, args ...any) {
	if loss := (Loss{at, fmt.Sprintf(format, args...)}); !slices.Contains(g.Losses[max(len(g.Losses)-50, 0):], loss) {
		g.Losses = append(g.Losses, loss)
	}
}

// Literal may be empty.
func Literal(text string) *Node { return &Node{Kind: Text, Text: text} }

// Use refers to a rule.
func Use(r *Rule) *Node { return &Node{Kind: Reference, Rule: r} }

// Read stands for a variable.
func Read(v *Variable) *Node { return &Node{Kind: Input, Variable: v} }

// Concat gives its parts with nothing between them.
func Concat(parts ...*Node) *Node {
	var flat []*Node
	for _, part := range parts {
		switch {
		case part == nil:
			return nil
		case part.Kind == Sequence:
			flat = append(flat, part.Args...)
		case part.Kind != Text || part.Text != "":
			flat = append(flat, part)
		}
	}
	switch len(flat) {
	case 0:
		return Literal("")
	case 1:
		return flat[0]
	}
	return &Node{Kind: Sequence, Args: flat}
}

// Either gives equally likely choices.
func Either(choices ...*Node) *Node {
	return Weighted(choices, slices.Repeat([]float64{1}, len(choices)))
}

// Weighted leaves out the choices that are nil or have no weight.
func Weighted(choices []*Node, weights []float64) *Node {
	n := &Node{Kind: Choice}
	for i, choice := range choices {
		if choice != nil && weights[i] > 0 {
			n.Args, n.Weights = append(n.Args, choice), append(n.Weights, weights[i])
		}
	}
	switch len(n.Args) {
	case 0:
		return nil
	case 1:
		return n.Args[0]
	}
	return n
}

// Commented gives a copy with a comment, which is written if the node is a choice of an `or`.
func (n *Node) Commented(comment string) *Node {
	if n == nil || comment == "" {
		return n
	}
	commented := *n
	commented.Comment = comment
	return &commented
}

// mapped gives a copy with other arguments.
func (n *Node) mapped(change func(*Node) *Node) *Node {
	if n == nil || len(n.Args) == 0 {
		return n
	}
	other := *n
	other.Args = make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		other.Args[i] = change(arg)
	}
	switch {
	case n.Kind == Sequence:
		return Concat(other.Args...).Commented(n.Comment)
	case n.Kind == Choice:
		return Weighted(other.Args, n.Weights).Commented(n.Comment)
	case n.Kind == Input && other.Args[0] == nil:
		other.Args = nil
	case slices.Contains(other.Args, nil):
		return nil
	}
	return &other
}

// walk visits a node and all within it, but not the rules that it refers to.
func (n *Node) walk(visit func(*Node)) {
	if n != nil {
		visit(n)
		for _, arg := range n.Args {
			arg.walk(visit)
		}
	}
}

// eachUsed visits the rules that a node leads to and that are not yet seen, each after those that it uses.
func (n *Node) eachUsed(seen map[*Rule]bool, visit func(*Rule)) {
	n.walk(func(within *Node) {
		if r := within.Rule; within.Kind == Reference && !seen[r] {
			seen[r] = true
			r.Body.eachUsed(seen, visit)
			visit(r)
		}
	})
}

// substituted puts nodes in the place of variables, and passes them to the rules that it uses.
func (n *Node) substituted(variables []*Variable, values []*Node) *Node {
	if n == nil || len(variables) == 0 {
		return n
	} else if at := slices.Index(variables, n.Variable); at >= 0 && n.Kind == Input {
		return values[at]
	}
	n = n.mapped(func(arg *Node) *Node { return arg.substituted(variables, values) })
	if n == nil || n.Kind != Reference {
		return n
	}
	passing := *n
	for i, v := range variables {
		if !slices.Contains(n.Bound, v) {
			passing.Bound, passing.Args = append(slices.Clip(passing.Bound), v), append(slices.Clip(passing.Args), values[i])
		}
	}
	return &passing
}

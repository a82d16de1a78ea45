package parser

// A Span is a half-open range of bytes.
type Span struct{ Start, End int }

// Range returns the span itself, which makes every node that embeds one a [Node].
func (s Span) Range() Span { return s }

// Contains reports whether inner lies wholly within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// A Declaration is a statement at its place in a file.
type Declaration struct {
	Offset int
	*Statement
}

// Locate turns a span of the statement into a span of the file.
func (d Declaration) Locate(s Span) Span { return Span{d.Offset + s.Start, d.Offset + s.End} }

// Range is the declaration's span in its file.
func (d Declaration) Range() Span { return d.Locate(Span{0, len(d.Text)}) }

// A Statement is the syntax of one declaration. Its spans count from the start of Text, so that an
// edit elsewhere in the file leaves it untouched and [Reparse] can share it.
type Statement struct {
	Text string
	// Name is nil unless the statement has the form "name = ...". A broken statement keeps its name.
	Name *Name
	// Inputs is a record of a template's inputs and their examples, or nil. A broken statement has none.
	Inputs *Literal
	// Body is an [*Import], an [*Expect], a [*Distribution] or an expression; nil after a syntax error.
	Body Node

	err *Error
}

// Source returns the text that a span of the statement covers.
func (s *Statement) Source(span Span) string {
	end := clamp(span.End, len(s.Text))
	return s.Text[clamp(span.Start, end):end]
}

func clamp(offset, length int) int { return min(max(offset, 0), length) }

// A Node is a part of a statement.
type Node interface{ Range() Span }

// A Name is an identifier, in NFC.
type Name struct {
	Span
	Text string
}

// An Import makes another file's names available.
type Import struct {
	Span
	Path     string
	PathSpan Span
	Alias    *Name
}

// An Expect states what an expression accepts, rejects, ranks best or says.
type Expect struct {
	Span
	Target *Reference
	// Use is Target with its arguments, or nil if it has none.
	Use  *Use
	Verb string
	// Sentence keeps its spaces as they are after "says".
	Sentence *Atom
}

// An Atom is a word or a quoted text. Text is in NFC, with single spaces between its words.
type Atom struct {
	Span
	Text   string
	Quoted bool
	// Raw is what the quotes hold, with its escapes read.
	Raw string
}

// An Epsilon is the unit with no words.
type Epsilon struct{ Span }

// A Reference names an expression, or, in a subscript, a distribution.
type Reference struct {
	Span
	Namespace *Name
	Name      Name
}

// String spells the reference without its dollar sign.
func (r *Reference) String() string {
	if r.Namespace == nil {
		return r.Name.Text
	}
	return r.Namespace.Text + "." + r.Name.Text
}

// A Group is an expression in parentheses.
type Group struct {
	Span
	Body Node
}

// A Sequence is two or more terms in order.
type Sequence struct {
	Span
	Terms []Node
}

// OperatorKind tells the three bracketed operators apart.
type OperatorKind uint8

// The bracketed operators.
const (
	Lock OperatorKind = iota
	Or
	Interleave
)

// String is the operator's ASCII keyword.
func (k OperatorKind) String() string {
	return [...]string{"lock", "or", "interleave", "unknown"}[min(k, Interleave+1)]
}

// An Operator is a lock, a choice or an interleave.
type Operator struct {
	Span
	Kind    OperatorKind
	Keyword Span
	// Subscript is a [*Distribution], a [*Reference] or nil.
	Subscript Node
	// Open is the offset of the parenthesis before the arguments.
	Open      int
	Arguments []Argument
}

// An Argument is an operator's expression, with the weights written after it, if any.
type Argument struct {
	Span
	Body    Node
	Weights []Number
}

// A Number is a weight. Value is finite, and is 0 only if the writer wrote a zero.
type Number struct {
	Span
	Value float64
}

// A Distribution weights the choices or the merges of an operator.
type Distribution struct {
	Span
	Entries []*Entry
}

// EntryKind says what an entry gives weight to.
type EntryKind uint8

// The kinds of entry.
const (
	Listed     EntryKind = iota // one choice or one permutation
	OtherPerms                  // the permutations not listed
	Shuffles
)

// An Entry is one "key -> weights" of a distribution.
type Entry struct {
	Span
	Kind EntryKind
	Key  Span
	// Indices are the digit runs of a Listed entry, as typed: what "213" means depends on the operator.
	Indices []string
	// Function is "uniform", "exp_mov_pen" or "proportional"; nil where the default applies.
	Function *Name
	Weights  []Number
}

// Walk visits a node and then, if visit returns true, the nodes within it in source order.
func Walk(node Node, visit func(Node) bool) {
	if node == nil || !visit(node) {
		return
	}
	switch node := node.(type) {
	case *Expect:
		if node.Use != nil {
			Walk(node.Use, visit)
		} else {
			Walk(node.Target, visit)
		}
	case *Use:
		Walk(node.Target, visit)
		for _, argument := range node.Arguments {
			Walk(argument.Value, visit)
		}
	case *Form:
		Walk(node.Head, visit)
		Walk(node.Subscript, visit)
		for _, argument := range node.Arguments {
			Walk(argument.Body, visit)
		}
	case *Group:
		Walk(node.Body, visit)
	case *Sequence:
		for _, term := range node.Terms {
			Walk(term, visit)
		}
	case *Operator:
		Walk(node.Subscript, visit)
		for _, argument := range node.Arguments {
			Walk(argument.Body, visit)
		}
	case *Distribution:
		for _, entry := range node.Entries {
			Walk(entry, visit)
		}
	}
}

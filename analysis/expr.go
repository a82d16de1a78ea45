package analysis

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// Kind says which operator, or which sort of leaf, an [Expr] is.
type Kind uint8

// The kinds of expression.
const (
	Atom Kind = iota
	Epsilon
	Sequence
	Lock
	Choice
	Interleave
	Reference
)

// An Expr is a checked expression: a node of an immutable graph, in which all references to a name
// share that name's expression. It is safe for concurrent use and must not be modified.
//
// The nil Expr of a broken declaration has no derivation, and its metrics are 0.
type Expr struct {
	Kind Kind
	// Span counts from the start of the declaration that holds the expression.
	Span parser.Span
	// Text is an atom's words, in NFC with single spaces, or a reference's spelling without its "$".
	Text string
	// Args are the operator's arguments. A lock has one, and so has a reference: the named expression.
	Args []*Expr
	// Weights are a choice's weights, one row for each argument. Where none were written, they are 1/n.
	Weights []Weights

	// order is an interleave's distribution; nil for a plain one.
	order *order
	// origin is nil but for some atoms and for the references that expansion makes.
	origin *template.Origin
	facts  facts
	memo   atomic.Pointer[memo]
}

// Columns gives the number of weights that each derivation has, which is at least 1.
func (e *Expr) Columns() int { return int(e.known().columns) }

func (e *Expr) known() *facts {
	if e == nil {
		return &facts{columns: 1}
	}
	return &e.facts
}

// Origin is for this module's own tools.
func (e *Expr) Origin() (origin template.Origin) {
	if e == nil {
		return origin
	}
	if e.origin != nil {
		origin = *e.origin
	}
	if origin.HasWords, origin.Expanded = e.facts.hasWords, e.facts.expanded; e.order != nil {
		origin.Distribution = e.order
	}
	return origin
}

// Empty reports whether the expression has no derivation.
func (e *Expr) Empty() bool { return e.known().units.most == 0 }

// Units gives the least and the most units in a derivation, or zeros if there is none.
func (e *Expr) Units() (least, most int) {
	return int(e.known().units.least), int(e.known().units.most)
}

func (e *Expr) isLeaf() bool { return e.Kind == Atom || e.Kind == Epsilon }

// target looks through references.
func (e *Expr) target() *Expr {
	for e.Kind == Reference {
		e = e.Args[0]
	}
	return e
}

// A lazy value is worked out on first use.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Weights holds one number for each column, or a single number that serves all columns.
type Weights []float64

// Column gives the number for a column, counting from 0, or 0 if there is no such column.
func (w Weights) Column(column int) float64 {
	if len(w) == 1 {
		return w[0]
	}
	if column < 0 || column >= len(w) {
		return 0
	}
	return w[column]
}

// positive reports whether no column is 0, which would remove the derivation. Nil weights are not positive.
func (w Weights) positive() bool { return len(w) > 0 && !slices.Contains(w, 0) }

// Merges are the weights of an interleave's merges, worked out from its distribution. All are log10.
// Nil weights mean that no such merge exists: it has probability 0 in some column, or cannot occur.
type Merges struct {
	// Listed holds every permutation that the distribution names, those of probability 0 included.
	Listed []Permutation
	// Other is the weight of each permutation not listed, before any movement penalty.
	Other Weights
	// Penalized says that an unlisted permutation's weight is further multiplied by exp(-D).
	Penalized bool
	// Shuffle is the weight of each shuffle.
	Shuffle Weights
	// Plain says that there is no distribution. Shuffle, where shuffles can occur, then equals Other.
	Plain bool
}

// A Permutation is a listed order of an interleave's arguments, which count from 0, with its log10 weights.
type Permutation struct {
	Order   []int
	Weights Weights
}

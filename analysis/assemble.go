package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/parser"
)

// Parts describe one node for [Assemble]. Kind, Text, Args and a choice's Weights are as in an [Expr]. An
// interleave has no Weights, or two rows: that of its arguments' own order, and that which the others share.
type Parts struct {
	Kind    Kind
	Text    string
	Args    []*Expr
	Weights []Weights
	// Penalized shares an interleave's weight among its permutations by `exp_mov_pen`, and not by `uniform`.
	Penalized bool
	// Orders, if set, are an interleave's only permutations, as distinct lists of indices into Args. Weights then has a row for each.
	Orders [][]int
}

// Assemble makes an expression from its parts, for programs that would otherwise write text only to parse
// it. It keeps the slices, uses weights as they are, and applies the same limits as a file's. Spans are zero.
func Assemble(parts Parts) (*Expr, error) {
	if err := parts.check(); err != nil {
		return nil, err
	}
	e := &Expr{Kind: parts.Kind, Text: parts.Text, Args: parts.Args, Weights: parts.Weights}
	if e.Kind == Interleave {
		e.order, e.Weights = parts.order(), nil
	}
	var b builder
	if b.outcome = new(outcome); b.finish(e) == nil {
		return nil, errors.New(b.findings[0].Message)
	}
	return e, nil
}

func (p *Parts) order() *order {
	if len(p.Orders) > 0 {
		o := newOrder(len(p.Weights[0]))
		for i, permutation := range p.Orders {
			o.list(permutation, p.Weights[i])
		}
		return o
	}
	o := newOrder(1)
	o.other = Weights{1}
	if len(p.Weights) > 0 {
		asWritten := make([]int, len(p.Args))
		for i := range asWritten {
			asWritten[i] = i
		}
		o = newOrder(len(p.Weights[0]))
		o.list(asWritten, p.Weights[0])
		o.other = p.Weights[1]
	}
	o.penalized = p.Penalized
	return o
}

func (p *Parts) hasPermutations() bool {
	for _, order := range p.Orders {
		sorted := slices.Compact(slices.Sorted(slices.Values(order)))
		if len(order) != len(p.Args) || len(sorted) != len(order) || sorted[0] != 0 || sorted[len(sorted)-1] != len(order)-1 {
			return false
		}
	}
	return len(slices.CompactFunc(slices.SortedFunc(slices.Values(p.Orders), slices.Compare), slices.Equal)) == len(p.Orders)
}

func (p *Parts) check() error {
	var fits bool
	switch p.Kind {
	case Atom:
		fits = len(p.Args) == 0 && strings.TrimSpace(p.Text) != ""
	case Epsilon:
		fits = len(p.Args) == 0 && p.Text == ""
	case Lock, Reference:
		fits = len(p.Args) == 1
	case Sequence:
		fits = len(p.Args) > 1
	case Interleave:
		fits = len(p.Args) > 0 && len(p.Weights) == 0 || len(p.Args) > 1 && len(p.Weights) == 2
	case Choice:
		fits = len(p.Args) > 0 && len(p.Weights) == len(p.Args)
	}
	if len(p.Orders) > 0 {
		fits = p.Kind == Interleave && len(p.Args) > 1 && len(p.Weights) == len(p.Orders) && p.hasPermutations()
	}
	if !fits || slices.Contains(p.Args, nil) {
		return errors.New("the text, arguments or weights do not fit this kind of expression")
	}
	for _, row := range p.Weights {
		if len(row) != len(p.Weights[0]) || len(row) == 0 || len(row) > maxColumns {
			return fmt.Errorf("all rows need the same number of weights, from 1 to %d", maxColumns)
		}
		for _, weight := range row {
			if inRange := weight >= 1e-300 && weight <= 1e300; !inRange && weight != 0 {
				return fmt.Errorf("the weight %g is neither 0 nor from 1e-300 to 1e300", weight)
			}
		}
	}
	return nil
}

// Slice gives the expression that a sequence's terms Args[from:to] make by themselves. It is nil unless
// there is at least one.
func (e *Expr) Slice(from, to int) *Expr {
	if e == nil || from < 0 || from >= to || to > len(e.Args) {
		return nil
	}
	terms := e.Args[from:to:to]
	if len(terms) == 1 {
		return terms[0]
	}
	span := parser.Span{Start: terms[0].Span.Start, End: terms[len(terms)-1].Span.End}
	return (&Expr{Kind: Sequence, Span: span, Args: terms}).finish()
}

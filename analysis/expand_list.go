package analysis

import (
	"math"
	"math/bits"
	"slices"

	"github.com/widl-lang/widl/parser"
)

// A lister writes the items of a `list` with their separators, in one order or in all.
type lister struct {
	*expander
	scope *scope
	span  parser.Span
	items []*Expr
	// separator and conjunction may be nothing.
	separator, conjunction *Expr
	serial                 bool
}

func (x *expander) list(form *parser.Form, o *order, s *scope) *Expr {
	l := &lister{expander: x, scope: s, span: form.Span, items: x.spread(form.Arguments, s)}
	n := len(l.items)
	if n < 2 || !x.fitsOrder(o, n, form.Span) {
		return x.sequenceOf(form.Span, l.items)
	}
	separator := ","
	for _, option := range form.Options {
		if value := option.Value.(*parser.Literal); value.Kind == parser.NullLiteral {
			continue
		} else if option.Name.Text == "serial" {
			l.serial = value.Text == "true"
		} else {
			separator = value.Text
		}
	}
	if separator = parser.Normalize(separator); separator != "" {
		l.separator = x.make(&Expr{Kind: Atom, Span: form.Keyword, Text: separator})
	}
	if l.conjunction = x.expand(form.Head, s); o == nil {
		return l.inOrder(l.items)
	}
	l.conjunction = x.shared(l.conjunction, s)
	for i, item := range l.items {
		l.items[i] = x.shared(item, s)
	}
	switch {
	case x.failure != nil:
		return nil
	case !o.hasOthers(n):
		return l.inListedOrders(o)
	case !o.penalized && len(o.listed) == 0 && !l.suitsLattice():
		return l.inAnyOrder(o.other)
	}
	return l.asLattice(o)
}

// suitsLattice reports whether search is faster on a lattice, which needs no relaxation and shares the work on the
// choices within items.
func (l *lister) suitsLattice() bool {
	const few, most = 6, 12
	return len(l.items) <= few || len(l.items) <= most && slices.ContainsFunc(l.items, func(item *Expr) bool { return item.total(counting) > 0 })
}

// after gives what follows the item at a position.
func (l *lister) after(position int) []*Expr {
	switch n := len(l.items); {
	case position == n-1:
		return nil
	case position < n-2:
		return []*Expr{l.separator}
	case l.serial && n > 2:
		return []*Expr{l.separator, l.conjunction}
	}
	return []*Expr{l.conjunction}
}

func (l *lister) inOrder(items []*Expr) *Expr {
	var terms []*Expr
	for position, item := range items {
		terms = append(append(terms, item), l.after(position)...)
	}
	return l.sequenceOf(l.span, terms)
}

func (l *lister) inListedOrders(o *order) *Expr {
	if len(o.listed) == 0 {
		return l.choiceOf(l.span, []*Expr{l.inOrder(l.items)}, []Weights{o.other})
	}
	choices, weights := make([]*Expr, len(o.listed)), make([]Weights, len(o.listed))
	for i, listed := range o.listed {
		items := make([]*Expr, len(l.items))
		for position, index := range listed.order {
			items[position] = l.items[index]
		}
		choices[i], weights[i] = l.inOrder(items), listed.weights
	}
	return l.choiceOf(l.span, choices, weights)
}

// inAnyOrder chooses the last two items, and interleaves the rest with a separator after each.
func (l *lister) inAnyOrder(sum Weights) *Expr {
	n := len(l.items)
	if !l.spend(int(min(math.Pow(float64(n), 3), maxExpansion+1)), l.span) {
		return nil
	}
	anyOrder := newOrder(1)
	anyOrder.other = Weights{1}
	separated := make([]*Expr, n)
	for i, item := range l.items {
		separated[i] = l.shared(l.sequenceOf(l.span, []*Expr{item, l.separator}), l.scope)
	}
	var choices []*Expr
	for first := range n {
		for second := first + 1; second < n; second++ {
			rest := slices.Concat(separated[:first], separated[first+1:second], separated[second+1:])
			start := l.shared(l.combined(&Expr{Kind: Interleave, Span: l.span, Args: rest, order: anyOrder}), l.scope)
			for _, pair := range [][2]int{{first, second}, {second, first}} {
				terms := slices.Concat([]*Expr{start, l.items[pair[0]]}, l.after(n-2), []*Expr{l.items[pair[1]]})
				choices = append(choices, l.sequenceOf(l.span, terms))
			}
		}
	}
	return l.evenChoice(l.span, choices, sum)
}

// A lattice has a shared part for each set of items that have been placed. The movement penalty of the next item
// depends on that set alone, so the lattice weights all n! orders exactly with 2ⁿ parts.
type lattice struct {
	*lister
	penalized bool
	// other is the weight of an order that is not listed, before any penalty.
	other Weights
	rests map[uint]ending
}

// An ending is the rest of a list, whose weights sum to 1, with the weight that was taken out of it.
type ending struct {
	expr *Expr
	mass Weights
}

func (l *lister) asLattice(o *order) *Expr {
	n := len(l.items)
	if n > maxWeightedItems {
		return l.fail(l.span, ruleLimit, "this `list` has %d items, and the limit is %d for one with `exp_mov_pen` or with listed orders beside others", n, maxWeightedItems)
	}
	sharers := logPermutationsBut(n, len(o.listed))
	if o.penalized {
		sharers = logUnlistedPenalties(n, o.listed)
	}
	t := &lattice{l, o.penalized, o.other.times(Weights{math.Exp(-sharers)}), map[uint]ending{}}
	whole := t.onListed(0, o.listed, t.other)
	return l.choiceOf(l.span, []*Expr{whole.expr}, []Weights{whole.mass})
}

// onListed goes on from a start that some listed orders have. Any other order from there would have the weight given.
func (t *lattice) onListed(placed uint, listed []listedPermutation, other Weights) ending {
	position := bits.OnesCount(placed)
	if position == len(t.items) {
		return ending{mass: listed[0].weights}
	}
	return t.choose(placed, func(next int) ending {
		other := other.times(Weights{t.factor(placed, next)})
		following := slices.DeleteFunc(slices.Clone(listed), func(p listedPermutation) bool { return p.order[position] != next })
		if len(following) > 0 {
			return t.onListed(placed|1<<next, following, other)
		}
		rest := t.free(placed | 1<<next)
		return ending{rest.expr, rest.mass.times(other)}
	})
}

func (t *lattice) free(placed uint) ending {
	if bits.OnesCount(placed) == len(t.items) || t.failure != nil {
		return ending{mass: Weights{1}}
	}
	rest, known := t.rests[placed]
	if !known {
		rest = t.choose(placed, func(next int) ending {
			rest := t.free(placed | 1<<next)
			return ending{rest.expr, rest.mass.times(Weights{t.factor(placed, next)})}
		})
		rest.expr = t.shared(rest.expr, t.scope)
		t.rests[placed] = rest
	}
	return rest
}

// choose offers each item that is left, followed by its ending.
func (t *lattice) choose(placed uint, after func(next int) ending) ending {
	var choices []*Expr
	var weights []Weights
	mass := Weights{0}
	for next, item := range t.items {
		if placed&(1<<next) != 0 {
			continue
		}
		if rest := after(next); rest.mass.positive() {
			terms := slices.Concat([]*Expr{item}, t.after(bits.OnesCount(placed)), []*Expr{rest.expr})
			choices, weights, mass = append(choices, t.sequenceOf(t.span, terms)), append(weights, rest.mass), mass.plus(rest.mass)
		}
	}
	for i := range weights {
		weights[i] = weights[i].over(mass)
	}
	return ending{t.choiceOf(t.span, choices, weights), mass}
}

// factor is the share of exp(-D) that falls to placing an item next. As penalty.go explains, each pair of neighbours
// with only one placed adds 1, and a pair that the item completes takes 1 off if it is in order and adds 1 if not.
func (t *lattice) factor(placed uint, next int) float64 {
	if !t.penalized {
		return 1
	}
	// Bit i stands for the neighbour before item i. The start of the list is always placed.
	before := placed<<1 | 1
	d := bits.OnesCount((before^placed)&(1<<len(t.items)-1)) - int(before>>next&1) + int(placed>>(next+1)&1)
	return math.Exp(-float64(d))
}

package analysis

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/parser"
)

// This file lists derivations, for the forms that need their texts.

// A derivation has its probability in each column.
type derivation struct {
	units   []unit
	weights Weights
}

// A unit is an atom or an `eps`, or those that a lock holds.
type unit struct {
	// Only a lock has no leaf.
	leaf *Expr
	held []unit
	// named is the outermost reference that leads to the unit, or nil, and within has all those to public definitions.
	named  *Expr
	within *prose.Use
}

// eachLeaf goes on while visit returns true.
func (u *unit) eachLeaf(within *prose.Use, visit func(*Expr, *prose.Use) bool) bool {
	if within = within.Around(u.within); u.leaf != nil {
		return visit(u.leaf, within)
	}
	for i := range u.held {
		if !u.held[i].eachLeaf(within, visit) {
			return false
		}
	}
	return true
}

func (e *Expr) wordsWithin(within *prose.Use) []prose.Word {
	var words []prose.Word
	switch {
	case e.origin == nil:
		words = prose.PlainWords(e.Text)
	case within == nil:
		return e.origin.Words
	default:
		for _, word := range e.origin.Words {
			words = append(words, slices.Clone(word))
		}
	}
	for _, word := range words {
		for i := range word {
			word[i].Within = within.Around(word[i].Within)
		}
	}
	return words
}

// wordsOf gives none after a failure. One unit can hold any number of words, so they count as work too.
func (x *expander) wordsOf(d derivation, at parser.Span) (words []prose.Word) {
	add := func(leaf *Expr, within *prose.Use) bool {
		own, steps := leaf.wordsWithin(within), len(leaf.Text)/bytesPerStep
		for _, word := range own {
			steps += stepsPerPart * len(word)
		}
		words = append(words, own...)
		return x.spend(steps, at)
	}
	for _, u := range d.units {
		if !u.eachLeaf(nil, add) {
			return nil
		}
	}
	return words
}

// labelOf is the text that `case` sees, in which a value is not split.
func labelOf(words []prose.Word) string {
	var written []string
	for _, word := range words {
		written = append(written, word.String())
	}
	return parser.Normalize(strings.Join(written, " "))
}

// textsOf gives the distinct labels of an expression's derivations, or nil if they are too many to check.
func textsOf(e *Expr) (texts []string) {
	const most = 1000
	if e.Empty() || e.total(counting) > math.Log(most) {
		return nil
	}
	x := newExpander()
	for _, d := range x.derivations(e, &parser.Form{}) {
		if label := labelOf(x.wordsOf(d, e.Span)); x.failure != nil {
			return nil
		} else if !slices.Contains(texts, label) {
			texts = append(texts, label)
		}
	}
	return texts
}

// mayList refuses at once a count of derivations, given as a logarithm, that is past the limit.
func (x *expander) mayList(logCount float64, form *parser.Form) bool {
	if logCount > math.Log(maxListed+0.5) {
		count := display.Power(logCount/math.Ln10, 3)
		if logCount < math.Log(math.MaxInt32) {
			count = display.Int(int(math.Round(math.Exp(logCount))))
		}
		x.fail(headOf(form), ruleLimit, "this `%s` would have to list %s derivations, and the limit is %s; keep only the words that it needs inside it",
			form.Kind, count, display.Int(maxListed))
	}
	return x.failure == nil
}

// derivations gives none after a failure.
func (x *expander) derivations(e *Expr, form *parser.Form) []derivation {
	all, known := x.listed[e]
	if !known && !e.Empty() && x.failure == nil {
		all = x.listAnew(e, form)
		x.listed[e] = all
	}
	if x.failure != nil {
		return nil
	}
	return all
}

func (x *expander) listAnew(e *Expr, form *parser.Form) (all []derivation) {
	if e.isLeaf() {
		return []derivation{{[]unit{{leaf: e}}, Weights{1}}}
	}
	add := func(units []unit, weights Weights) bool {
		all = append(all, derivation{units, weights})
		return x.spend(stepsPerPart+len(units), form.Span)
	}
	lists, counts := make([][]derivation, len(e.Args)), make([]int, len(e.Args))
	for i, arg := range e.Args {
		if e.Kind != Choice || e.offers(i) {
			lists[i] = x.derivations(arg, form)
		}
		for j := 0; e.Kind == Choice && x.failure == nil && j < len(lists[i]); j++ {
			add(lists[i][j].units, lists[i][j].weights.times(e.Weights[i]))
		}
		counts[i] = len(lists[i])
	}
	if e.Kind == Choice {
		return all
	}
	for indices := range combinations(counts) {
		parts, weights := make([][]unit, len(indices)), Weights{1}
		for i, index := range indices {
			parts[i], weights = lists[i][index].units, weights.times(lists[i][index].weights)
		}
		if e.Kind == Interleave {
			eachMerge(e.Merges(), parts, func(units []unit, merge Weights) bool { return add(units, weights.times(merge)) })
		} else {
			add(e.enclose(slices.Concat(parts...)), weights)
		}
		if !x.spend(1, form.Span) {
			break
		}
	}
	return all
}

// enclose applies a lock or a reference to units, which it may change.
func (e *Expr) enclose(units []unit) []unit {
	if e.Kind == Lock {
		fused := unit{held: units}
		for _, u := range units {
			fused.named = cmp.Or(fused.named, u.named)
		}
		return []unit{fused}
	}
	for i := 0; e.Kind == Reference && i < len(units); i++ {
		if units[i].named = e; e.origin == nil && !isPrivate(e.Text) {
			units[i].within = &prose.Use{Name: e.Text, Offset: e.Span.Start, Inner: units[i].within}
		}
	}
	return units
}

// eachMerge visits the merges of some parts that have weight, until visit returns false.
func eachMerge(merges Merges, parts [][]unit, visit func([]unit, Weights) bool) {
	listed := map[string]bool{}
	for _, permutation := range merges.Listed {
		var units []unit
		for _, index := range permutation.Order {
			units = append(units, parts[index]...)
		}
		if listed[fmt.Sprint(permutation.Order)] = true; permutation.Weights != nil && !visit(units, permutation.Weights.powers()) {
			return
		}
	}
	total := len(slices.Concat(parts...))
	shuffles := merges.Shuffle != nil && total > len(parts)
	// runs holds the part of each run of units. A permutation has one run for each.
	var extend func(units []unit, runs []int) bool
	extend = func(units []unit, runs []int) bool {
		switch {
		case len(units) < total:
		case len(runs) > len(parts):
			return visit(slices.Clone(units), merges.Shuffle.powers())
		case merges.Other == nil || len(listed) > 0 && listed[fmt.Sprint(runs)]:
			return true
		case merges.Penalized:
			return visit(slices.Clone(units), merges.Other.powers().times(Weights{math.Exp(-float64(penalty(runs)))}))
		default:
			return visit(slices.Clone(units), merges.Other.powers())
		}
		for i, part := range parts {
			if len(part) == 0 {
				continue
			}
			taken, longer := len(part), runs
			if shuffles {
				taken = 1
			}
			if len(runs) == 0 || runs[len(runs)-1] != i {
				longer = append(runs, i) //nolint:gocritic // Each branch overwrites the place that the last one used.
			}
			parts[i] = part[taken:]
			goOn := extend(append(units, part[:taken]...), longer)
			if parts[i] = part; !goOn {
				return false
			}
		}
		return true
	}
	if shuffles || merges.Other != nil {
		extend(nil, nil)
	}
}

// expressionOf makes a derivation's units into an expression. A unit from another declaration lies at its reference.
func (x *expander) expressionOf(d derivation, whole parser.Span) *Expr {
	terms := make([]*Expr, len(d.units))
	for i, u := range d.units {
		var leaves []*Expr
		u.eachLeaf(nil, func(leaf *Expr, within *prose.Use) bool {
			origin := leaf.origin
			if within != nil && leaf.Kind == Atom {
				origin = &template.Origin{Words: leaf.wordsWithin(within)}
			}
			if u.named != nil {
				leaf = x.make(&Expr{Kind: leaf.Kind, Span: u.named.Span, Text: leaf.Text, origin: origin})
			}
			leaves = append(leaves, leaf)
			return x.failure == nil
		})
		if terms[i] = x.sequenceOf(whole, leaves); u.leaf == nil && terms[i] != nil {
			terms[i] = x.make(&Expr{Kind: Lock, Span: whole, Args: []*Expr{terms[i]}})
		}
	}
	return x.sequenceOf(whole, terms)
}

// combinations yields each way to take an index below every count. It reuses the slice.
func combinations(counts []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		indices := make([]int, len(counts))
		for more := !slices.Contains(counts, 0); more && yield(indices); {
			more = false
			for i := len(counts) - 1; i >= 0 && !more; i-- {
				indices[i] = (indices[i] + 1) % counts[i]
				more = indices[i] > 0
			}
		}
	}
}

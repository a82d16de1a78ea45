package analysis

import (
	"math"
	"strings"
)

// facts are the properties of an expression that follow cheaply from those of its arguments. They describe it with
// its references expanded. The counts saturate instead of overflowing, so limits can be checked before any costly
// work.
type facts struct {
	vertices               int
	depth                  int32
	shortest, longest, nop int32
	// unlockedWidth is the width of a cut in which no lock is open.
	width, unlockedWidth int32
	columns              int32
	// references counts those of the derivation that follows the most.
	references int32
	// hasWords says that prose needs more of some atom than its text.
	// expanded says that some part comes from a template.
	hasWords, expanded bool
	units              unitRange
	effort             effort
}

// A unitRange describes the numbers of units in derivations. It is zero if there is no derivation.
type unitRange struct {
	least, most int32
	// leastAboveOne is 0 if every derivation is a single unit.
	leastAboveOne int32
}

var oneUnit = unitRange{least: 1, most: 1}

func plus(a, b int32) int32 { return int32(min(int64(a)+int64(b), math.MaxInt32)) }

func saturated(n int) int32 { return int32(min(n, math.MaxInt32)) }

// leastPresent is the minimum, with 0 standing for no value.
func leastPresent(a, b int32) int32 {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// finish works out the facts of a new expression, whose other fields are set.
func (e *Expr) finish() *Expr {
	switch e.Kind {
	case Atom, Epsilon:
		e.facts = facts{vertices: 2, depth: 1, width: 1, unlockedWidth: 1, columns: 1, units: oneUnit}
		if e.Kind == Atom {
			e.facts.shortest = saturated(strings.Count(e.Text, " ") + 1)
			e.facts.longest, e.facts.hasWords = e.facts.shortest, e.origin != nil
		}
	case Reference:
		e.facts = e.Args[0].facts
		e.facts.effort = e.facts.effort.named()
		e.facts.depth, e.facts.references = plus(e.facts.depth, 1), plus(e.facts.references, 1)
	default:
		e.facts = e.operatorFacts()
		e.facts.units = e.operatorUnits()
		e.facts.effort = e.operatorEffort()
	}
	return e
}

func (e *Expr) operatorFacts() facts {
	f := facts{columns: saturated(e.ownColumns())}
	var widthSum, widestLock int32
	for i, arg := range e.Args {
		a := &arg.facts
		f.vertices += min(a.vertices, math.MaxInt-f.vertices)
		f.hasWords, f.expanded = f.hasWords || a.hasWords, f.expanded || a.expanded
		f.depth, f.columns = max(f.depth, plus(a.depth, 1)), max(f.columns, a.columns)
		f.width, f.unlockedWidth = max(f.width, a.width), max(f.unlockedWidth, a.unlockedWidth)
		widthSum, widestLock = plus(widthSum, a.unlockedWidth), max(widestLock, a.width-a.unlockedWidth)
		if e.Kind == Choice && i > 0 {
			f.shortest, f.longest, f.nop = min(f.shortest, a.shortest), max(f.longest, a.longest), max(f.nop, a.nop)
			f.references = max(f.references, a.references)
		} else {
			f.shortest, f.longest, f.nop = plus(f.shortest, a.shortest), plus(f.longest, a.longest), plus(f.nop, a.nop)
			f.references = plus(f.references, a.references)
		}
	}
	if e.Kind == Sequence {
		f.nop = plus(f.nop, saturated(len(e.Args)-1))
		return f
	}
	f.nop, f.vertices = plus(f.nop, 1), f.vertices+min(2, math.MaxInt-f.vertices)
	if e.Kind == Lock {
		f.unlockedWidth = 1
	}
	if e.Kind == Interleave {
		// Only one lock is open at a time.
		f.unlockedWidth, f.width = widthSum, plus(widthSum, widestLock)
	}
	return f
}

// ownColumns counts the columns of the operator's own weights.
func (e *Expr) ownColumns() int {
	switch {
	case e.Kind == Choice:
		return len(e.Weights[0])
	case e.order != nil:
		return e.order.columns
	}
	return 1
}

func (e *Expr) operatorUnits() unitRange {
	if e.Kind == Choice {
		var units unitRange
		for i, arg := range e.Args {
			if a := arg.facts.units; e.offers(i) {
				units = unitRange{leastPresent(units.least, a.least), max(units.most, a.most), leastPresent(units.leastAboveOne, a.leastAboveOne)}
			}
		}
		return units
	}
	var least, most, leastAboveOne int32
	for _, arg := range e.Args {
		if arg.Empty() {
			return unitRange{}
		}
		a := arg.facts.units
		least, most, leastAboveOne = plus(least, a.least), plus(most, a.most), leastPresent(leastAboveOne, a.leastAboveOne)
	}
	if e.Kind == Interleave && !e.permutes() {
		if len(e.Args) == 1 || leastAboveOne == 0 || !e.order.shuffle.positive() {
			return unitRange{}
		}
		// Only shuffles are left, and a shuffle splits an argument of two units or more.
		if int(least) == len(e.Args) {
			least = plus(least, leastAboveOne-1)
		}
	}
	switch {
	case e.Kind == Lock:
		return oneUnit
	case len(e.Args) == 1:
		return e.Args[0].facts.units
	}
	return unitRange{least, most, least}
}

// offers reports whether a choice has derivations from its argument i.
func (e *Expr) offers(i int) bool { return e.Weights[i].positive() && !e.Args[i].Empty() }

// permutes reports whether an interleave gives weight to any permutation.
func (e *Expr) permutes() bool {
	return e.order == nil || e.order.positiveListed > 0 || e.order.hasOthers(len(e.Args))
}

// shuffles reports whether the expression is an interleave with a shuffle among its derivations.
func (e *Expr) shuffles() bool {
	return e.Kind == Interleave && len(e.Args) > 1 && int(e.facts.units.most) > len(e.Args) &&
		(e.order == nil || e.order.shuffle.positive())
}

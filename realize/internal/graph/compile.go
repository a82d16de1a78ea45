package graph

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
)

// Weights are the coefficients of the terms of the score that do not depend on a model.
type Weights struct {
	Columns        []float64
	Words, Phrases float64
}

// Column gives the weight of one of the expression's distributions. Those past the end of Columns have weight 1.
func (w *Weights) Column(column int) float64 {
	if column < len(w.Columns) {
		return w.Columns[column]
	}
	return 1
}

// A compiler builds the graph of an expression that has a derivation.
type compiler struct {
	*Graph
	weights   Weights
	purpose   Purpose
	wordIDs   map[string]int32
	atomIDs   map[string]int32
	runIDs    map[string]int32
	atomWords [][]int32 // by atom
	shapes    shapeTable
	plan      *Plan
	partIDs   map[part]int32
	parts     []part
}

// A scope describes what surrounds a subexpression.
type scope struct {
	thread int32
	origin int32
	// shuffled says that other units can come between its own.
	shuffled bool
	// countsUnits says that it then matters where its empty units fall.
	countsUnits bool
	locked      bool
	inLock      bool
}

// A pending holds what the operators above a subexpression add to its first edge. In or(a b -> 0.7, c -> 0.3), the
// edge for "a b" carries the choice and its cost, so the choice needs no ε-edge.
type pending struct {
	choice  int32
	phrases int32
	cost    float64
}

var nothingPending = pending{choice: -1}

// A term is an element of a sequence, after references and the locks that cannot affect a cut are inlined.
type term struct {
	expr    *analysis.Expr
	origin  int32
	inLock  bool
	phrases int32 // that start here
	// part is set if the term is a call.
	part *analysis.Expr
}

// A Purpose says what a graph must keep apart.
type Purpose uint8

const (
	// ForSearch joins derivations that must have the same text and score.
	ForSearch Purpose = iota
	// ForSumming joins them too, but adjusts costs so that the paths of a text add up to its probability.
	ForSumming
	// ForTracing keeps equal arguments apart, and records where each edge comes from.
	ForTracing
	// forListing gives each derivation a path of its own, which ends with no FinishEdge.
	forListing
)

// Compile builds the graph of an expression, which must have a derivation.
func Compile(plan *Plan, weights Weights, purpose Purpose) *Graph {
	expr := plan.Expr
	c := &compiler{
		Graph:   &Graph{columns: expr.Columns(), Summing: purpose == ForSumming || purpose == forListing, Runs: [][]int32{nil}, RunWords: [][]int32{nil}},
		weights: weights, purpose: purpose, plan: plan, partIDs: map[part]int32{},
		wordIDs: map[string]int32{}, atomIDs: map[string]int32{}, runIDs: map[string]int32{"": 0},
	}
	if purpose == ForTracing {
		c.origins = newOriginTable()
	}
	root := scope{thread: c.newThread(Thread{Copies: 1})}
	last := c.Final()
	if purpose != forListing {
		last = c.newPoint(root)
	}
	c.expression(expr, c.Threads[0].Start, last, nothingPending, root)
	if last != c.Final() {
		c.addEdge(Edge{From: last, To: c.Final(), Kind: FinishEdge}, nothingPending)
	}
	c.closeThread(0)
	c.compileParts()
	c.layOutCuts()
	if c.hasMustShuffle {
		c.countUnitsAhead()
	}
	return c.Graph
}

func (c *compiler) newThread(t Thread) int32 {
	id := int32(len(c.Threads))
	c.Threads = append(c.Threads, t)
	c.Threads[id].Start = c.newPoint(scope{thread: id})
	if t.Owner == nil {
		c.Threads[id].End = c.newPoint(scope{thread: id})
		return id
	}
	// An argument's end shares mark 0 with its start; the count of placed copies tells them apart.
	c.Threads[id].End = int32(len(c.Points))
	c.Points = append(c.Points, Point{Thread: id})
	return id
}

func (c *compiler) closeThread(id int32) { c.Threads[id].last = int32(len(c.Threads) - 1) }

func (c *compiler) newPoint(in scope) int32 {
	t, id := &c.Threads[in.thread], int32(len(c.Points))
	c.Points = append(c.Points, Point{Thread: in.thread, Mark: uint32(len(t.Points)), Locked: in.locked})
	t.Points = append(t.Points, id)
	return id
}

func (c *compiler) addEdge(e Edge, carried pending) int32 {
	id, from, to := int32(len(c.Edges)), &c.Points[e.From], &c.Points[e.To]
	e.Thread, e.choice, e.phrases = from.Thread, carried.choice, carried.phrases
	e.Cost += carried.cost - c.weights.Phrases*float64(carried.phrases) - c.weights.Words*float64(len(c.RunWords[e.Run]))
	level := from.Level + 1
	if e.Kind == LeaveEdge {
		level += from.Within.span
	}
	to.Level = max(to.Level, level)
	from.Out = append(from.Out, id)
	c.Threads[e.Thread].Edges = append(c.Threads[e.Thread].Edges, id)
	c.Edges = append(c.Edges, e)
	return id
}

// expression adds the paths of expr between two points. Atoms that nothing can separate share an edge.
func (c *compiler) expression(expr *analysis.Expr, from, to int32, carried pending, in scope) {
	terms := c.appendTerms(nil, term{expr: expr, origin: in.origin, inLock: in.inLock}, in.shuffled)
	for len(terms) > 0 {
		count, next := max(leadingRun(terms, in), 1), to
		if count < len(terms) {
			next = c.newPoint(in)
		}
		for _, t := range terms[:count] {
			carried.phrases += t.phrases
		}
		inner := in
		inner.inLock, inner.origin = terms[0].inLock, terms[0].origin
		switch first := terms[0].expr; {
		case terms[0].part != nil:
			c.call(terms[0], from, next, carried)
		case first.Kind == analysis.Choice:
			c.choice(first, from, next, carried, inner)
		case first.Kind == analysis.Interleave:
			c.interleave(first, from, next, carried, inner)
		case first.Kind == analysis.Lock:
			c.expression(first.Args[0], from, next, carried, scope{thread: in.thread, origin: c.origins.argument(inner.origin, 0), locked: true, inLock: true})
		default:
			id := c.addEdge(Edge{From: from, To: next, Run: c.internRun(terms[:count])}, carried)
			c.origins.record(id, terms[:count])
		}
		terms, from, carried = terms[count:], next, nothingPending
	}
}

func (c *compiler) appendTerms(terms []term, t term, shuffled bool) []term {
	first, kind := len(terms), t.expr.Kind
	t.part = c.plan.partFor(t.expr, shuffled)
	if t.part != nil {
		if kind == analysis.Reference {
			t.origin = c.origins.argument(t.origin, 0)
		}
		return append(terms, t)
	}
	if kind == analysis.Sequence || kind == analysis.Reference || kind == analysis.Lock && !shuffled {
		for i, arg := range t.expr.Args {
			inner := term{expr: arg, origin: c.origins.argument(t.origin, i), inLock: t.inLock || kind == analysis.Lock}
			terms = c.appendTerms(terms, inner, shuffled)
		}
	} else {
		terms = append(terms, t)
	}
	if !t.inLock && (kind == analysis.Lock || kind == analysis.Atom) {
		terms[first].phrases++
	}
	return terms
}

// leadingRun counts the first terms that can share an edge.
func leadingRun(terms []term, in scope) int {
	atoms := 0
	for i, t := range terms {
		switch t.expr.Kind {
		case analysis.Atom:
			atoms++
		case analysis.Epsilon:
		default:
			return i
		}
		if in.shuffled && (atoms > 1 || in.countsUnits && i > 0) {
			return i
		}
	}
	return len(terms)
}

func (c *compiler) choice(expr *analysis.Expr, from, to int32, carried pending, in scope) {
	for i, arg := range expr.Args {
		if arg.Empty() || slices.Contains(expr.Weights[i], 0) {
			continue
		}
		weights := make(analysis.Weights, len(expr.Weights[i]))
		for column, weight := range expr.Weights[i] {
			weights[column] = math.Log10(weight)
		}
		c.choices = append(c.choices, choice{carried.choice, weights})
		inner := in
		inner.origin = c.origins.argument(in.origin, i)
		c.expression(arg, from, to, pending{int32(len(c.choices) - 1), carried.phrases, carried.cost + c.costOf(weights)}, inner)
	}
}

// costOf gives the cost of log10 weights. Nil weights mean that something cannot occur, at infinite cost.
func (c *compiler) costOf(weights analysis.Weights) float64 {
	if weights == nil {
		return math.Inf(1)
	}
	cost := 0.0
	for column := range c.columns {
		cost -= c.weights.Column(column) * weights.Column(column)
	}
	return cost
}

func (c *compiler) internRun(terms []term) int32 {
	var atoms []int32
	var key []byte
	for _, t := range terms {
		if t.expr.Kind == analysis.Atom {
			atom := c.internAtom(t.expr.Text)
			atoms, key = append(atoms, atom), binary.AppendUvarint(key, uint64(atom))
		}
	}
	id, known := c.runIDs[string(key)]
	if !known {
		var words []int32
		for _, atom := range atoms {
			words = append(words, c.atomWords[atom]...)
		}
		id = int32(len(c.Runs))
		c.runIDs[string(key)], c.Runs, c.RunWords = id, append(c.Runs, atoms), append(c.RunWords, words)
	}
	return id
}

func (c *compiler) internAtom(text string) int32 {
	id, isNew := Intern(c.atomIDs, &c.Atoms, text)
	if isNew {
		var words []int32
		for word := range strings.SplitSeq(text, " ") {
			wordID, _ := Intern(c.wordIDs, &c.Words, word)
			words = append(words, wordID)
		}
		c.atomWords = append(c.atomWords, words)
	}
	return id
}

package realize

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
)

// A compiler builds the graph of an expression that has a derivation.
type compiler struct {
	*graph
	scoring *Scoring
	wordIDs map[string]int32
	atomIDs map[string]int32
	runIDs  map[string]int32
	shapes  shapeTable
}

// A setting is what surrounds a subexpression.
type setting struct {
	thread int32
	// shuffled says that other units can come between its own.
	shuffled bool
	// countsUnits says that it then matters where its empty units fall.
	countsUnits bool
	held        bool
	inLock      bool
}

// A debt is what the first edge of a subexpression must carry for the operators that lead to it.
type debt struct {
	choice  int32
	phrases int32
	cost    float64
}

var noDebt = debt{choice: -1}

// A term is a part of a sequence, with references and the locks that have no effect on cuts opened up.
type term struct {
	expr    *analysis.Expr
	inLock  bool
	phrases int32 // that start here
}

func compile(expr *analysis.Expr, scoring *Scoring, summing bool) *graph {
	c := &compiler{
		graph:   &graph{columns: expr.Columns(), summing: summing, runs: [][]int32{nil}, runWords: [][]int32{nil}},
		scoring: scoring,
		wordIDs: map[string]int32{}, atomIDs: map[string]int32{}, runIDs: map[string]int32{"": 0},
	}
	root := setting{thread: c.newThread(thread{copies: 1})}
	start, last := c.threads[0].start, c.newPoint(root)
	c.expression(expr, start, last, noDebt, root)
	c.addEdge(edge{from: last, to: c.final(), kind: finishEdge}, noDebt)
	c.closeThread(0)
	c.layOutCuts()
	return c.graph
}

func (c *compiler) newThread(t thread) int32 {
	id := int32(len(c.threads))
	c.threads = append(c.threads, t)
	c.threads[id].start = c.newPoint(setting{thread: id})
	if t.owner == nil {
		c.threads[id].end = c.newPoint(setting{thread: id})
		return id
	}
	// An argument's end shares mark 0 with its start; the count of placed copies tells them apart.
	c.threads[id].end = int32(len(c.points))
	c.points = append(c.points, point{thread: id})
	return id
}

func (c *compiler) closeThread(id int32) { c.threads[id].last = int32(len(c.threads) - 1) }

func (c *compiler) newPoint(in setting) int32 {
	t, id := &c.threads[in.thread], int32(len(c.points))
	c.points = append(c.points, point{thread: in.thread, mark: uint32(len(t.points)), held: in.held})
	t.points = append(t.points, id)
	return id
}

func (c *compiler) addEdge(e edge, owed debt) int32 {
	id, from, to := int32(len(c.edges)), &c.points[e.from], &c.points[e.to]
	e.thread, e.choice, e.phrases = from.thread, owed.choice, owed.phrases
	e.cost += owed.cost - c.scoring.Phrases*float64(owed.phrases) - c.scoring.Words*float64(len(c.runWords[e.run]))
	level := from.level + 1
	if e.kind == leaveEdge {
		level += from.within.span
	}
	to.level = max(to.level, level)
	from.out = append(from.out, id)
	c.threads[e.thread].edges = append(c.threads[e.thread].edges, id)
	c.edges = append(c.edges, e)
	return id
}

// expression adds the paths of expr between two points. Atoms that nothing can separate share an edge.
func (c *compiler) expression(expr *analysis.Expr, from, to int32, owed debt, in setting) {
	terms := appendTerms(nil, expr, in.inLock, in)
	for len(terms) > 0 {
		count, next := max(leadingRun(terms, in), 1), to
		if count < len(terms) {
			next = c.newPoint(in)
		}
		for _, t := range terms[:count] {
			owed.phrases += t.phrases
		}
		inner := in
		inner.inLock = terms[0].inLock
		switch first := terms[0].expr; first.Kind {
		case analysis.Choice:
			c.choice(first, from, next, owed, inner)
		case analysis.Interleave:
			c.interleave(first, from, next, owed, inner)
		case analysis.Lock:
			c.expression(first.Args[0], from, next, owed, setting{thread: in.thread, held: true, inLock: true})
		default:
			c.addEdge(edge{from: from, to: next, run: c.internRun(terms[:count])}, owed)
		}
		terms, from, owed = terms[count:], next, noDebt
	}
}

func appendTerms(terms []term, expr *analysis.Expr, inLock bool, in setting) []term {
	first := len(terms)
	switch {
	case expr.Kind == analysis.Sequence || expr.Kind == analysis.Reference:
		for _, arg := range expr.Args {
			terms = appendTerms(terms, arg, inLock, in)
		}
	case expr.Kind == analysis.Lock && !in.shuffled:
		terms = appendTerms(terms, expr.Args[0], true, in)
	default:
		terms = append(terms, term{expr: expr, inLock: inLock})
	}
	if !inLock && (expr.Kind == analysis.Lock || expr.Kind == analysis.Atom) {
		terms[first].phrases++
	}
	return terms
}

// leadingRun counts the first terms that can share an edge.
func leadingRun(terms []term, in setting) int {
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

func (c *compiler) choice(expr *analysis.Expr, from, to int32, owed debt, in setting) {
	for i, arg := range expr.Args {
		if arg.Empty() || slices.Contains(expr.Weights[i], 0) {
			continue
		}
		weights := make(analysis.Weights, len(expr.Weights[i]))
		for column, weight := range expr.Weights[i] {
			weights[column] = math.Log10(weight)
		}
		c.choices = append(c.choices, choice{owed.choice, weights})
		c.expression(arg, from, to, debt{int32(len(c.choices) - 1), owed.phrases, owed.cost + c.costOf(weights)}, in)
	}
}

// costOf prices log10 weights. Nil stands for what cannot occur.
func (c *compiler) costOf(weights analysis.Weights) float64 {
	if weights == nil {
		return math.Inf(1)
	}
	cost := 0.0
	for column := range c.columns {
		cost -= c.scoring.columnWeight(column) * weights.Column(column)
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
		id = int32(len(c.runs))
		c.runIDs[string(key)], c.runs, c.runWords = id, append(c.runs, atoms), append(c.runWords, words)
	}
	return id
}

func (c *compiler) internAtom(text string) int32 {
	id, isNew := intern(c.atomIDs, &c.atoms, text)
	if isNew {
		var words []int32
		for word := range strings.SplitSeq(text, " ") {
			wordID, _ := intern(c.wordIDs, &c.words, word)
			words = append(words, wordID)
		}
		c.atomWords = append(c.atomWords, words)
	}
	return id
}

// intern numbers values in the order in which they are first seen.
func intern[T comparable](ids map[T]int32, values *[]T, value T) (id int32, isNew bool) {
	id, known := ids[value]
	if !known {
		id = int32(len(*values))
		ids[value], *values = id, append(*values, value)
	}
	return id, !known
}

package realize

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

// A compiler builds the graph of an expression that has a derivation.
type compiler struct {
	*graph
	scoring *Scoring
	purpose purpose
	wordIDs map[string]int32
	atomIDs map[string]int32
	runIDs  map[string]int32
	shapes  shapeTable
}

// A setting is what surrounds a subexpression.
type setting struct {
	thread int32
	origin int32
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
	origin  int32
	inLock  bool
	phrases int32 // that start here
}

// A purpose says what a graph must keep apart.
type purpose uint8

const (
	// forSearch joins derivations that must have the same text and score.
	forSearch purpose = iota
	// forSumming joins them too, but charges so that the paths of a text add up to its probability.
	forSumming
	// forTracing keeps equal arguments apart, and records where each edge comes from.
	forTracing
	// forListing gives each derivation a path of its own, which ends with no finishEdge.
	forListing
)

func compile(expr *analysis.Expr, scoring *Scoring, purpose purpose) *graph {
	c := &compiler{
		graph:   &graph{columns: expr.Columns(), summing: purpose == forSumming || purpose == forListing, runs: [][]int32{nil}, runWords: [][]int32{nil}},
		scoring: scoring, purpose: purpose,
		wordIDs: map[string]int32{}, atomIDs: map[string]int32{}, runIDs: map[string]int32{"": 0},
	}
	if purpose == forTracing {
		c.origins = newOriginTable()
	}
	root := setting{thread: c.newThread(thread{copies: 1})}
	last := c.final()
	if purpose != forListing {
		last = c.newPoint(root)
	}
	if c.expression(expr, c.threads[0].start, last, noDebt, root); last != c.final() {
		c.addEdge(edge{from: last, to: c.final(), kind: finishEdge}, noDebt)
	}
	c.closeThread(0)
	c.layOutCuts()
	if c.mustShuffle {
		c.countUnitsAhead()
	}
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
	terms := c.appendTerms(nil, term{expr: expr, origin: in.origin, inLock: in.inLock}, in.shuffled)
	for len(terms) > 0 {
		count, next := max(leadingRun(terms, in), 1), to
		if count < len(terms) {
			next = c.newPoint(in)
		}
		for _, t := range terms[:count] {
			owed.phrases += t.phrases
		}
		inner := in
		inner.inLock, inner.origin = terms[0].inLock, terms[0].origin
		switch first := terms[0].expr; first.Kind {
		case analysis.Choice:
			c.choice(first, from, next, owed, inner)
		case analysis.Interleave:
			c.interleave(first, from, next, owed, inner)
		case analysis.Lock:
			c.expression(first.Args[0], from, next, owed, setting{thread: in.thread, origin: c.origins.argument(inner.origin, 0), held: true, inLock: true})
		default:
			id := c.addEdge(edge{from: from, to: next, run: c.internRun(terms[:count])}, owed)
			c.origins.record(id, terms[:count])
		}
		terms, from, owed = terms[count:], next, noDebt
	}
}

func (c *compiler) appendTerms(terms []term, t term, shuffled bool) []term {
	first, kind := len(terms), t.expr.Kind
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
		inner := in
		inner.origin = c.origins.argument(in.origin, i)
		c.expression(arg, from, to, debt{int32(len(c.choices) - 1), owed.phrases, owed.cost + c.costOf(weights)}, inner)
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

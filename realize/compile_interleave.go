package realize

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

func (c *compiler) interleave(expr *analysis.Expr, from, to int32, owed debt, in setting) {
	merges, args := expr.Merges(), expr.Args
	if merges.Plain && c.joins() {
		merges, args = flatten(expr)
	}
	m := &interleave{
		merges: merges, thread: in.thread, point: c.newPoint(in),
		total: uint32(len(args)), canShuffle: merges.Shuffle != nil,
	}
	m.order = c.orderCosts(merges, len(args))
	c.points[m.point].within = m
	c.shuffles, c.penalized = c.shuffles || m.canShuffle, c.penalized || merges.Penalized

	inner := setting{shuffled: in.shuffled || m.canShuffle, inLock: in.inLock}
	inner.countsUnits = in.countsUnits || m.canShuffle && (!merges.Plain || c.summing)
	outerPin := c.threads[in.thread].outerPin
	if in.held {
		outerPin = in.thread
	}
	// Where every merge weighs the same, equal arguments are interchangeable and empty ones have no place.
	symmetric := len(merges.Listed) == 0 && !merges.Penalized && (!m.canShuffle || merges.Plain)
	for i, arg := range c.groupArguments(args, symmetric && c.joins(), m.canShuffle) {
		inner.origin = c.origins.argument(in.origin, i)
		inner.thread = c.newThread(thread{owner: m, index: int32(len(m.args)), copies: arg.copies, outerPin: outerPin})
		m.args = append(m.args, inner.thread)
		c.expression(arg.expr, c.threads[inner.thread].start, c.threads[inner.thread].end, noDebt, inner)
		c.closeThread(inner.thread)
		t := &c.threads[inner.thread]
		if symmetric && !inner.countsUnits && c.purpose != forListing {
			c.makeDroppable(t)
		}
		m.span += int32(t.copies) * c.points[t.end].level
		if t.dropped == nil {
			m.required += t.copies
		} else {
			owed.cost += float64(t.copies) * t.dropped.cost
		}
	}

	enter := func(mode mergeMode, cost float64) {
		if !math.IsInf(cost, 1) {
			m.enter = append(m.enter, c.addEdge(edge{from: from, to: m.point, kind: enterEdge, mode: mode, cost: cost}, owed))
		}
	}
	if merges.Plain && m.canShuffle {
		enter(merging, c.costOf(merges.Shuffle))
	} else {
		enter(permuting, m.order.least())
		enter(mustShuffle, c.costOf(merges.Shuffle))
		c.mustShuffle = c.mustShuffle || m.canShuffle
	}
	m.leave = c.addEdge(edge{from: m.point, to: to, kind: leaveEdge}, noDebt)
}

func (c *compiler) joins() bool { return c.purpose == forSearch || c.purpose == forSumming }

// flatten opens up the plain interleaves that are arguments of a plain one, which merges their units
// in the same ways, and all with one weight.
func flatten(expr *analysis.Expr) (merges analysis.Merges, args []*analysis.Expr) {
	merges = analysis.Merges{Plain: true, Other: make(analysis.Weights, expr.Columns())}
	var open func(e *analysis.Expr)
	open = func(e *analysis.Expr) {
		if e = lookThrough(e); e.Kind != analysis.Interleave || !e.Merges().Plain {
			args = append(args, e)
			return
		}
		for column := range merges.Other {
			merges.Other[column] += e.Merges().Other.Column(column)
		}
		for _, arg := range e.Args {
			open(arg)
		}
	}
	open(expr)
	if len(args) > 1 && slices.ContainsFunc(args, func(e *analysis.Expr) bool { _, most := e.Units(); return most > 1 }) {
		merges.Shuffle = merges.Other
	}
	return merges, args
}

func lookThrough(expr *analysis.Expr) *analysis.Expr {
	for expr.Kind == analysis.Reference {
		expr = expr.Args[0]
	}
	return expr
}

// makeDroppable takes the empty edges out of an argument. Entering the interleave pays for dropping it,
// and starting it refunds that. Without this, n optional arguments would give each text 2^n cuts.
func (c *compiler) makeDroppable(t *thread) {
	isEmpty := func(id int32) bool {
		e := &c.edges[id]
		return e.kind == emitEdge && e.run == 0 && e.from == t.start && e.to == t.end
	}
	start := &c.points[t.start]
	for _, id := range start.out {
		switch e := c.edges[id]; {
		case !isEmpty(id):
		case t.dropped == nil || !c.summing && e.cost < t.dropped.cost:
			t.dropped = &e
		case c.summing:
			t.dropped.cost = addProbabilities(t.dropped.cost, e.cost)
		}
	}
	if t.dropped == nil {
		return
	}
	start.out, t.edges = slices.DeleteFunc(start.out, isEmpty), slices.DeleteFunc(t.edges, isEmpty)
	for _, id := range start.out {
		c.edges[id].cost -= t.dropped.cost
	}
}

// addProbabilities adds two probabilities that are given as negated log10.
func addProbabilities(a, b float64) float64 {
	return min(a, b) - math.Log1p(math.Pow(10, -math.Abs(a-b)))/math.Ln10
}

type argumentGroup struct {
	expr   *analysis.Expr
	copies uint32
}

// groupArguments joins equal arguments of a symmetric interleave. Copies share one position, so under
// shuffles only those that cannot be split qualify.
func (c *compiler) groupArguments(args []*analysis.Expr, symmetric, canShuffle bool) []argumentGroup {
	groups := make([]argumentGroup, 0, len(args))
	byShape := map[int32]int{}
	for _, arg := range args {
		if _, units := arg.Units(); symmetric && (!canShuffle || units == 1) {
			shape := c.shapes.of(arg)
			if i, seen := byShape[shape]; seen {
				groups[i].copies++
				continue
			}
			byShape[shape] = len(groups)
		}
		groups = append(groups, argumentGroup{arg, 1})
	}
	return groups
}

// A shapeTable gives the same number to expressions that are written alike.
type shapeTable struct {
	byExpr map[*analysis.Expr]int32
	byKey  map[string]int32
}

func (s *shapeTable) of(expr *analysis.Expr) int32 {
	expr = lookThrough(expr)
	if shape, known := s.byExpr[expr]; known {
		return shape
	}
	if s.byExpr == nil {
		s.byExpr, s.byKey = map[*analysis.Expr]int32{}, map[string]int32{}
	}
	key := append([]byte{byte(expr.Kind)}, expr.Text...)
	if expr.Kind != analysis.Interleave {
		key = binary.AppendUvarint(key, uint64(len(expr.Args)))
		for _, arg := range expr.Args {
			key = binary.AppendUvarint(key, uint64(s.of(arg)))
		}
		for _, weight := range slices.Concat(expr.Weights...) {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(weight))
		}
	}
	// Distributions are not compared, so an interleave equals only itself.
	shape, known := s.byKey[string(key)]
	if !known || expr.Kind == analysis.Interleave {
		shape = int32(len(s.byExpr))
		s.byKey[string(key)] = shape
	}
	s.byExpr[expr] = shape
	return shape
}

package graph

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

func (c *compiler) interleave(expr *analysis.Expr, from, to int32, carried pending, in scope) {
	merges, args := expr.Merges(), expr.Args
	// Flattening looks through references, which would copy what a forest shares.
	if merges.Plain && c.joins() && !c.plan.Forest {
		merges, args = flatten(expr)
	}
	m := &Interleave{
		merges: merges, thread: in.thread, Point: c.newPoint(in),
		Total: uint32(len(args)), CanShuffle: merges.Shuffle != nil,
	}
	m.Order = c.orderCosts(merges, len(args))
	c.Points[m.Point].Within = m
	c.hasShuffles, c.Penalized = c.hasShuffles || m.CanShuffle, c.Penalized || merges.Penalized

	inner := scope{shuffled: in.shuffled || m.CanShuffle, inLock: in.inLock}
	inner.countsUnits = in.countsUnits || m.CanShuffle && (!merges.Plain || c.Summing)
	outerPin := c.Threads[in.thread].outerPin
	if in.locked {
		outerPin = in.thread
	}
	// Where every merge weighs the same, equal arguments are interchangeable and empty ones have no place.
	symmetric := len(merges.Listed) == 0 && !merges.Penalized && (!m.CanShuffle || merges.Plain)
	for i, arg := range c.groupArguments(args, symmetric && c.joins(), m.CanShuffle) {
		inner.origin = c.origins.argument(in.origin, i)
		inner.thread = c.newThread(Thread{Owner: m, Index: int32(len(m.Args)), Copies: arg.copies, outerPin: outerPin})
		m.Args = append(m.Args, inner.thread)
		c.expression(arg.expr, c.Threads[inner.thread].Start, c.Threads[inner.thread].End, nothingPending, inner)
		c.closeThread(inner.thread)
		t := &c.Threads[inner.thread]
		if symmetric && !inner.countsUnits && c.purpose != forListing {
			c.makeDroppable(t)
		}
		m.span += int32(t.Copies) * c.Points[t.End].Level
		if t.Dropped == nil {
			m.Required += t.Copies
		} else {
			carried.cost += float64(t.Copies) * t.Dropped.Cost
		}
	}

	enter := func(mode MergeMode, cost float64) {
		if !math.IsInf(cost, 1) {
			m.enter = append(m.enter, c.addEdge(Edge{From: from, To: m.Point, Kind: EnterEdge, Mode: mode, Cost: cost}, carried))
		}
	}
	if merges.Plain && m.CanShuffle {
		enter(merging, c.costOf(merges.Shuffle))
	} else {
		enter(Permuting, m.Order.least())
		enter(MustShuffle, c.costOf(merges.Shuffle))
		c.hasMustShuffle = c.hasMustShuffle || m.CanShuffle
	}
	m.Leave = c.addEdge(Edge{From: m.Point, To: to, Kind: LeaveEdge}, nothingPending)
}

func (c *compiler) joins() bool { return c.purpose == ForSearch || c.purpose == ForSumming }

// flatten inlines plain interleaves that are arguments of a plain one. interleave(a, interleave(b, c)) has the
// same merges as interleave(a, b, c), all of one weight, and the flat form has fewer cuts.
func flatten(expr *analysis.Expr) (merges analysis.Merges, args []*analysis.Expr) {
	merges = analysis.Merges{Plain: true, Other: make(analysis.Weights, expr.Columns())}
	var open func(e *analysis.Expr)
	open = func(e *analysis.Expr) {
		e = dereference(e)
		if e.Kind != analysis.Interleave || !e.Merges().Plain {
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

func dereference(expr *analysis.Expr) *analysis.Expr {
	for expr.Kind == analysis.Reference {
		expr = expr.Args[0]
	}
	return expr
}

// makeDroppable removes the empty edges of an optional argument, such as or(a, eps). The cost of dropping it is
// added on entering the interleave, and subtracted if the argument starts. Otherwise an empty argument could be
// placed at any time, and n of them would give each text 2^n cuts.
func (c *compiler) makeDroppable(t *Thread) {
	isEmpty := func(id int32) bool {
		e := &c.Edges[id]
		return e.Kind == EmitEdge && e.Run == 0 && e.Callee == 0 && e.From == t.Start && e.To == t.End
	}
	start := &c.Points[t.Start]
	for _, id := range start.Out {
		switch e := c.Edges[id]; {
		case !isEmpty(id):
		case t.Dropped == nil || !c.Summing && e.Cost < t.Dropped.Cost:
			t.Dropped = &e
		case c.Summing:
			t.Dropped.Cost = AddProbabilities(t.Dropped.Cost, e.Cost)
		}
	}
	if t.Dropped == nil {
		return
	}
	start.Out, t.Edges = slices.DeleteFunc(start.Out, isEmpty), slices.DeleteFunc(t.Edges, isEmpty)
	for _, id := range start.Out {
		c.Edges[id].Cost -= t.Dropped.Cost
	}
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
	expr = dereference(expr)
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

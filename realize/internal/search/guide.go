package search

import (
	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A guide scores the moves of the unfolding, and bounds the cost of finishing. Besides the guides in this package,
// [bound.Relaxation] is one.
type guide interface {
	Start() bound.Hypothesis
	// Expand appends the successors whose bound lies under upperBound.
	Expand(from *bound.Hypothesis, c graph.Cut, upperBound float64, into []bound.Successor) []bound.Successor
}

// An atomGuide bounds each remaining atom by itself, at the best score that it has in any context. That needs no
// preparation, and is exact when there is no model. With one the bound is loose, so hypotheses are ranked by the
// atoms' typical scores: for an n-gram model, their unigram probabilities.
type atomGuide struct {
	*graph.Graph
	product         *models.Product
	bounds, typical graph.Potentials
	// entersParts makes a call lead to the start of its part, and not past its end.
	entersParts bool
}

func newAtomGuide(g *graph.Graph, product *models.Product) *atomGuide {
	most, typical := make([]float64, len(g.Edges)), make([]float64, len(g.Edges))
	for id := range g.Edges {
		scores := product.Range(&g.Edges[id])
		most[id], typical[id] = scores.Most, scores.Typical
	}
	rest := func(scores []float64) graph.Potentials {
		return g.CostsToEnd(func(id int32) float64 { return g.Edges[id].Cost - scores[id] }, nil)
	}
	return &atomGuide{Graph: g, product: product, bounds: rest(most), typical: rest(typical)}
}

func (a *atomGuide) Start() bound.Hypothesis {
	start := a.Threads[0].Start
	return bound.Hypothesis{Bound: a.bounds[start], Estimate: a.typical[start], Context: a.product.Start()}
}

func (a *atomGuide) Expand(from *bound.Hypothesis, c graph.Cut, upperBound float64, into []bound.Successor) []bound.Successor {
	a.EachMove(c, 0, func(id int32, charge float64) bool {
		into = a.follow(from, c, id, charge, upperBound, into)
		return true
	})
	return into
}

func (a *atomGuide) follow(from *bound.Hypothesis, c graph.Cut, id int32, charge, upperBound float64, into []bound.Successor) []bound.Successor {
	e := &a.Edges[id]
	least, estimate := from.Bound+a.bounds.Delta(a.Graph, e), from.Estimate+a.typical.Delta(a.Graph, e)
	if e.Kind == graph.LeaveEdge {
		least += a.bounds.DroppedDelta(a.Graph, c, e)
		estimate += a.typical.DroppedDelta(a.Graph, c, e)
	}
	ways := a.product.After
	if a.entersParts && e.Callee != 0 {
		ways, least, estimate = a.intoPart, least+a.bounds.OfCallee(a.Graph, e), estimate+a.typical.OfCallee(a.Graph, e)
	}
	for _, way := range ways(from.Context, e) {
		if cost := e.Cost + charge + way.Cost; least+cost < upperBound {
			into = append(into, bound.Successor{Hypothesis: bound.Hypothesis{Cost: from.Cost + cost, Bound: least + cost, Estimate: estimate + cost, Context: way.To}, Edge: id})
		}
	}
	return into
}

// expecting gives a guide that enters parts, and whose estimates include one more cost for each edge that is still to come.
func (a *atomGuide) expecting(costOf func(*graph.Edge) float64) *atomGuide {
	guide := *a
	guide.entersParts = true
	guide.typical = a.CostsToEnd(func(id int32) float64 {
		e := &a.Edges[id]
		return e.Cost - a.product.Range(e).Typical + costOf(e)
	}, nil)
	return &guide
}

// intoPart reads a call as the step to the start of its part.
func (a *atomGuide) intoPart(context int32, e *graph.Edge) []models.Transition {
	inner, carried, ok := a.product.Call(context, e)
	if !ok {
		return nil
	}
	context, _ = a.product.Return(inner, carried)
	return []models.Transition{{To: context}}
}

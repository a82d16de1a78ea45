package realize

// A hypothesis is a path from the start, with what is known of its future.
type hypothesis struct {
	cost float64
	// bound is the least that any whole path through it can cost.
	bound float64
	// promise ranks it against others within a beam. It need not be a bound.
	promise float64
	// context, with the cut, is all that its future depends on.
	context int32
	// vertex is its place in the relaxation, where one guides the search.
	vertex int32
}

type successor struct {
	hypothesis
	edge int32
}

// A guide scores the unfolding of a graph, and bounds what remains.
type guide interface {
	start() hypothesis
	// expand appends the successors whose bound lies under the ceiling.
	expand(from *hypothesis, c cut, ceiling float64, into []successor) []successor
}

// An outlookGuide takes each remaining atom by itself, at the best that the models could give it. That
// costs nothing to prepare, and is exact when there is no model; but with one, the bound is loose, so
// hypotheses are ranked by what the remaining atoms typically cost.
type outlookGuide struct {
	*graph
	contexts        *contextTable
	bounds, typical priceList
}

func newOutlookGuide(g *graph, contexts *contextTable) *outlookGuide {
	most, typical := make([]float64, len(g.edges)), make([]float64, len(g.edges))
	for id := range g.edges {
		outlook := contexts.outlook(&g.edges[id])
		most[id], typical[id] = outlook.Most, outlook.Typical
	}
	rest := func(scores []float64) priceList {
		return g.restPrices(func(id int32) float64 { return g.edges[id].cost - scores[id] }, nil)
	}
	return &outlookGuide{g, contexts, rest(most), rest(typical)}
}

func (o *outlookGuide) start() hypothesis {
	start := o.threads[0].start
	return hypothesis{bound: o.bounds[start], promise: o.typical[start], context: o.contexts.start()}
}

func (o *outlookGuide) expand(from *hypothesis, c cut, ceiling float64, into []successor) []successor {
	o.eachMove(c, 0, func(id int32, charge float64) bool {
		into = o.follow(from, c, id, charge, ceiling, into)
		return true
	})
	return into
}

func (o *outlookGuide) follow(from *hypothesis, c cut, id int32, charge, ceiling float64, into []successor) []successor {
	e := &o.edges[id]
	bound, promise := from.bound+o.bounds.shift(o.graph, e), from.promise+o.typical.shift(o.graph, e)
	if e.kind == leaveEdge {
		bound += o.bounds.forgiven(o.graph, c, e)
		promise += o.typical.forgiven(o.graph, c, e)
	}
	for _, way := range o.contexts.after(from.context, e) {
		if cost := e.cost + charge + way.cost; bound+cost < ceiling {
			into = append(into, successor{hypothesis{cost: from.cost + cost, bound: bound + cost, promise: promise + cost, context: way.to}, id})
		}
	}
	return into
}

package realize

import (
	"math"
	"slices"
)

// A priceList puts a price on every point. A cut owes the prices of the points that it holds and of the
// arguments that it has yet to start. Ends cost nothing, so along a whole path the changes in what is
// owed cancel out, whatever the prices. Every bound in this package is built on that.
//
// An argument that can be dropped must not have a positive price, since dropping it forgives the debt.
type priceList []float64

// shift is how an edge changes what a cut owes, unless it drops arguments.
func (p priceList) shift(g *graph, e *edge) float64 {
	shift := p[e.to] - p[e.from]
	if e.kind == enterEdge {
		shift += p.ofArguments(g, g.points[e.to].within)
	}
	return shift
}

func (p priceList) ofArguments(g *graph, m *interleave) float64 {
	sum := 0.0
	for _, arg := range m.args {
		sum += float64(g.threads[arg].copies) * p[g.threads[arg].start]
	}
	return sum
}

// forgiven is the rest of that change. It is never negative.
func (p priceList) forgiven(g *graph, c cut, e *edge) float64 {
	sum := 0.0
	g.eachDropped(c, e, func(t *thread, copies uint32) { sum -= float64(copies) * p[t.start] })
	return sum
}

// restPrices prices each point at the cheapest way from it to the end of its thread, given the cost of
// each edge. What a cut then owes is the least that it can cost to finish.
func (g *graph) restPrices(costOf func(edge int32) float64, prices priceList) priceList {
	if prices == nil {
		prices = make(priceList, len(g.points))
	}
	for id := range slices.Backward(g.threads) {
		t := &g.threads[id]
		for _, p := range t.points {
			prices[p] = math.Inf(1)
		}
		if prices[t.end] = 0; t.dropped != nil {
			prices[t.start] = 0
		}
		for _, edge := range slices.Backward(t.edges) {
			e := &g.edges[edge]
			rest := costOf(edge) + prices[e.to]
			if e.kind == enterEdge {
				rest += prices.ofArguments(g, g.points[e.to].within)
			}
			prices[e.from] = min(prices[e.from], rest)
		}
	}
	return prices
}

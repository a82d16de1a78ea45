package realize

import "slices"

// How prices move: the share of the last heading that the next one keeps, and how strides shrink when
// the floor has not risen for some rounds. They regain some length at each call, since the network changes.
const (
	momentum     = 0.7
	patience     = 5
	strideShrink = 0.7
	freshStride  = 0.3
)

// reprice raises the floor toward a target, the cost of the best derivation known, and keeps the best prices.
func (r *relaxation) reprice(rounds int, target float64, b *budget) {
	bestPrices, bestFloor := slices.Clone(r.prices), r.floor()
	r.stride = max(r.stride, freshStride)
	var steps []int32
	for round, stale := 0, 0; round < rounds && bestFloor < target-tolerance(target); round++ {
		steps = r.cheapestPath(r.surcharges, r.rest, steps[:0])
		r.memory.noteCycles(r, steps)
		norm := r.steer(steps)
		if norm == 0 || !b.spend(len(r.arcs)+len(r.steps)) {
			break
		}
		r.move(r.stride * (target - r.floor()) / norm)
		if stale++; r.floor() > bestFloor {
			bestFloor, stale = r.floor(), 0
			copy(bestPrices, r.prices)
		} else if stale > patience {
			r.stride, stale = r.stride*strideShrink, 0
		}
	}
	if r.floor() < bestFloor {
		r.prices = bestPrices
		r.update()
	}
}

// steer turns the heading toward the points that a path leaves less often than it should, and gives its
// squared length.
func (r *relaxation) steer(steps []int32) (norm float64) {
	g, lack := r.graph, r.scratch
	clear(lack)
	for _, id := range steps {
		e := &g.edges[r.steps[id].edge]
		lack[e.from]--
		g.eachOpened(e, func(p int32, times float64) { lack[p] += times })
	}
	// A point that was not left has not fed those after it either. Passing its lack on measures each
	// point by itself, which takes far fewer rounds on long arguments.
	for _, p := range r.priced {
		r.eachFed(p, func(next int32, share float64) { lack[next] += share * lack[p] })
	}
	for _, p := range r.priced {
		class := g.threads[g.points[p].thread].lookalikes
		if class != nil && p != class[0].start {
			r.heading[p] = r.heading[class[0].start]
			continue
		}
		for i := 1; i < len(class); i++ {
			lack[p] += lack[class[i].start]
		}
		if r.heading[p] = momentum*r.heading[p] + lack[p]; r.heading[p] > 0 && r.prices[p] == 0 && g.startsDroppable(p) {
			r.heading[p] = 0
		}
		norm += r.heading[p] * r.heading[p]
	}
	if norm < 1e-3 {
		return 0
	}
	return norm
}

func (r *relaxation) move(distance float64) {
	change := r.scratch
	for _, p := range slices.Backward(r.priced) {
		change[p] = distance * r.heading[p]
		r.eachFed(p, func(next int32, share float64) { change[p] += share * change[next] })
		if r.prices[p] += change[p]; r.prices[p] > 0 && r.graph.startsDroppable(p) {
			r.prices[p] = 0
		}
	}
	r.update()
}

// eachFed visits the priced points that come straight after one, with an even share of its paths for each edge.
func (r *relaxation) eachFed(p int32, visit func(next int32, share float64)) {
	g := r.graph
	if g.startsDroppable(p) {
		return
	}
	for _, id := range g.points[p].out {
		g.eachOpened(&g.edges[id], func(next int32, times float64) {
			if r.forgotten[next] && !g.startsDroppable(next) {
				visit(next, times/float64(len(g.points[p].out)))
			}
		})
	}
}

// eachOpened visits the points from which an edge leaves work to do, with how many times.
func (g *graph) eachOpened(e *edge, visit func(p int32, times float64)) {
	if visit(e.to, 1); e.kind == enterEdge {
		for _, arg := range g.points[e.to].within.args {
			visit(g.threads[arg].start, float64(g.threads[arg].copies))
		}
	}
}

func (g *graph) startsDroppable(p int32) bool {
	t := &g.threads[g.points[p].thread]
	return t.dropped != nil && t.start == p
}

package bound

import (
	"slices"

	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// These control the subgradient method. Each direction includes momentum times the one before. The step size
// shrinks by stepDecay when the bound has not risen for patience rounds. Each call of Optimize restores it to at
// least leastInitialStep, since the network changes between calls.
const (
	momentum         = 0.7
	patience         = 5
	stepDecay        = 0.7
	leastInitialStep = 0.3
)

// Optimize raises the lower bound by subgradient steps, and keeps the best multipliers that it meets. The steps
// are Polyak's: in proportion to the distance from target, the cost of the best derivation known.
func (r *Relaxation) Optimize(rounds int, target float64, b *budget.Budget) {
	bestMultipliers, bestBound := slices.Clone(r.Multipliers), r.LowerBound()
	r.stepSize = max(r.stepSize, leastInitialStep)
	var labels []int32
	for round, stale := 0, 0; round < rounds && bestBound < target-graph.Tolerance(target); round++ {
		labels = r.cheapestPath(r.deltas, r.toEnd, labels[:0])
		r.routes.countCycles(r, labels)
		norm := r.updateDirection(labels)
		mayGoOn := norm != 0 && b.Spend(len(r.arcs)+len(r.labels))
		if !mayGoOn {
			break
		}
		r.takeStep(r.stepSize * (target - r.LowerBound()) / norm)
		stale++
		if r.LowerBound() > bestBound {
			bestBound, stale = r.LowerBound(), 0
			copy(bestMultipliers, r.Multipliers)
		} else if stale > patience {
			r.stepSize, stale = r.stepSize*stepDecay, 0
		}
	}
	if r.LowerBound() < bestBound {
		r.Multipliers = bestMultipliers
		r.Update()
	}
}

// updateDirection adds the subgradient at a path to the direction, and gives the direction's squared length. The
// subgradient at a point is how often the path should leave it, less how often it does: for "a a b d" in a bag of
// a, b, c and d, it is −1 at a and +1 at c.
func (r *Relaxation) updateDirection(labels []int32) (norm float64) {
	g, subgradient := r.graph, r.scratch
	clear(subgradient)
	for _, id := range labels {
		e := &g.Edges[r.labels[id].edge]
		subgradient[e.From]--
		g.EachOpened(e, func(p int32, times float64) { subgradient[p] += times })
	}
	// If a path skips a point, it never reaches the points after it, and their subgradients are 0. Passing the
	// shortfall on to them moves all their multipliers at once, which takes far fewer rounds on long arguments.
	for _, p := range r.RelaxedPoints {
		r.eachSuccessor(p, func(next int32, share float64) { subgradient[next] += share * subgradient[p] })
	}
	for _, p := range r.RelaxedPoints {
		class := g.Threads[g.Points[p].Thread].SymmetryClass
		if class != nil && p != class[0].Start {
			r.direction[p] = r.direction[class[0].Start]
			continue
		}
		for i := 1; i < len(class); i++ {
			subgradient[p] += subgradient[class[i].Start]
		}
		r.direction[p] = momentum*r.direction[p] + subgradient[p]
		if r.direction[p] > 0 && r.Multipliers[p] == 0 && g.StartsDroppable(p) {
			r.direction[p] = 0
		}
		norm += r.direction[p] * r.direction[p]
	}
	if norm < 1e-3 {
		return 0
	}
	return norm
}

// takeStep moves the multipliers along the direction. A point's multiplier also moves with its successors'.
func (r *Relaxation) takeStep(distance float64) {
	change := r.scratch
	for _, p := range slices.Backward(r.RelaxedPoints) {
		change[p] = distance * r.direction[p]
		r.eachSuccessor(p, func(next int32, share float64) { change[p] += share * change[next] })
		r.Multipliers[p] += change[p]
		if r.Multipliers[p] > 0 && r.graph.StartsDroppable(p) {
			r.Multipliers[p] = 0
		}
	}
	r.Update()
}

// eachSuccessor visits the relaxed points that come straight after p. The edges out of p have equal shares.
func (r *Relaxation) eachSuccessor(p int32, visit func(next int32, share float64)) {
	g := r.graph
	if g.StartsDroppable(p) {
		return
	}
	for _, id := range g.Points[p].Out {
		g.EachOpened(&g.Edges[id], func(next int32, times float64) {
			if r.relaxed[next] && !g.StartsDroppable(next) {
				visit(next, times/float64(len(g.Points[p].Out)))
			}
		})
	}
}

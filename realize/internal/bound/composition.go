package bound

import (
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A Composition composes a skeleton with the models, to give a [Relaxation]. It can be paused, so that a search
// with little time still improves its answer while a large network is being built.
type Composition struct {
	*splitter
	skeleton *skeleton
	product  *models.Product
	pending  []int32 // skeleton states
}

const skeletonEnd = 1

// NewComposition builds the skeleton of a graph. It gives nil if that would have more than mostArcs.
func NewComposition(g *graph.Graph, product *models.Product, detail Detail, mostArcs int) *Composition {
	k := newSkeleton(g, detail, mostArcs)
	if k == nil {
		return nil
	}
	c := &Composition{splitter: newSplitter(len(k.out)), skeleton: k, product: product, pending: k.topologicalOrder()}
	c.find(0, uint64(product.Start()))
	return c
}

// Resume goes on for about the given work. It gives nil until the network is complete.
func (c *Composition) Resume(b *budget.Budget, work int) *Relaxation {
	for stop := b.Work + work; len(c.pending) > 0; c.pending = c.pending[1:] {
		state := c.pending[0]
		for state != skeletonEnd && c.latest[state] != 0 {
			mayGoOn := b.Work <= stop && b.Spend(budget.MoveWork*len(c.skeleton.out[state])) && c.Fits(b)
			if !mayGoOn {
				return nil
			}
			id := c.latest[state] - 1
			c.latest[state] = c.splits[id].previous
			c.addVertex(id, c.skeleton.out[state])
		}
	}
	return newRelaxation(c.skeleton, c.finish(c.find(skeletonEnd, 0)))
}

// Fits reports whether the network so far, and the contexts that it has reached, are within their share of memory.
func (c *Composition) Fits(b *budget.Budget) bool {
	return b.FitsRelaxation(c.bytes()) && b.FitsRelaxation(c.product.Bytes())
}

func (c *Composition) addVertex(id int32, arcs []skeletonArc) {
	context := int32(c.splits[id].tag)
	c.begin(id, context)
	for _, a := range arcs {
		label := c.skeleton.labels[a.label]
		e := &c.skeleton.Edges[label.edge]
		for _, way := range c.product.After(context, e) {
			c.arcs = graph.Push(c.arcs, arc{c.find(a.to, uint64(way.To)), a.label, e.Cost + label.assumed + way.Cost})
		}
	}
}

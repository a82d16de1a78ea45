package llama

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"unsafe"
)

const (
	cachedTokens = 4096
	// batchTokens keeps a batch's inputs within the processor's second cache, and a cancellation quick.
	batchTokens = 10 * tileRows
)

// A node is the last token of a prefix, with what the layers made of it.
type node struct {
	step
	position int
	// state is laid out as [Config.stateSize] says. It and logSum are set once the node's batch has run.
	state []float32
	// logSum is the log of the sum of the exponentials of the next token's logits.
	logSum float64
	place  *list.Element
	// batch is the last that needed the node.
	batch int
}

type step struct {
	parent *node
	token  int32
}

// A cache is a tree of the prefixes that were read last.
type cache struct {
	nodes map[step]*node
	// recent lists the nodes by their last use. A parent stands before its children, so the last node is always a leaf.
	recent list.List
	free   [][]float32
	batch  int
}

func newCache(memory []uint32, stateSize int) *cache {
	c := &cache{nodes: map[step]*node{}}
	c.free = slices.Collect(slices.Chunk(unsafe.Slice((*float32)(unsafe.Pointer(&memory[0])), len(memory)), stateSize))
	return c
}

// hasRoom reports whether a node can be added with no harm to the batch that is being gathered.
func (c *cache) hasRoom() bool {
	return len(c.free) > 0 || c.recent.Back().Value.(*node).batch != c.batch
}

func (c *cache) add(s step, position int) *node {
	if len(c.free) == 0 {
		c.remove(c.recent.Back().Value.(*node))
	}
	last := len(c.free) - 1
	n := &node{step: s, position: position, state: c.free[last]}
	c.free, c.nodes[s], n.place = c.free[:last], n, c.recent.PushFront(n)
	return n
}

func (c *cache) remove(n *node) {
	delete(c.nodes, n.step)
	c.recent.Remove(n.place)
	c.free = append(c.free, n.state)
}

func (c *cache) use(n *node) {
	if n.batch = c.batch; n.parent == nil {
		c.recent.MoveToFront(n.place)
	} else {
		c.recent.MoveAfter(n.place, n.parent.place)
	}
}

// A Query asks how likely each of some tokens is to follow a prefix, which must not be empty.
type Query struct{ Prefix, Next []int32 }

// Predict gives a log10 probability for each next token of each query.
func (m *Model) Predict(ctx context.Context, queries []Query) ([][]float64, error) {
	select {
	case m.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() {
		<-m.turn
		runtime.KeepAlive(m)
	}()
	if slices.ContainsFunc(queries, func(q Query) bool { return len(q.Prefix) > m.MostTokens() }) {
		return nil, fmt.Errorf("a text and its context are longer than the neural model's limit of %d tokens", m.MostTokens())
	}
	defer m.start()()
	p := prediction{Model: m, queries: queries, answers: make([][]float64, 0, len(queries))}
	for _, q := range queries {
		if err := p.add(ctx, q.Prefix); err != nil {
			return nil, err
		}
	}
	err := p.runBatch(ctx)
	return p.answers, err
}

// A prediction is one call of Predict.
type prediction struct {
	*Model
	queries []Query
	answers [][]float64
	// unread are the nodes of the next batch, and waiting the last nodes of the queries that it will answer.
	unread, waiting []*node
}

func (p *prediction) add(ctx context.Context, prefix []int32) error {
	var last *node
	for position, token := range prefix {
		next := p.cache.nodes[step{last, token}]
		if next == nil {
			if len(p.unread) == batchTokens || !p.cache.hasRoom() {
				if err := p.runBatch(ctx); err != nil {
					return err
				}
				// The next batch needs this prefix from its start.
				return p.add(ctx, prefix)
			}
			next = p.cache.add(step{last, token}, position)
			p.unread = append(p.unread, next)
		}
		p.cache.use(next)
		last = next
	}
	p.waiting = append(p.waiting, last)
	return nil
}

var errNotFinite = errors.New("the neural model's weights are damaged: they give scores that are not numbers")

func (p *prediction) runBatch(ctx context.Context) error {
	p.cache.batch++
	if err := p.forward(ctx, p.unread); err != nil {
		for _, n := range p.unread {
			p.cache.remove(n)
		}
		return err
	}
	first := len(p.answers)
	p.answers = p.answers[:first+len(p.waiting)]
	p.inParallel(len(p.waiting), func(i int, w *worker) {
		p.answers[first+i] = p.log10s(p.waiting[i], p.queries[first+i].Next, w)
	})
	p.unread, p.waiting = p.unread[:0], p.waiting[:0]
	for _, answer := range p.answers[first:] {
		if slices.ContainsFunc(answer, func(log10 float64) bool { return math.IsNaN(log10) || math.IsInf(log10, 0) }) {
			return errNotFinite
		}
	}
	return nil
}

// log10s works out each logit afresh, since to cache them all would take four times the memory.
func (m *Model) log10s(n *node, next []int32, w *worker) []float64 {
	scores, weights := make([]float64, len(next)), w.floats(m.Width)
	for i, token := range next {
		m.output.weightsOf(int(token), weights)
		// Rounding must not lift a probability above 1, since proofs rest on that.
		scores[i] = min((float64(dot(weights, n.state[len(n.state)-m.Width:]))-n.logSum)*math.Log10E, 0)
	}
	return scores
}

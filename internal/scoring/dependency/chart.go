package dependency

import "slices"

// A chart sums or maximises over a sentence's projective trees, by Eisner and Satta's (1999) cubic algorithm for split heads.
// Each side of a head is built apart from the other. A width counts the words that a side covers, without the head.
type chart struct {
	nodes []node
	// The nodes of place i start at firstNode[i].
	firstNode []int
	links     []float64
	length    int
	// best takes the best tree in place of the sum.
	best bool

	// open holds the sides that may take more dependents, and closed those that have stopped. Both are indexed by [chart.half].
	open   []span
	closed []float64
	// attached holds, for a head and its latest dependent, the head's side up to that dependent, without the dependent's far side.
	attached []span
	items    []item
	sums     accumulator
	inner    []item
}

// An item is the weight of all the ways to reach a state.
type item struct {
	state  state
	weight float64
}

// A span is a range of the chart's items.
type span struct{ start, end int32 }

// An accumulator adds up weights by state.
type accumulator struct {
	weights [states]float64
	touched []state
}

func (c *chart) add(s state, weight float64) {
	a := &c.sums
	if weight == 0 {
		return
	}
	if a.weights[s] == 0 {
		a.touched = append(a.touched, s)
	}
	a.weights[s] = c.plus(a.weights[s], weight)
}

func (c *chart) plus(a, b float64) float64 {
	if c.best {
		return max(a, b)
	}
	return a + b
}

// drain appends the sums that lie within the beam, and clears them all.
func (c *chart) drain(into []item) []item {
	a, most := &c.sums, 0.0
	for _, s := range a.touched {
		most = max(most, a.weights[s])
	}
	for _, s := range a.touched {
		if a.weights[s] >= most*stateBeam {
			into = append(into, item{s, a.weights[s]})
		}
		a.weights[s] = 0
	}
	a.touched = a.touched[:0]
	return into
}

// stateBeam is the least share of the best state's weight that another must have.
const stateBeam = 0.02

func (c *chart) store() span {
	start := len(c.items)
	c.items = c.drain(c.items)
	return span{int32(start), int32(len(c.items))}
}

func (c *chart) itemsOf(s span) []item { return c.items[s.start:s.end] }

func (c *chart) nodesAt(place int) []node { return c.nodes[c.firstNode[place]:c.firstNode[place+1]] }

func (c *chart) half(node int, s side, width int) int { return (2*node+int(s))*c.length + width }

// beyond gives the place at some distance to one side of a node.
func (c *chart) beyond(node int, s side, distance int) int {
	return c.nodes[node].place + (2*int(s)-1)*distance
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// fill gives the weight of the sentence, and the node that heads most of that.
func (p *parser) fill(tokens []token, fragment, best bool) (total float64, top int) {
	p.makeRoom()
	p.tag(tokens)
	p.length, p.best, p.items = len(tokens), best, append(p.items[:0], item{0, 1})
	halves := 2 * len(p.nodes) * p.length
	p.open, p.closed, p.attached = resized(p.open, halves), resized(p.closed, halves), resized(p.attached, len(p.nodes)*len(p.nodes))
	for width := range p.length {
		for head := range p.nodes {
			for _, s := range [2]side{left, right} {
				if end := p.beyond(head, s, width); end >= 0 && end < p.length {
					p.extend(head, s, width)
				}
			}
		}
	}
	most := 0.0
	for head, n := range p.nodes {
		weight := p.rootWeight(n.reading, fragment) * p.closed[p.half(head, left, n.place)] * p.closed[p.half(head, right, p.length-1-n.place)]
		if total = p.plus(total, weight); weight > most {
			most, top = weight, head
		}
	}
	return total, top
}

// isInRange reports whether a weight is well within what a float64 holds. That of a long run of nonsense is not, and its halves
// are then parsed apart.
func isInRange(weight float64) bool { return weight > 1e-250 && weight < 1e250 }

// extend builds one side of a head to some width, from the narrower sides of all nodes.
func (p *parser) extend(head int, s side, width int) {
	open := span{0, 1}
	if width > 0 {
		end, attached := p.beyond(head, s, width), p.attached[head*len(p.nodes):]
		for dependent := p.firstNode[end]; dependent < p.firstNode[end+1]; dependent++ {
			attached[dependent] = p.attach(head, dependent, s, width)
		}
		first, last := min(end, p.beyond(head, s, 1)), max(end, p.beyond(head, s, 1))
		for dependent := p.firstNode[first]; dependent < p.firstNode[last+1]; dependent++ {
			far := p.closed[p.half(dependent, s, distance(p.nodes[dependent].place, end))]
			for _, it := range p.itemsOf(attached[dependent]) {
				p.add(it.state, it.weight*far)
			}
		}
		open = p.store()
	}
	closed := 0.0
	for _, it := range p.itemsOf(open) {
		closed = p.plus(closed, it.weight*float64(p.relationsAfter(p.nodes[head].reading, s, it.state)[stop]))
	}
	p.open[p.half(head, s, width)], p.closed[p.half(head, s, width)] = open, closed
}

// attach joins a head's side to the near side of a dependent, at each place where they can meet.
func (p *parser) attach(head, dependent int, s side, distance int) span {
	h, d := p.nodes[head].reading, p.nodes[dependent].reading
	arcs := p.arcsBetween(h, d, s)
	if arcs[0].unlikely && distance > 1 {
		return span{}
	}
	open, near := p.open[p.half(head, s, 0):], p.closed[p.half(dependent, 1-s, 0):]
	for width := range distance {
		for _, it := range p.itemsOf(open[width]) {
			p.add(it.state, it.weight*near[distance-1-width])
		}
	}
	p.inner = p.drain(p.inner[:0])
	for _, a := range arcs {
		weight := p.weightOf(a, h, d, s)
		for _, it := range p.inner {
			p.add(p.next(it.state, int(a.relation)), it.weight*float64(p.relationsAfter(h, s, it.state)[a.relation])*weight)
		}
	}
	return p.store()
}

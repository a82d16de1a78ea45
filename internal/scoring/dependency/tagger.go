package dependency

import (
	"cmp"
	"slices"
)

// A node is a reading at a place in the sentence.
type node struct {
	*reading
	place int
	// forward and backward are the tagger's sums.
	forward, backward float64
}

func (p *parser) neighboursOf(before *reading) []float32 {
	if before.neighbours == nil {
		contexts := p.neighbourContexts(before.category)
		before.neighbours, p.categoryBytes = make([]float32, len(p.Categories)), p.categoryBytes+4*len(p.Categories)
		for category, probability := range dense(p.tables[neighbourCounts].mix(len(p.Categories), neighbourNovelty, contexts[:]...), len(p.Categories)) {
			before.neighbours[category] = float32(probability)
		}
	}
	return before.neighbours
}

// tag fills the chart with the nodes that are worth parsing, since the time to parse grows with the square of their number. It
// ranks them by a hidden Markov model of neighbouring categories, which has no other say in the score.
func (p *parser) tag(tokens []token) {
	p.nodes, p.firstNode, p.links = p.nodes[:0], p.firstNode[:0], p.links[:0]
	for place, t := range tokens {
		p.firstNode = append(p.firstNode, len(p.nodes))
		for _, r := range p.readings(t.form, place == 0) {
			p.nodes = append(p.nodes, node{reading: r, place: place})
		}
	}
	p.firstNode = append(p.firstNode, len(p.nodes))
	before := []node{{reading: p.root, forward: 1}}
	for place := range tokens {
		here := p.nodesAt(place)
		for _, from := range before {
			next := p.neighboursOf(from.reading)
			for i := range here {
				link := float64(next[here[i].category]) * here[i].emission
				here[i].forward += from.forward * link
				p.links = append(p.links, link)
			}
		}
		before = here
	}
	for i := range before {
		before[i].backward = float64(p.neighboursOf(before[i].reading)[rootCategory])
	}
	for place := len(tokens) - 1; place > 0; place-- {
		before, here := p.nodesAt(place-1), p.nodesAt(place)
		links := p.links[len(p.links)-len(before)*len(here):]
		for i := range before {
			for j := range here {
				before[i].backward += links[i*len(here)+j] * here[j].backward
			}
		}
		p.links = p.links[:len(p.links)-len(links)]
	}
	p.keepLikelyNodes(len(tokens))
}

// A word keeps at most mostNodes, and only those with nodeBeam times the best one's probability.
const mostNodes, nodeBeam = 4, 0.015

func (p *parser) keepLikelyNodes(places int) {
	kept := p.nodes[:0]
	for place := range places {
		here := p.nodesAt(place)
		slices.SortStableFunc(here, func(a, b node) int { return cmp.Compare(b.forward*b.backward, a.forward*a.backward) })
		least := here[0].forward * here[0].backward * nodeBeam
		p.firstNode[place] = len(kept)
		for _, n := range here[:min(len(here), mostNodes)] {
			if n.forward*n.backward >= least {
				kept = append(kept, n)
			}
		}
	}
	p.nodes, p.firstNode[places] = kept, len(kept)
}

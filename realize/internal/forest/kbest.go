package forest

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// A ranker makes a list of the best distinct texts for each node, bottom-up (Huang and Chiang 2005). Keeping k texts
// at a node loses nothing: in place of any other, each of those would give a better text of the whole, and no two the
// same. Lists hold texts and not derivations, so all the bracketings of one sentence take one place.
//
// It looks only at derivations whose slack, their cost above the best, is within a margin.
type ranker struct {
	*Chart
	k      int
	margin float64
	// beyond is the least slack that the margin kept out.
	beyond float64
	// slacks has, for each node, the least of the whole derivations that pass it, and lists its entries.
	slacks  []float64
	lists   []nodeRange
	entries []entry
	// seen maps a text's hash to the last node that listed it.
	seen      map[uint64]int32
	queue     graph.MinQueue[entry]
	runHashes []textHash
}

// An entry is a text of a node: a link, with an entry of the node before it and, for a call, one of the callee's.
type entry struct {
	// extra is the cost above the node's own.
	extra                float64
	text                 textHash
	link, before, within int32
}

// BestDistinct gives the k cheapest paths to a node that have distinct texts. complete is false if the budget ran out
// first; even then the best path is given.
func (c *Chart) BestDistinct(final int32) (paths []graph.Path, complete bool) {
	const firstMargin = 0.25
	r := &ranker{Chart: c, k: c.k, slacks: make([]float64, final+1), lists: make([]nodeRange, final+1), runHashes: make([]textHash, len(c.graph.Runs))}
	if r.k > 1 {
		r.margin = firstMargin
	}
	for complete = r.rank(final); complete && int(r.lists[final].last-r.lists[final].first) < r.k && !math.IsInf(r.beyond, 1); complete = r.rank(final) {
		r.margin = 2 * r.beyond
	}
	if !complete {
		r.k, r.margin = 1, 0
		r.rank(final)
	}
	for id := r.lists[final].first; id < r.lists[final].last; id++ {
		paths = append(paths, graph.Path{Edges: r.appendEdges(nil, id), Cost: c.nodes[final].cost + r.entries[id].extra})
		if !c.budget.Spend(budget.MoveWork*len(paths[0].Edges)) || !c.budget.Hold(16*len(paths)*len(paths[0].Edges), budget.Bounds) {
			return paths, complete && id+1 == r.lists[final].last
		}
	}
	return paths, complete
}

// rank fills the lists, unless the budget runs out. A list of one is made whatever the budget.
func (r *ranker) rank(final int32) bool {
	r.beyond, r.entries, r.seen = math.Inf(1), r.entries[:0], map[uint64]int32{}
	r.findSlacks(final)
	for id := range final + 1 {
		if !math.IsInf(r.slacks[id], 1) && !r.fillList(id) {
			return false
		}
	}
	return true
}

// admits reports whether a slack is within the margin, and notes it if not.
func (r *ranker) admits(slack float64) bool {
	if slack > r.margin {
		r.beyond = min(r.beyond, slack)
	}
	return slack <= r.margin
}

// findSlacks is the outside pass. A node that no derivation within the margin passes keeps an infinite slack.
func (r *ranker) findSlacks(final int32) {
	for id := range r.slacks {
		r.slacks[id] = math.Inf(1)
	}
	r.slacks[final] = 0
	for id := final; id >= 0; id-- {
		for l := r.nodes[id].links; l != 0 && !math.IsInf(r.slacks[id], 1); l = r.links[l].next {
			in := &r.links[l]
			if slack := r.slacks[id] + (in.cost - r.nodes[id].cost); r.admits(slack) {
				r.slacks[in.from] = min(r.slacks[in.from], slack)
				if in.callee != noNode {
					r.slacks[in.callee] = min(r.slacks[in.callee], slack)
				}
			}
		}
	}
}

func (r *ranker) fillList(id int32) bool {
	n, first := &r.nodes[id], int32(len(r.entries))
	if n.links == 0 {
		r.entries = graph.Push(r.entries, entry{text: emptyText})
	}
	r.queue = r.queue[:0]
	for l := n.links; l != 0; l = r.links[l].next {
		if in := &r.links[l]; r.slacks[id]+(in.cost-n.cost) <= r.margin {
			e := entry{link: l, before: r.lists[in.from].first}
			if in.callee != noNode {
				e.within = r.lists[in.callee].first
			}
			r.offer(id, e)
		}
	}
	for len(r.queue) > 0 && len(r.entries)-int(first) < r.k {
		_, e := r.queue.Pop()
		in := &r.links[e.link]
		if r.k > 1 && !r.withinBudget() {
			return false
		}
		r.addIfNew(id, e)
		// Each pair of entries is reached once: along the callee's list, and from its start along the other.
		if in.callee != noNode && e.within+1 < r.lists[in.callee].last {
			r.offer(id, entry{link: e.link, before: e.before, within: e.within + 1})
		}
		if (in.callee == noNode || e.within == r.lists[in.callee].first) && e.before+1 < r.lists[in.from].last {
			r.offer(id, entry{link: e.link, before: e.before + 1, within: e.within})
		}
	}
	r.lists[id] = nodeRange{first, int32(len(r.entries))}
	return true
}

func (r *ranker) withinBudget() bool {
	return r.budget.Spend(4*budget.MoveWork) && r.budget.Hold(16*len(r.slacks)+40*cap(r.entries)+24*len(r.seen), budget.Bounds)
}

func (r *ranker) offer(id int32, e entry) {
	in := &r.links[e.link]
	e.extra = in.cost - r.nodes[id].cost + r.entries[e.before].extra
	if in.callee != noNode {
		e.extra += r.entries[e.within].extra
	}
	if r.admits(r.slacks[id] + e.extra) {
		r.queue.Push(e.extra, e)
	}
}

func (r *ranker) addIfNew(id int32, e entry) {
	if in := &r.links[e.link]; r.k > 1 {
		last := r.entries[e.within].text
		if in.callee == noNode {
			last = r.hashOf(r.graph.Edges[in.edge].Run)
		}
		e.text = r.entries[e.before].text.then(last)
		// No node with links is node 0.
		if r.seen[e.text.value] == id {
			return
		}
		r.seen[e.text.value] = id
	}
	r.entries = graph.Push(r.entries, e)
}

func (r *ranker) hashOf(run int32) textHash {
	if r.runHashes[run] == (textHash{}) {
		r.runHashes[run] = hashOfWords(r.graph.RunWords[run])
	}
	return r.runHashes[run]
}

// appendEdges spells out an entry's path, with that of a part after each call.
func (r *ranker) appendEdges(edges []int32, id int32) []int32 {
	var backward []int32
	for ; r.entries[id].link != 0; id = r.entries[id].before {
		backward = append(backward, id)
	}
	for _, id := range slices.Backward(backward) {
		in := &r.links[r.entries[id].link]
		edges = append(edges, in.edge)
		if in.callee != noNode {
			edges = r.appendEdges(edges, r.entries[id].within)
		}
	}
	return edges
}

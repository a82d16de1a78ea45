package realize

// A skeleton is a small acyclic automaton that takes every path of a graph, and more. It follows threads
// exactly. Of a large interleave it remembers only how many steps it has taken, and not which, so a path
// may use one argument twice and skip another. Prices on the forgotten points make up for most of that.
type skeleton struct {
	*graph
	out [][]skeletonArc // by state; 0 is the start
	// steps are the distinct labels of arcs. Step i < len(edges) is edge i with no charge assumed.
	steps   []step
	stepIDs map[step]int32
	// forgotten marks the points that some paths can use too often or too seldom.
	forgotten []bool

	detail         detail
	arcs, mostArcs int
	templates      map[int32]*template
	sizes          map[*interleave]unfoldedSize
}

type skeletonArc struct{ to, step int32 }

// A step is an edge, with a lower bound on what a cut would be charged for it.
type step struct {
	edge    int32
	assumed float64
}

// newSkeleton gives nil if the skeleton would have more than mostArcs.
func newSkeleton(g *graph, detail detail, mostArcs int) *skeleton {
	k := &skeleton{
		graph: g, steps: make([]step, len(g.edges)), stepIDs: map[step]int32{}, forgotten: make([]bool, len(g.points)),
		detail: detail, mostArcs: mostArcs, templates: map[int32]*template{}, sizes: map[*interleave]unfoldedSize{},
	}
	for id := range k.steps {
		k.steps[id].edge = int32(id)
	}
	start, end := k.newStates(1), k.newStates(1)
	if k.copyThread(&g.threads[0], passage{from: start, to: end, copies: 1}); k.tooLarge() {
		return nil
	}
	return k
}

func (k *skeleton) tooLarge() bool { return k.arcs+len(k.out) > k.mostArcs }

func (k *skeleton) newStates(count int) int32 {
	k.out = append(k.out, make([][]skeletonArc, count)...)
	return int32(len(k.out) - count)
}

func (k *skeleton) addArc(from, to, edge int32, assumed float64) {
	id := edge
	if assumed != 0 {
		id, _ = intern(k.stepIDs, &k.steps, step{edge, assumed})
	}
	k.out[from] = append(k.out[from], skeletonArc{to, id})
	k.arcs++
}

// A passage says where a copy of a thread goes.
type passage struct {
	from, to int32
	// assumed is charged on the thread's first edge.
	assumed float64
	// loose passages forget the thread's position too: any one of its units leads from one state to the other.
	loose bool
	// copies estimates how often the thread is copied, which multiplies the price of being exact within it.
	copies float64
}

func (k *skeleton) copyThread(t *thread, p passage) {
	base := k.newStates(len(t.points)-1) - 1
	stateOf := func(id, outer int32) int32 {
		if point := &k.points[id]; point.held || !p.loose && id != t.start && id != t.end {
			return base + int32(point.mark)
		}
		return outer
	}
	for _, id := range t.edges {
		if k.tooLarge() {
			return
		}
		e, assumed := &k.edges[id], 0.0
		if e.from == t.start {
			assumed = p.assumed
		}
		m := k.points[e.to].within
		if e.kind == leaveEdge {
			m = k.points[e.from].within
		}
		switch {
		case m == nil || p.loose && !k.points[m.point].held:
			k.addArc(stateOf(e.from, p.from), stateOf(e.to, p.to), id, assumed)
			if e.kind == leaveEdge {
				k.copyLoosely(m, p)
			}
		case e.kind == enterEdge:
			hub := k.newStates(1)
			k.addArc(stateOf(e.from, p.from), hub, id, assumed)
			k.copyInterleave(m, id, passage{from: hub, to: stateOf(k.edges[m.leave].to, p.to), copies: p.copies})
		}
		if p.loose && !k.points[e.from].held {
			k.forgotten[e.from] = true
		}
	}
}

func (k *skeleton) copyLoosely(m *interleave, p passage) {
	for _, arg := range m.args {
		k.copyThread(&k.threads[arg], passage{from: p.from, to: p.to, loose: true, copies: p.copies})
	}
}

func (k *skeleton) copyInterleave(m *interleave, enter int32, p passage) {
	switch mode := k.edges[enter].mode; {
	case k.worthUnfolding(m, mode, p.copies):
		k.copyTemplate(enter, p)
	case mode == permuting:
		k.countArguments(m, p)
	default:
		k.countUnits(m, p)
	}
}

// countArguments relaxes "each argument once" to "the right number of arguments".
func (k *skeleton) countArguments(m *interleave, p passage) {
	type hub struct{ count, prefix, set uint32 }
	n := len(m.args)
	remembers := n <= k.detail.arguments && int(m.total) == n
	hubs, states := []hub{{}}, map[hub]int32{{}: p.from}
	for i := 0; i < len(hubs) && !k.tooLarge(); i++ {
		here := hubs[i]
		if here.count >= m.required {
			k.addArc(states[here], p.to, m.leave, 0)
		}
		for index := 0; index < n && here.count < m.total; index++ {
			t, next := &k.threads[m.args[index]], hub{count: here.count + 1}
			var assumed float64
			next.prefix, assumed = m.order.place(here.prefix, t.index, m.order.leastMoveCost(index, int(here.count), n))
			if remembers {
				next.set = here.set | 1<<index
			}
			if isInfinite(assumed) || remembers && next.set == here.set {
				continue
			}
			if _, known := states[next]; !known {
				states[next], hubs = k.newStates(1), append(hubs, next)
			}
			k.forgotten[t.start] = k.forgotten[t.start] || !remembers || t.dropped != nil
			k.copyThread(t, passage{from: states[here], to: states[next], assumed: assumed, copies: p.copies * float64(m.total)})
		}
	}
}

// countUnits relaxes a free merge to "a possible number of units".
func (k *skeleton) countUnits(m *interleave, p passage) {
	fewest, most := k.unitSteps(m)
	for count, hub := 0, p.from; !k.tooLarge(); count++ {
		if count >= fewest {
			k.addArc(hub, p.to, m.leave, 0)
		}
		if count == most {
			return
		}
		next := k.newStates(1)
		k.copyLoosely(m, passage{from: hub, to: next, copies: p.copies * float64(most)})
		hub = next
	}
}

// unitSteps gives how many loose passages a path through an interleave can take.
func (k *skeleton) unitSteps(m *interleave) (fewest, most int) {
	for _, arg := range m.args {
		t := &k.threads[arg]
		reached := map[int32][2]int{t.start: {}}
		for _, id := range t.edges {
			e := &k.edges[id]
			steps := reached[e.from]
			if from := &k.points[e.from]; e.kind == leaveEdge && !from.held {
				innerFewest, innerMost := k.unitSteps(from.within)
				steps = [2]int{steps[0] + innerFewest, steps[1] + innerMost}
			}
			if !k.points[e.to].held {
				steps = [2]int{steps[0] + 1, steps[1] + 1}
			}
			if known, seen := reached[e.to]; seen {
				steps = [2]int{min(steps[0], known[0]), max(steps[1], known[1])}
			}
			reached[e.to] = steps
		}
		if most += int(t.copies) * reached[t.end][1]; t.dropped == nil {
			fewest += int(t.copies) * reached[t.end][0]
		}
	}
	return fewest, most
}

// topologicalOrder lists the states so that every arc leads forward.
func (k *skeleton) topologicalOrder() []int32 {
	waiting := make([]int32, len(k.out))
	for _, arcs := range k.out {
		for _, a := range arcs {
			waiting[a.to]++
		}
	}
	order := make([]int32, 0, len(k.out))
	for state, count := range waiting {
		if count == 0 {
			order = append(order, int32(state))
		}
	}
	for i := 0; i < len(order); i++ {
		for _, a := range k.out[order[i]] {
			if waiting[a.to]--; waiting[a.to] == 0 {
				order = append(order, a.to)
			}
		}
	}
	return order
}

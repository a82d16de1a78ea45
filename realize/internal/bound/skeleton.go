package bound

import (
	"math"

	"github.com/widl-lang/widl/realize/internal/graph"
)

// A skeleton is a small acyclic automaton that accepts every path of a graph, and more. It follows threads
// exactly, but of a large interleave it records only how many arguments were placed, and not which. So for a bag
// of a, b, c and d it also accepts "a a b d". Lagrange multipliers penalize such paths.
type skeleton struct {
	*graph.Graph
	out [][]skeletonArc // by state; 0 is the start
	// labels are the distinct labels of arcs. Label i < len(Edges) is edge i with no charge assumed.
	labels   []label
	labelIDs map[label]int32
	// relaxed marks the points that some paths can use too often or too seldom.
	relaxed []bool

	detail         Detail
	arcs, mostArcs int
	unfoldings     map[int32]*graph.Unfolding
	sizes          map[*graph.Interleave]unfoldedSize
}

type skeletonArc struct{ to, label int32 }

// A label is an edge, with a lower bound on the charge that any cut would add to it.
type label struct {
	edge    int32
	assumed float64
}

// newSkeleton gives nil if the skeleton would have more than mostArcs.
func newSkeleton(g *graph.Graph, detail Detail, mostArcs int) *skeleton {
	k := &skeleton{
		Graph: g, labels: make([]label, len(g.Edges)), labelIDs: map[label]int32{}, relaxed: make([]bool, len(g.Points)),
		detail: detail, mostArcs: mostArcs, unfoldings: map[int32]*graph.Unfolding{}, sizes: map[*graph.Interleave]unfoldedSize{},
	}
	for id := range k.labels {
		k.labels[id].edge = int32(id)
	}
	start, end := k.newStates(1), k.newStates(1)
	k.copyThread(&g.Threads[0], site{from: start, to: end, copies: 1})
	if k.tooLarge() {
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
		id, _ = graph.Intern(k.labelIDs, &k.labels, label{edge, assumed})
	}
	k.out[from] = append(k.out[from], skeletonArc{to, id})
	k.arcs++
}

// A site says between which two states a copy of a thread goes, and how it is copied.
type site struct {
	from, to int32
	// assumed is charged on the thread's first edge.
	assumed float64
	// loose drops the thread's position too: any one of its units leads from one state to the other.
	loose bool
	// copies estimates how often the thread is copied, which multiplies the size of any exact unfolding within it.
	copies float64
}

func (k *skeleton) copyThread(t *graph.Thread, p site) {
	base := k.newStates(len(t.Points)-1) - 1
	stateOf := func(id, outer int32) int32 {
		if point := &k.Points[id]; point.Locked || !p.loose && id != t.Start && id != t.End {
			return base + int32(point.Mark)
		}
		return outer
	}
	for _, id := range t.Edges {
		if k.tooLarge() {
			return
		}
		e, assumed := &k.Edges[id], 0.0
		if e.From == t.Start {
			assumed = p.assumed
		}
		m := k.Points[e.To].Within
		if e.Kind == graph.LeaveEdge {
			m = k.Points[e.From].Within
		}
		switch {
		case m == nil || p.loose && !k.Points[m.Point].Locked:
			k.addArc(stateOf(e.From, p.from), stateOf(e.To, p.to), id, assumed)
			if e.Kind == graph.LeaveEdge {
				k.copyLoosely(m, p)
			}
		case e.Kind == graph.EnterEdge:
			hub := k.newStates(1)
			k.addArc(stateOf(e.From, p.from), hub, id, assumed)
			k.copyInterleave(m, id, site{from: hub, to: stateOf(k.Edges[m.Leave].To, p.to), copies: p.copies})
		}
		if p.loose && !k.Points[e.From].Locked {
			k.relaxed[e.From] = true
		}
	}
}

func (k *skeleton) copyLoosely(m *graph.Interleave, p site) {
	for _, arg := range m.Args {
		k.copyThread(&k.Threads[arg], site{from: p.from, to: p.to, loose: true, copies: p.copies})
	}
}

func (k *skeleton) copyInterleave(m *graph.Interleave, enter int32, p site) {
	switch mode := k.Edges[enter].Mode; {
	case k.worthUnfolding(m, mode, p.copies):
		k.copyUnfolding(enter, p)
	case mode == graph.Permuting:
		k.countArguments(m, p)
	default:
		k.countUnits(m, p)
	}
}

// countArguments relaxes "each argument once" to "the right number of arguments".
func (k *skeleton) countArguments(m *graph.Interleave, p site) {
	type hub struct{ count, prefix, set uint32 }
	n := len(m.Args)
	remembers := n <= k.detail.arguments && int(m.Total) == n
	looksAhead := k.canLookAhead(m)
	hubs, states := []hub{{}}, map[hub]int32{{}: p.from}
	for i := 0; i < len(hubs) && !k.tooLarge(); i++ {
		here := hubs[i]
		if here.count >= m.Required {
			k.addArc(states[here], p.to, m.Leave, 0)
		}
		for index := 0; index < n && here.count < m.Total; index++ {
			t, next := &k.Threads[m.Args[index]], hub{count: here.count + 1}
			var assumed float64
			if !looksAhead {
				next.prefix, assumed = m.Order.Place(here.prefix, t.Index, m.Order.LeastMoveCost(index, int(here.count), n))
			}
			if remembers {
				next.set = here.set | 1<<index
			}
			if math.IsInf(assumed, 1) || remembers && next.set == here.set {
				continue
			}
			if _, known := states[next]; !known {
				states[next], hubs = k.newStates(1), append(hubs, next)
			}
			k.relaxed[t.Start] = k.relaxed[t.Start] || !remembers || t.Dropped != nil
			k.copyThread(t, site{from: states[here], to: states[next], assumed: assumed, copies: p.copies * float64(m.Total)})
		}
	}
}

// canLookAhead reports whether an interleave's movement penalty is bounded by the cut, in [Relaxation.Expand]. The
// skeleton must then assume none of it, as it would if it unfolded this interleave or one around it.
func (k *skeleton) canLookAhead(m *graph.Interleave) bool {
	return m.Order.Penalizes() && !m.CanShuffle && len(m.Args) <= graph.MostTrackedArguments && !k.worthUnfolding(m, graph.Permuting, 1) && k.Points[m.Point].Thread == 0
}

func (k *skeleton) edgesThatLookAhead() []bool {
	marks := make([]bool, len(k.Edges))
	for id := 1; id < k.RootThreads && k.Penalized; id++ {
		if t := &k.Threads[id]; k.canLookAhead(t.Owner) {
			for _, edge := range k.Points[t.Start].Out {
				marks[edge] = true
			}
		}
	}
	return marks
}

// countUnits relaxes a free merge to "a possible number of units".
func (k *skeleton) countUnits(m *graph.Interleave, p site) {
	fewest, most := k.unitCounts(m)
	for count, hub := 0, p.from; !k.tooLarge(); count++ {
		if count >= fewest {
			k.addArc(hub, p.to, m.Leave, 0)
		}
		if count == most {
			return
		}
		next := k.newStates(1)
		k.copyLoosely(m, site{from: hub, to: next, copies: p.copies * float64(most)})
		hub = next
	}
}

// unitCounts gives the fewest and the most loose sites that a path through an interleave can cross.
func (k *skeleton) unitCounts(m *graph.Interleave) (fewest, most int) {
	for _, arg := range m.Args {
		t := &k.Threads[arg]
		reached := map[int32][2]int{t.Start: {}}
		for _, id := range t.Edges {
			e := &k.Edges[id]
			counts := reached[e.From]
			if from := &k.Points[e.From]; e.Kind == graph.LeaveEdge && !from.Locked {
				innerFewest, innerMost := k.unitCounts(from.Within)
				counts = [2]int{counts[0] + innerFewest, counts[1] + innerMost}
			}
			if !k.Points[e.To].Locked {
				counts = [2]int{counts[0] + 1, counts[1] + 1}
			}
			if known, seen := reached[e.To]; seen {
				counts = [2]int{min(counts[0], known[0]), max(counts[1], known[1])}
			}
			reached[e.To] = counts
		}
		most += int(t.Copies) * reached[t.End][1]
		if t.Dropped == nil {
			fewest += int(t.Copies) * reached[t.End][0]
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
			waiting[a.to]--
			if waiting[a.to] == 0 {
				order = append(order, a.to)
			}
		}
	}
	return order
}

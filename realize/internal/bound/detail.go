package bound

import (
	"github.com/widl-lang/widl/realize/internal/graph"
)

// An unfoldedSize estimates an interleave's cuts, and the edges that each can take.
type unfoldedSize struct{ cuts, fanOut float64 }

// A Detail says which interleaves a skeleton follows exactly. The zero value relaxes them all.
type Detail struct {
	// An interleave is unfolded if it has at most so many cuts, or would give at most so many arcs. Free merges
	// are allowed more, since their relaxation is weaker: it also drops the order within each argument.
	cuts, permutingArcs, mergingArcs float64
	// Up to so many arguments, the skeleton records the set placed, and not just its size.
	arguments int
}

// DefaultDetail unfolds the interleaves that are small enough to cost little.
var DefaultDetail = Detail{cuts: 12, permutingArcs: 1 << 12, mergingArcs: 1 << 17, arguments: 3}

func (k *skeleton) worthUnfolding(m *graph.Interleave, mode graph.MergeMode, copies float64) bool {
	size, most := k.sizeOf(m), k.detail.mergingArcs
	if mode == graph.Permuting {
		most = k.detail.permutingArcs
	}
	// Each cut has about as many contexts as edges.
	return size.cuts <= k.detail.cuts || copies*size.cuts*size.fanOut*size.fanOut <= most
}

func (k *skeleton) sizeOf(m *graph.Interleave) unfoldedSize {
	if size, known := k.sizes[m]; known {
		return size
	}
	size, interior := unfoldedSize{cuts: 1}, 0.0
	for _, arg := range m.Args {
		t := &k.Threads[arg]
		inside, fanOut := float64(len(t.Points)-1), 0.0
		for _, id := range t.Points {
			p := &k.Points[id]
			fanOut = max(fanOut, float64(len(p.Out)))
			if p.Within != nil {
				inner := k.sizeOf(p.Within)
				inside, fanOut = inside+inner.cuts, max(fanOut, inner.fanOut)
			}
		}
		size.fanOut += fanOut
		if m.CanShuffle {
			size.cuts *= float64(t.Copies+1) + float64(t.Copies)*inside
		} else {
			size.cuts, interior = size.cuts*float64(t.Copies+1), interior+inside
		}
	}
	size.cuts = size.cuts*(1+interior/2) + float64(m.Order.Prefixes())
	k.sizes[m] = size
	return size
}

// copyUnfolding copies the exact automaton of a small interleave, in place of a relaxed one.
func (k *skeleton) copyUnfolding(enter int32, p site) {
	if k.unfoldings[enter] == nil {
		k.unfoldings[enter] = k.UnfoldInterleave(&k.Edges[enter])
	}
	t := k.unfoldings[enter]
	base := k.newStates(t.States-1) - 1
	stateOf := func(state int32) int32 {
		switch state {
		case 0:
			return p.from
		case -1:
			return p.to
		}
		return base + state
	}
	for _, a := range t.Arcs {
		k.addArc(stateOf(a.From), stateOf(a.To), a.Edge, a.Charge)
	}
}

package graph

import (
	"math/bits"
)

// A Cut is a state of the unfolding (thesis 2.2.2): the position of each thread, and the progress of each open
// interleave. It is packed into bit fields, and is all zero at the start. Parts that are never open together share
// bits, and a part that closes leaves its bits zero.
type Cut []uint64

type field struct {
	mask  uint32
	word  int32
	shift uint8
}

func (c Cut) get(f field) uint32 { return uint32(c[f.word]>>(f.shift&63)) & f.mask }

func (c Cut) set(f field, value uint32) {
	c[f.word] = c[f.word]&^(uint64(f.mask)<<(f.shift&63)) | uint64(value&f.mask)<<(f.shift&63)
}

// allocate gives a field for values up to most, at the bit offset or just after it, and moves the offset on.
func allocate(offset *int, most uint32) field {
	width := bits.Len32(most)
	if width == 0 {
		return field{}
	}
	if *offset%64+width > 64 {
		*offset += 64 - *offset%64
	}
	f := field{mask: 1<<width - 1, word: int32(*offset / 64), shift: uint8(*offset % 64)}
	*offset += width
	return f
}

func (g *Graph) layOutCuts() {
	offset := 0
	if g.hasShuffles {
		g.pin = allocate(&offset, uint32(len(g.Threads)-1))
	}
	// Each part has cuts of its own, so all of them use the same bits.
	for id := int32(0); int(id) < len(g.Threads); id = g.Threads[id].last + 1 {
		g.CutSize = max(g.CutSize, (g.layOutThread(&g.Threads[id], offset)+63)/64)
	}
	g.scratch = make(Cut, g.CutSize)
}

func (g *Graph) layOutThread(t *Thread, offset int) (end int) {
	t.position = allocate(&offset, uint32(len(t.Points)-1))
	end = offset
	for _, id := range t.Points {
		if m := g.Points[id].Within; m != nil {
			end = max(end, g.layOutInterleave(m, offset))
		}
	}
	return end
}

func (g *Graph) layOutInterleave(m *Interleave, offset int) (end int) {
	if m.CanShuffle {
		m.mode = allocate(&offset, uint32(merging))
	}
	if m.Order.perMove != 0 {
		m.gaps = allocate(&offset, m.Total+1)
	}
	m.current = allocate(&offset, uint32(len(m.Args)))
	m.finished = allocate(&offset, m.Total)
	m.prefix = allocate(&offset, m.Order.offTrie())
	for _, arg := range m.Args {
		g.Threads[arg].placed = allocate(&offset, g.Threads[arg].Copies)
	}
	end = offset
	for _, arg := range m.Args {
		if m.CanShuffle {
			offset = end
		}
		end = max(end, g.layOutThread(&g.Threads[arg], offset))
	}
	return end
}

package realize

import (
	"math/bits"
	"slices"
)

// A cut is a state of the unfolding (thesis 2.2.2): where each thread stands, and what each open
// interleave remembers. It is packed into fields, and all zero at the start. Parts that are never open
// together share bits, and a part that closes leaves its bits zero.
type cut []uint64

type field struct {
	mask  uint32
	word  int32
	shift uint8
}

func (c cut) get(f field) uint32 { return uint32(c[f.word]>>(f.shift&63)) & f.mask }

func (c cut) set(f field, value uint32) {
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

func (g *graph) layOutCuts() {
	offset := 0
	if g.shuffles {
		g.pin = allocate(&offset, uint32(len(g.threads)-1))
	}
	g.cutSize = (g.layOutThread(&g.threads[0], offset) + 63) / 64
	g.trial = make(cut, g.cutSize)
}

func (g *graph) layOutThread(t *thread, offset int) (end int) {
	t.position = allocate(&offset, uint32(len(t.points)-1))
	end = offset
	for _, id := range t.points {
		if m := g.points[id].within; m != nil {
			end = max(end, g.layOutInterleave(m, offset))
		}
	}
	return end
}

func (g *graph) layOutInterleave(m *interleave, offset int) (end int) {
	if m.canShuffle {
		m.mode = allocate(&offset, uint32(merging))
	}
	if m.order.perMove != 0 {
		m.gaps = allocate(&offset, m.total+1)
	}
	m.current = allocate(&offset, uint32(len(m.args)))
	m.finished = allocate(&offset, m.total)
	m.prefix = allocate(&offset, m.order.offTrie())
	for _, arg := range m.args {
		g.threads[arg].placed = allocate(&offset, g.threads[arg].copies)
	}
	end = offset
	for _, arg := range m.args {
		if m.canShuffle {
			offset = end
		}
		end = max(end, g.layOutThread(&g.threads[arg], offset))
	}
	return end
}

// A stateTable numbers pairs of a cut and a tag, in the order in which they are first seen.
type stateTable struct {
	cutSize int
	cuts    []uint64
	tags    []int32
	slots   []int32 // 1 + a state's number, by hash
}

func (t *stateTable) len() int { return len(t.tags) }

func (t *stateTable) bytes() int { return 8*cap(t.cuts) + 4*cap(t.tags) + 4*cap(t.slots) }

// cut is valid until the next call of intern.
func (t *stateTable) cut(id int32) cut { return t.cuts[int(id)*t.cutSize:][:t.cutSize] }

func (t *stateTable) reset() {
	t.cuts, t.tags, t.slots = t.cuts[:0], t.tags[:0], t.slots[:0]
}

func (t *stateTable) intern(c cut, tag int32) (id int32, isNew bool) {
	if 2*len(t.tags) >= len(t.slots) {
		t.grow()
	}
	slot := t.slotOf(c, tag)
	if isNew = *slot == 0; isNew {
		t.cuts, t.tags = append(t.cuts, c...), append(t.tags, tag)
		*slot = int32(len(t.tags))
	}
	return *slot - 1, isNew
}

func (t *stateTable) slotOf(c cut, tag int32) *int32 {
	hash := uint64(tag) * goldenRatio
	for _, word := range c {
		hash = mix(hash, word)
	}
	for mask := uint64(len(t.slots) - 1); ; hash++ {
		slot := &t.slots[hash&mask]
		if *slot == 0 || t.tags[*slot-1] == tag && slices.Equal(t.cut(*slot-1), c) {
			return slot
		}
	}
}

const goldenRatio = 0x9e3779b97f4a7c15

func mix(hash, value uint64) uint64 {
	high, low := bits.Mul64(hash^value+1, goldenRatio)
	return high ^ low
}

func (t *stateTable) grow() {
	size := max(64, 4*len(t.slots))
	t.slots = slices.Grow(t.slots[:0], size)[:size]
	clear(t.slots)
	for id, tag := range t.tags {
		*t.slotOf(t.cut(int32(id)), tag) = int32(id) + 1
	}
}

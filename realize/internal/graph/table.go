package graph

import (
	"math/bits"
	"slices"
)

// A StateTable numbers pairs of a cut and a tag, in the order in which they are first seen.
type StateTable struct {
	CutSize int
	cuts    []uint64
	tags    []int32
	slots   []int32 // 1 + a state's number, by hash
}

// Len counts the states.
func (t *StateTable) Len() int { return len(t.tags) }

// Bytes gives the table's size in memory.
func (t *StateTable) Bytes() int { return 8*cap(t.cuts) + 4*cap(t.tags) + 4*cap(t.slots) }

// Cut gives a state's cut, which is valid until the next call of Intern.
func (t *StateTable) Cut(id int32) Cut { return t.cuts[int(id)*t.CutSize:][:t.CutSize] }

// Reset empties the table and keeps its memory.
func (t *StateTable) Reset() {
	t.cuts, t.tags, t.slots = t.cuts[:0], t.tags[:0], t.slots[:0]
}

// Intern gives the number of a state, and adds it if it is new.
func (t *StateTable) Intern(c Cut, tag int32) (id int32, isNew bool) {
	if 2*len(t.tags) >= len(t.slots) {
		t.grow()
	}
	slot := t.slotOf(c, tag)
	isNew = *slot == 0
	if isNew {
		t.cuts, t.tags = append(t.cuts, c...), append(t.tags, tag)
		*slot = int32(len(t.tags))
	}
	return *slot - 1, isNew
}

func (t *StateTable) slotOf(c Cut, tag int32) *int32 {
	hash := uint64(tag) * goldenRatio
	for _, word := range c {
		hash = MixHash(hash, word)
	}
	for mask := uint64(len(t.slots) - 1); ; hash++ {
		slot := &t.slots[hash&mask]
		if *slot == 0 || t.tags[*slot-1] == tag && slices.Equal(t.Cut(*slot-1), c) {
			return slot
		}
	}
}

const goldenRatio = 0x9e3779b97f4a7c15

// MixHash adds a value to a hash.
func MixHash(hash, value uint64) uint64 {
	high, low := bits.Mul64(hash^value+1, goldenRatio)
	return high ^ low
}

func (t *StateTable) grow() {
	size := max(64, 4*len(t.slots))
	t.slots = slices.Grow(t.slots[:0], size)[:size]
	clear(t.slots)
	for id, tag := range t.tags {
		*t.slotOf(t.Cut(int32(id)), tag) = int32(id) + 1
	}
}

// Intern numbers values in the order in which they are first seen.
func Intern[T comparable](ids map[T]int32, values *[]T, value T) (id int32, isNew bool) {
	id, known := ids[value]
	if !known {
		id = int32(len(*values))
		ids[value], *values = id, append(*values, value)
	}
	return id, !known
}

// Push is append for slices that grow large, which append would copy twice as often.
func Push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, 2*len(list)+16), list...)
	}
	return append(list, item)
}

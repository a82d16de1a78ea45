package ngram

import "math/bits"

// A wordIndex finds the words of an ARPA file. For a short word, as most are, it reads memory once, where
// a vocabulary does so three times.
type wordIndex struct {
	words *vocabulary
	// slots is a hash table with linear probing, at most half full. An empty slot has an empty key.
	slots []wordSlot
}

// A wordSlot holds a word of up to longestShortWord bytes: head has eight, and tail the rest and the length.
type wordSlot struct {
	head     uint64
	tail, id uint32
}

const longestShortWord = 11

func newWordIndex(words *vocabulary) wordIndex {
	x := wordIndex{words, make([]wordSlot, 2<<bits.Len32(words.size))}
	for id := range words.size {
		if word := words.spelling(id); len(word) <= longestShortWord {
			slot, head, tail := x.slotOf(word)
			*slot = wordSlot{head, tail, id}
		}
	}
	return x
}

// find gives the id of a word in any spelling, or none.
func (x *wordIndex) find(word []byte) uint32 {
	if len(word) <= longestShortWord {
		if slot, _, _ := x.slotOf(word); slot.tail != 0 {
			return slot.id
		}
	} else if id := x.words.find(string(word)); id != none {
		return id
	}
	return x.words.find(storedSpelling(word))
}

// slotOf gives the slot that holds a short word, or else the empty one that would.
func (x *wordIndex) slotOf(word []byte) (slot *wordSlot, head uint64, tail uint32) {
	head, tail = firstEight(word), uint32(firstEight(word[min(8, len(word)):]))|uint32(len(word))<<24
	high, low := bits.Mul64(head^uint64(tail)<<17, 0x9e3779b97f4a7c15)
	for place := high ^ low>>32; ; place++ {
		slot = &x.slots[place&uint64(len(x.slots)-1)]
		if slot.head == head && slot.tail == tail || slot.tail == 0 {
			return slot, head, tail
		}
	}
}

package forest

import "math/bits"

// A textHash stands for a list of words, as a polynomial in them modulo a prime. That of two texts joined follows
// from theirs in constant time. Two texts of n words collide with a chance of about n in 2^61.
type textHash struct {
	// scale is the base to the power of the text's length.
	value, scale uint64
}

const (
	hashPrime = 1<<61 - 1
	hashBase  = 0x0d6e8feb86659fd9
)

var emptyText = textHash{scale: 1}

func hashOfWords(words []int32) textHash {
	h := emptyText
	for _, word := range words {
		h = h.then(textHash{uint64(word) + 1, hashBase})
	}
	return h
}

func (h textHash) then(next textHash) textHash {
	return textHash{(timesModulo(h.value, next.scale) + next.value) % hashPrime, timesModulo(h.scale, next.scale)}
}

func timesModulo(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return ((high<<3 | low>>61) + low&hashPrime) % hashPrime
}

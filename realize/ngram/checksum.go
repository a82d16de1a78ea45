package ngram

import (
	"hash/crc32"
	"runtime"
	"slices"
	"sync"
)

// leastPartBytes is enough to be worth a goroutine.
const leastPartBytes = 4 << 20

// checksum gives the CRC-32C of a model. Every core takes a part.
func checksum(data []byte) uint32 {
	data = data[headerOffset:]
	return checksumInParts(data, max(len(data)/runtime.GOMAXPROCS(0)+1, leastPartBytes))
}

func checksumInParts(data []byte, partBytes int) uint32 {
	parts := slices.Collect(slices.Chunk(data, partBytes))
	sums := make([]uint32, len(parts))
	var summing sync.WaitGroup
	for i, part := range parts {
		summing.Go(func() { sums[i] = crc32.Checksum(part, crc32.MakeTable(crc32.Castagnoli)) })
	}
	summing.Wait()
	var whole uint32
	for i, sum := range sums {
		whole = shifted(whole, len(parts[i])) ^ sum
	}
	return whole
}

// A CRC is a polynomial over GF(2), with x⁰ in the top bit.
const xToThe0 = 1 << 31

// shifted gives what a part's CRC adds to that of the whole, when some bytes follow it: crc·x^(8·bytes).
func shifted(crc uint32, bytes int) uint32 {
	for power := uint32(xToThe0 >> 8); bytes > 0; bytes, power = bytes/2, product(power, power) {
		if bytes%2 == 1 {
			crc = product(crc, power)
		}
	}
	return crc
}

// product multiplies modulo Castagnoli's polynomial.
func product(a, b uint32) (p uint32) {
	for ; a != 0; a, b = a<<1, b>>1^b&1*crc32.Castagnoli {
		if a&xToThe0 != 0 {
			p ^= b
		}
	}
	return p
}

package ngram

import (
	"encoding/binary"
	"math"
)

// integers is an array of little-endian uint32.
type integers []byte

func (a integers) at(i uint32) uint32 {
	start := 4 * uint64(i)
	return binary.LittleEndian.Uint32(a[start : start+4 : start+4])
}

// floats is an array of little-endian float32.
type floats []byte

func (a floats) at(i uint32) float32 { return math.Float32frombits(integers(a).at(i)) }

func (a floats) set(i uint32, value float32) {
	binary.LittleEndian.PutUint32(a[4*uint64(i):], math.Float32bits(value))
}

// records is an array of bit-packed records. Padding lets any field be read with one 8-byte load.
type records struct {
	data   []byte
	stride uint64
}

const recordPadding = 8

// A field is a run of at most 32 bits in each record.
type field struct{ offset, mask uint32 }

// addField widens the records, before they have data.
func (r *records) addField(width uint32) field {
	f := field{offset: uint32(r.stride), mask: uint32(uint64(1)<<width - 1)}
	r.stride += uint64(width)
	return f
}

func (r *records) bytesFor(count uint64) uint64 { return (count*r.stride+7)/8 + recordPadding }

func (r *records) get(i uint32, f field) uint32 {
	bit := uint64(i)*r.stride + uint64(f.offset)
	// A slice of known size and capacity takes the fewest instructions.
	start := bit / 8
	return uint32(binary.LittleEndian.Uint64(r.data[start:start+8:start+8])>>(bit%8)) & f.mask
}

// set fills a field that is still zero.
func (r *records) set(i uint32, f field, value uint32) {
	bit := uint64(i)*r.stride + uint64(f.offset)
	at := r.data[bit/8 : bit/8+8 : bit/8+8]
	binary.LittleEndian.PutUint64(at, binary.LittleEndian.Uint64(at)|uint64(value&f.mask)<<(bit%8))
}

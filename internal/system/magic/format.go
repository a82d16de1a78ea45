package magic

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
)

// A Format is a file that has its magic, a little-endian uint32 each for its version and for the CRC-32 of its body, and the body.
type Format struct {
	Magic   string
	Version uint32
	// Noun, and the command that is the Maker of such a file, are for errors.
	Noun, Maker string
}

// Seal gives the whole file.
func (f Format) Seal(body []byte) []byte {
	start := binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version)
	return slices.Concat(binary.LittleEndian.AppendUint32(start, crc32.ChecksumIEEE(body)), body)
}

// Unseal gives the body of a sound file.
func (f Format) Unseal(data []byte) ([]byte, error) {
	data, hasMagic := bytes.CutPrefix(data, []byte(f.Magic))
	if !hasMagic {
		return nil, fmt.Errorf("this is not a %s, or it is a compressed one; `%s` makes one", f.Noun, f.Maker)
	} else if len(data) < 8 {
		return nil, f.Damaged()
	}
	switch version := binary.LittleEndian.Uint32(data); {
	case version > f.Version:
		return nil, fmt.Errorf("the %s has format version %d, and this widl reads up to %d; upgrade widl", f.Noun, version, f.Version)
	case version == 0, binary.LittleEndian.Uint32(data[4:]) != crc32.ChecksumIEEE(data[8:]):
		return nil, f.Damaged()
	}
	return data[8:], nil
}

// Damaged is the error for a body that makes no sense.
func (f Format) Damaged() error { return fmt.Errorf("the %s is damaged or cut short", f.Noun) }

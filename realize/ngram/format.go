package ngram

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/widl-lang/widl/internal/system/magic"
)

// The binary format is described in docs/reference/models.md. Any change to it needs a new version.
const (
	formatVersion = 1

	versionOffset  = len(magic.NGram)
	checksumOffset = versionOffset + 4
	headerOffset   = checksumOffset + 4

	// maxEntries bounds the n-grams of one length, and the bytes of all words together.
	maxEntries = math.MaxInt32
	// exactBits is the width of a value that is stored as a float32.
	exactBits       = 32
	minCodebookBits = 2
	maxCodebookBits = 16
)

type header struct {
	Order, TextBytes uint32
	// ValueBits is the width of probabilities and back-offs. Those of unigrams are always exact.
	ValueBits uint32
	Counts    [maxOrder]uint32
}

var (
	errCutShort = errors.New("the binary model is cut short")
	errDamaged  = errors.New("the binary model is damaged")
)

func (h *header) valid() bool {
	for _, count := range h.Counts {
		if count > maxEntries {
			return false
		}
	}
	return 1 <= h.Order && h.Order <= maxOrder && h.Counts[0] > 0 && h.TextBytes <= maxEntries &&
		(minCodebookBits <= h.ValueBits && h.ValueBits <= maxCodebookBits || h.ValueBits == exactBits)
}

// layOut points the model's tables into its data, and gives the size that the header calls for.
// The tables are usable only if the data has that size.
func (m *Model) layOut() uint64 {
	h := &m.header
	size := uint64(headerOffset + binary.Size(h))
	take := func(n uint64) []byte {
		size += n
		if size > uint64(len(m.data)) {
			return nil
		}
		return m.data[size-n : size : size]
	}
	words := uint64(h.Counts[0])
	m.vocabulary = vocabulary{
		size:         h.Counts[0],
		bucketStarts: take(4 * (words + 1)),
		textStarts:   take(4 * (words + 1)),
		text:         take(uint64(h.TextBytes)),
	}
	m.scoreBounds, m.backoffBounds = take(8*words), take(8*words)
	m.levels = make([]level, h.Order)
	for n := range m.levels {
		l := &m.levels[n]
		l.count, l.vocabularySize, l.holdsUnigrams = h.Counts[n], h.Counts[0], n == 0
		addValues := func() valueField {
			if l.holdsUnigrams || h.ValueBits == exactBits {
				return valueField{field: l.addField(exactBits)}
			}
			return valueField{l.addField(h.ValueBits), take(4 << h.ValueBits)}
		}
		if !l.holdsUnigrams {
			l.word = l.addField(uint32(bits.Len32(l.vocabularySize - 1)))
		}
		l.probabilities = addValues()
		if n+1 < len(m.levels) {
			l.longerCount = h.Counts[n+1]
			l.backoffs = addValues()
			l.firstChild = l.addField(uint32(bits.Len32(l.longerCount)))
		}
		// One more record closes the children of the last entry.
		l.data = take(l.bytesFor(uint64(l.count) + 1))
	}
	return size
}

// view makes a model of bytes that start with the magic, reading little more than the header.
func view(data []byte) (*Model, error) {
	if len(data) < headerOffset {
		return nil, errCutShort
	}
	if version := binary.LittleEndian.Uint32(data[versionOffset:]); version > formatVersion {
		return nil, fmt.Errorf("the binary model has format version %d, and this widl reads version %d: upgrade widl, or use the ARPA file",
			version, formatVersion)
	} else if version != formatVersion {
		return nil, errDamaged
	}
	m := &Model{data: data}
	if _, err := binary.Decode(data[headerOffset:], binary.LittleEndian, &m.header); err != nil {
		return nil, errCutShort
	}
	if !m.header.valid() {
		return nil, errDamaged
	}
	if size := m.layOut(); size > uint64(len(data)) {
		return nil, fmt.Errorf("%w: it has %d of %d bytes", errCutShort, len(data), size)
	} else if size < uint64(len(data)) {
		return nil, fmt.Errorf("%w: it has %d bytes instead of %d", errDamaged, len(data), size)
	}
	m.findMarkers()
	if m.unknown == none {
		return nil, errDamaged
	}
	return m, nil
}

func (m *Model) findMarkers() {
	m.begin, m.end, m.unknown = m.vocabulary.find(beginWord), m.vocabulary.find(endWord), m.vocabulary.find(unknownWord)
}

// viewChecked is view for bytes that may have been damaged.
func viewChecked(data []byte) (*Model, error) {
	m, err := view(data)
	if err == nil && binary.LittleEndian.Uint32(data[checksumOffset:]) != checksum(data) {
		return nil, fmt.Errorf("%w: its checksum is wrong", errDamaged)
	}
	return m, err
}

// seal writes what comes before the tables, once they are filled.
func (m *Model) seal() {
	start := binary.LittleEndian.AppendUint32([]byte(magic.NGram), formatVersion)
	copy(m.data, start)
	_, _ = binary.Encode(m.data[headerOffset:], binary.LittleEndian, &m.header) // layOut made room for it.
	binary.LittleEndian.PutUint32(m.data[checksumOffset:], checksum(m.data))
}

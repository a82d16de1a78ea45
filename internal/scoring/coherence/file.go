package coherence

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/widl-lang/widl/internal/system/magic"
)

// A model's file is [magic.Coherence], a version as a little-endian uint32, and gzipped JSON, which has a checksum.
const (
	formatVersion = 1
	// mostFileBytes of JSON is well above what [MostTrainingWords] give.
	mostFileBytes = 256 << 20
)

type stored struct {
	Weights Weights `json:"weights"`
	Parts   *parts  `json:"parts"`
}

// Write stores the model. The same model gives the same bytes.
func (m *Model) Write(w io.Writer) error {
	if _, err := w.Write(binary.LittleEndian.AppendUint32([]byte(magic.Coherence), formatVersion)); err != nil {
		return err
	}
	zipped := gzip.NewWriter(w)
	return cmp.Or(json.NewEncoder(zipped).Encode(stored{m.Weights, m.parts}), zipped.Close())
}

// IsModel reports whether a regular file starts as a coherence model does. A pipe is left unread.
func IsModel(files fs.FS, path string) bool { return magic.Starts(files, path, magic.Coherence) }

// Open reads a model's file.
func Open(files fs.FS, path string) (*Model, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	model, err := read(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

var errDamaged = errors.New("the coherence model is damaged or cut short")

func read(r io.Reader) (*Model, error) {
	if !magic.Read(r, magic.Coherence) {
		return nil, errors.New("this is not a coherence model, or it is a compressed one; `widl coherence train` makes one")
	}
	var version uint32
	if binary.Read(r, binary.LittleEndian, &version) != nil || version == 0 {
		return nil, errDamaged
	}
	if version > formatVersion {
		return nil, fmt.Errorf("the coherence model has format version %d, and this widl reads up to %d; upgrade widl", version, formatVersion)
	}
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, errDamaged
	}
	text, err := io.ReadAll(io.LimitReader(zipped, mostFileBytes))
	var s stored
	if err != nil || json.Unmarshal(text, &s) != nil || !s.isSound() {
		return nil, errDamaged
	}
	s.Parts.Vocabulary.index()
	s.Parts.Stage.index()
	for i := range s.Parts.Content.Topics {
		s.Parts.Content.Topics[i].index()
	}
	return &Model{s.Weights, s.Parts}, nil
}

// isSound checks all that scoring relies on to stay within its tables and to give finite scores.
func (s *stored) isSound() bool {
	const mostWeight = 1e6
	p := s.Parts
	if p == nil || slices.Min(s.Weights[:]) < 0 || slices.Max(s.Weights[:]) > mostWeight {
		return false
	}
	words, states := len(p.Vocabulary.Words), len(p.Content.Topics)+1
	isChance := func(chance float32) bool { return chance > 0 && chance <= 1 }
	isTable := func(table triggerTable) bool {
		return len(table) == words && all(table, func(row triggerRow) bool { return len(row.Words) == len(row.Chances) && all(row.Chances, isChance) })
	}
	return words >= len(reservedWords) && len(p.Vocabulary.Shares) == words && all(p.Vocabulary.Shares, isChance) &&
		isTable(p.Direct) && isTable(p.Inverse) &&
		states > 1 && len(p.Content.Shifts) == states &&
		all(p.Content.Shifts, func(row []float32) bool { return len(row) == states && slices.Max(row) <= 0 }) &&
		all(p.Content.Topics, func(t topic) bool { return all(t.Bigrams, func(bigram [3]int32) bool { return bigram[2] > 0 }) }) &&
		len(p.Entity.Found) == transitionKinds && (len(p.Entity.Given) == 0 || len(p.Entity.Given) == transitionKinds) &&
		len(p.Stage.Cues) == len(p.Stage.Weights)
}

func all[T any](values []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return !holds(value) })
}

package tree

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/widl-lang/widl/internal/system/magic"
)

// docs/applications/trees.md describes the format.
var format = magic.Format{Magic: magic.Tree, Version: 1, Noun: "tree model", Maker: "widl generate train"}

// weightUnits is the number of steps in a weight of 1.
const weightUnits = 32

func quantized(weight float32) int8 {
	return int8(min(max(math.Round(float64(weight*weightUnits)), math.MinInt8), math.MaxInt8))
}

// Write stores the model.
func (m *Learned) Write(w io.Writer) error {
	weights := make([]byte, len(m.weights))
	for slot, weight := range m.weights {
		weights[slot] = byte(quantized(weight))
	}
	var body bytes.Buffer
	zipped := gzip.NewWriter(&body)
	_, err := zipped.Write(weights)
	if err = errors.Join(err, json.NewEncoder(zipped).Encode(m.lexicon), zipped.Close()); err == nil {
		_, err = w.Write(format.Seal(body.Bytes()))
	}
	return err
}

// Open reads a model's file.
func Open(path string) (*Learned, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func decode(data []byte) (*Learned, error) {
	const mostBytes = 1 << 30
	body, err := format.Unseal(data)
	if err != nil {
		return nil, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, format.Damaged()
	}
	m, weights := &Learned{weights: make([]float32, 1<<slotBits)}, make([]byte, 1<<slotBits)
	if _, err := io.ReadFull(unzipped, weights); err != nil || json.NewDecoder(io.LimitReader(unzipped, mostBytes)).Decode(&m.lexicon) != nil {
		return nil, format.Damaged()
	}
	for slot, weight := range weights {
		m.weights[slot] = float32(int8(weight)) / weightUnits
	}
	for _, table := range []map[string][]form{m.Forms, m.Endings} {
		for _, forms := range table {
			if slices.ContainsFunc(forms, func(f form) bool { return f.Weight <= 0 }) {
				return nil, format.Damaged()
			}
		}
	}
	return m, nil
}

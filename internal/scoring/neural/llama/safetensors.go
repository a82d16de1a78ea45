package llama

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// The weights are in one file, or in those that an index lists.
const (
	WeightsFile = "model.safetensors"
	IndexFile   = WeightsFile + ".index.json"
)

// ErrNoWeights is for a model that has only other formats. Those of PyTorch can hold code.
var ErrNoWeights = errors.New("it has no " + WeightsFile + ", and no other format of weights is supported")

const bfloat16, float16 = "BF16", "F16"

var bytesPerValue = map[string]int{bfloat16: 2, float16: 2, "F32": 4}

type weights struct {
	tensors map[string]tensor
	open    []fs.File
}

// A tensor is an entry in the header of a safetensors file.
type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
	file    string
	data    *io.SectionReader
}

// Shards lists the files that an index names.
func Shards(index []byte) ([]string, error) {
	var parsed struct {
		Files map[string]string `json:"weight_map"`
	}
	if err := json.Unmarshal(index, &parsed); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", IndexFile, err)
	}
	names := slices.Compact(slices.Sorted(maps.Values(parsed.Files)))
	for _, name := range names {
		if !filepath.IsLocal(name) || filepath.Base(name) != name || !strings.HasSuffix(name, ".safetensors") {
			return nil, fmt.Errorf("%s names %q, which is no safetensors file beside it", IndexFile, name)
		}
	}
	return names, nil
}

func openWeights(files fs.FS, folder string) (*weights, error) {
	names := []string{WeightsFile}
	if _, err := fs.Stat(files, filepath.Join(folder, WeightsFile)); errors.Is(err, fs.ErrNotExist) {
		index, err := fs.ReadFile(files, filepath.Join(folder, IndexFile))
		if err != nil {
			return nil, ErrNoWeights
		}
		if names, err = Shards(index); err != nil {
			return nil, err
		}
	}
	w := &weights{tensors: map[string]tensor{}}
	for _, name := range names {
		file, err := files.Open(filepath.Join(folder, name))
		if err == nil {
			w.open = append(w.open, file)
			err = w.readHeader(file, name)
		}
		if err != nil {
			w.close()
			return nil, err
		}
	}
	return w, nil
}

func (w *weights) close() {
	for _, file := range w.open {
		_ = file.Close() // It was only read.
	}
}

func (w *weights) readHeader(file fs.File, name string) error {
	const mostHeaderBytes = 100_000_000 // as the format lays down
	info, err := file.Stat()
	if err != nil {
		return err
	}
	reader, ok := file.(io.ReaderAt)
	if !ok {
		return fmt.Errorf("%s is in a file system that cannot read from the middle of a file", name)
	}
	var start [8]byte
	_, err = reader.ReadAt(start[:], 0)
	length := binary.LittleEndian.Uint64(start[:])
	switch {
	case string(start[:]) == "version ":
		return fmt.Errorf("%s is only a Git LFS pointer; run `git lfs pull`", name)
	case length > mostHeaderBytes:
		return fmt.Errorf("%s is damaged, or is not in the safetensors format", name)
	case err != nil || int64(length)+8 > info.Size():
		return fmt.Errorf("%s is cut short: it has only %d bytes", name, info.Size())
	}
	var header map[string]tensor
	if err := json.NewDecoder(io.NewSectionReader(reader, 8, int64(length))).Decode(&header); err != nil {
		return fmt.Errorf("%s is damaged: %w", name, err)
	}
	delete(header, "__metadata__")
	first, needed := 8+int64(length), int64(0)
	for key, t := range header {
		if t.Offsets[0] < 0 || t.Offsets[1] < t.Offsets[0] || t.Offsets[1] > math.MaxInt64-first {
			return fmt.Errorf("%s is damaged: its header gives impossible offsets", name)
		}
		t.file, t.data = name, io.NewSectionReader(reader, first+t.Offsets[0], t.Offsets[1]-t.Offsets[0])
		w.tensors[key], needed = t, max(needed, first+t.Offsets[1])
	}
	if needed > info.Size() {
		return fmt.Errorf("%s is cut short: it has %d of %d bytes", name, info.Size(), needed)
	}
	return nil
}

func (w *weights) find(name string, shape []int) (tensor, error) {
	t, found := w.tensors[name]
	switch {
	case !found:
		return tensor{}, fmt.Errorf("its weights lack %s", name)
	case bytesPerValue[t.Type] == 0:
		return tensor{}, fmt.Errorf("its weights have the type %q, and only BF16, F16 and F32 are supported", t.Type)
	case !slices.Equal(t.Shape, shape):
		return tensor{}, fmt.Errorf("%s has the shape %v, where %s calls for %v", name, t.Shape, ConfigFile, shape)
	case t.data.Size() != int64(t.size()*bytesPerValue[t.Type]):
		return tensor{}, fmt.Errorf("%s is damaged: %s has the wrong number of bytes", t.file, name)
	}
	return t, nil
}

func (t tensor) size() int {
	size := 1
	for _, length := range t.Shape {
		size *= length
	}
	return size
}

// read gives the bytes of some values, reusing a buffer.
func (t tensor) read(first, count int, buffer []byte) ([]byte, error) {
	width := bytesPerValue[t.Type]
	buffer = slices.Grow(buffer[:0], count*width)[:count*width]
	if n, err := t.data.ReadAt(buffer, int64(first*width)); n < len(buffer) {
		return nil, fmt.Errorf("cannot read %s: %w", t.file, err)
	}
	return buffer, nil
}

func (t tensor) floats(first, count int) ([]float32, error) {
	data, err := t.read(first, count, nil)
	values := make([]float32, len(data)/bytesPerValue[t.Type])
	for i := range values {
		switch t.Type {
		case bfloat16:
			values[i] = lowHalf(uint32(binary.LittleEndian.Uint16(data[2*i:])))
		case float16:
			values[i] = fromFloat16(binary.LittleEndian.Uint16(data[2*i:]))
		default:
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
	}
	return values, err
}

func fromFloat16(bits uint16) float32 {
	if bits&0x7c00 == 0x7c00 {
		return float32(math.NaN())
	}
	// The exponents' biases differ by 112. Multiplying by that also handles subnormal numbers.
	return math.Float32frombits(uint32(bits&0x8000)<<16|uint32(bits&0x7fff)<<13) * 0x1p112
}

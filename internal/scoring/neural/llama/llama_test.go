package llama

import (
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"
)

func mustLoad(tb testing.TB, folder string) *Model {
	m, err := Load(os.DirFS(folder), ".")
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

const tinyModel = "../../../../testdata/neural/smol"

func randomFloats(rng *rand.Rand, count int, spread float64) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(spread * rng.NormFloat64())
	}
	return values
}

func TestVectorKernelsAgreeWithPortableOnes(t *testing.T) {
	// results runs every kernel on inputs that depend on the size alone.
	results := func(k kernels, size int) map[string][]float32 {
		rng := rand.New(rand.NewPCG(19, uint64(size)))
		a, b, wide := randomFloats(rng, size*lanes, 1), randomFloats(rng, size*lanes, 1), randomFloats(rng, size*lanes, 60)
		found := map[string][]float32{"dot": {k.dot(a, b)}, "maximum": {k.maximum(wide)}, "addScaled": slices.Clone(a), "swiGLU": slices.Clone(wide)}
		k.addScaled(found["addScaled"], b, -0.3)
		k.swiGLU(found["swiGLU"], b)
		found["sum"], found["exponentiate"] = []float32{k.exponentiate(wide, slices.Max(wide))}, wide
		k.exponentiate(a, 1)
		found["exponentiate near 0"] = a
		panel := make([]uint32, size*panelWidth)
		for i := range panel {
			pair := randomFloats(rng, 2, 1)
			panel[i] = math.Float32bits(pair[0])&^0xffff | math.Float32bits(pair[1])>>16
		}
		outStride, xStride := panelWidth+5, 2*size+3
		found["addTile"] = randomFloats(rng, tileRows*outStride, 1)
		k.addTile(found["addTile"], outStride, randomFloats(rng, tileRows*xStride, 1), xStride, panel)
		return found
	}
	if len(vectorKernels()) == 0 {
		t.Skip("this processor has only the portable kernels")
	}
	for _, k := range vectorKernels() {
		t.Run(k.name, func(t *testing.T) {
			for size := 1; size <= 40; size++ {
				got := results(k, size)
				for kernel, want := range results(portable, size) {
					if !slices.EqualFunc(got[kernel], want, func(a, b float32) bool { return math.Abs(float64(a-b)) <= 2e-5*(1+math.Abs(float64(b))) }) {
						t.Fatalf("%s at size %d\n got %v\nwant %v", kernel, size, got[kernel], want)
					}
				}
			}
		})
	}
}

func TestAnAnswerDependsOnNeitherTheBatchNorTheCache(t *testing.T) {
	rng := rand.New(rand.NewPCG(19, 1))
	queries := []Query{{Prefix: []int32{1}, Next: []int32{7}}}
	// The prefixes branch, and are more than the cache holds.
	for len(queries) < cachedTokens/2 {
		prefix := queries[rng.IntN(len(queries))].Prefix
		prefix = append(slices.Clone(prefix), rng.Int32N(400), rng.Int32N(400), rng.Int32N(400))
		queries = append(queries, Query{prefix, []int32{rng.Int32N(400), rng.Int32N(400)}})
	}
	m := mustLoad(t, tinyModel)
	want, err := m.Predict(t.Context(), queries)
	if err != nil {
		t.Fatal(err)
	}
	var callers sync.WaitGroup
	for _, size := range []int{1, 7, 300} {
		callers.Go(func() {
			for end := len(queries); end >= size; end -= max(size, 10) {
				if got, err := m.Predict(t.Context(), queries[end-size:end]); err != nil || !reflect.DeepEqual(got, want[end-size:end]) {
					t.Errorf("%d queries before %d differ: %v", size, end, err)
					return
				}
			}
		})
	}
	callers.Wait()
}

func TestFloat16(t *testing.T) {
	for bits, want := range map[uint16]float32{0: 0, 0x3c00: 1, 0xc100: -2.5, 0x7bff: 65504, 0x0001: 0x1p-24, 0x83ff: -0x3ffp-24} {
		if got := fromFloat16(bits); got != want {
			t.Errorf("%#x is %g, want %g", bits, got, want)
		}
	}
}

package ngram

import (
	"hash/crc32"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/system/magic"
)

// The version 1 files were made from small.arpa. They are never made again: every release must open them.
func TestVersion1StillOpens(t *testing.T) {
	for _, name := range []string{"v1-exact.wlm", "v1-quantized.wlm"} {
		m := must(Open(filepath.Join("testdata", name)))
		checkSmallScores(t, m)
		checkSmallScores(t, must(parse(gzipped(fixture(name)))))
		if m.Order() != 3 {
			t.Errorf("%s has order %d, want 3", name, m.Order())
		}
		// -0.25 is the trigram; the worst is the unigram after the back-off of "didn't".
		o := m.Bind(scoring.Request{Atoms: []string{"cat"}, Itemized: true}).Range(0)
		if math.Abs(o.Most+0.25) > 1e-5 || math.Abs(o.Least+2.25) > 1e-5 {
			t.Errorf("%s has the range %v", name, o)
		}
	}
}

func TestDamagedBinariesAreRefused(t *testing.T) {
	whole := fixture("v1-quantized.wlm")
	for i := len(magic.NGram); i < len(whole); i++ {
		if _, err := parse(whole[:i]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("the first %d bytes give the error %v", i, err)
		}
		changed := []byte(whole)
		changed[i] ^= 1 << (i % 8)
		if _, err := parse(string(changed)); err == nil {
			t.Errorf("a change to byte %d went unnoticed", i)
		}
	}
	newer := []byte(whole)
	newer[versionOffset]++
	if _, err := parse(string(newer)); err == nil || !strings.Contains(err.Error(), "format version 2") {
		t.Errorf("a newer file gives the error %v", err)
	}
}

func TestChecksumsOfPartsCombine(t *testing.T) {
	data := []byte(fixture("small.arpa"))
	for size := 1; size <= len(data); size += 7 {
		if got, want := checksumInParts(data, size), crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)); got != want {
			t.Errorf("parts of %d bytes give %x, want %x", size, got, want)
		}
	}
}

func TestQuantizingErrsByHalfABinAtMost(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 3))
		exact, bits := must(parse(randomModel(random).arpa())), 2+random.IntN(15)
		rounded := must(parse(binaryOf(must(exact.Quantize(bits)))))
		tolerance := 5.0/float64(int(1)<<bits-1)/2 + 1e-6 // Random values span less than 5.
		for n := range exact.levels {
			want, got := &exact.levels[n], &rounded.levels[n]
			for entry := range want.count {
				p, b := got.probability(entry)-want.probability(entry), got.backoff(entry)-want.backoff(entry)
				if math.Abs(float64(p)) > tolerance || math.Abs(float64(b)) > tolerance || want.backoff(entry) == 0 && b != 0 ||
					got.children(entry) != want.children(entry) || got.lastWord(entry) != want.lastWord(entry) {
					t.Fatalf("seed %d, %d bits: entry %d of level %d differs (its values by %v and %v)", seed, bits, entry, n, p, b)
				}
			}
		}
	}
	if _, err := English().Quantize(17); err == nil {
		t.Error("17 bits were accepted")
	}
}

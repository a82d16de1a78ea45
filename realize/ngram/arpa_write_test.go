package ngram

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func arpaOf(m *Model) string {
	var text strings.Builder
	must(0, m.WriteARPA(&text))
	return text.String()
}

func TestWriteARPA(t *testing.T) {
	const text = "\\data\\\nngram 1=1\nngram 2=1\n\n\\1-grams:\n-0.1\t<unk>\t-1e-07\n\n\\2-grams:\n-1.2345678\t<unk> <unk>\n\n\\end\\\n"
	if got := arpaOf(must(parse(text))); got != text {
		t.Errorf("got %q, want %q", got, text)
	}
}

func TestWrittenARPAOpensAsTheSameModel(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 8))
		a, b := randomlyTrained(random), randomlyTrained(random)
		for _, m := range []*Model{a, must(Mix([]*Model{a, b}, []float64{1, 3}))} {
			if binaryOf(must(parse(arpaOf(m)))) != binaryOf(m) {
				t.Fatalf("seed %d: the model changed", seed)
			}
		}
	}
}

func TestWrittenARPAHasEveryPrefixAndKeepsItsScores(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 9))
		naive := randomModel(random)
		m := must(parse(naive.arpa()))
		if seed%2 == 0 {
			m = must(m.Quantize(4))
		}
		written := must(parse(arpaOf(m)))
		rows := naiveOf(written)
		for gram := range rows.rows {
			if end := strings.LastIndex(gram, " "); end > 0 && !rows.has(gram[:end]) {
				t.Fatalf("seed %d: %q has no prefix", seed, gram)
			}
		}
		for range 50 {
			sentence := strings.Join(pick(random, naive.words, random.IntN(9)), " ")
			if got, want := written.Score(sentence), m.Score(sentence); math.Abs(got-want) > 1e-4 {
				t.Fatalf("seed %d: %q scores %v, want %v", seed, sentence, got, want)
			}
		}
	}
}

func TestWriteARPAReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	must(0, reader.Close())
	for _, m := range []*Model{trained("a", 2), English()} {
		if err := m.WriteARPA(writer); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}

func TestWrittenARPAOfSeveralPages(t *testing.T) {
	for _, rows := range []int{pageRows, pageRows + 1, 3 * pageRows, 3*pageRows + 1} {
		var text strings.Builder
		for i := range rows - 1 {
			fmt.Fprintf(&text, "w%d ", i)
		}
		if m := trained(text.String(), 3); binaryOf(must(parse(arpaOf(m)))) != binaryOf(m) {
			t.Errorf("the model of %d bigrams changed", rows)
		}
	}
}

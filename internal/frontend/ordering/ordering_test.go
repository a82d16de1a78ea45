package ordering

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/realize"
)

func documentOf(sentences int) *Document {
	var all []string
	for i := range sentences {
		all = append(all, fmt.Sprint("Sentence ", i, "."))
	}
	return newDocument("a", 1, all)
}

func TestFoldsAreFewAndHoldWhatTheyTuneOn(t *testing.T) {
	for count, want := range map[int]string{
		18: "[]", 20: "[1-4:2 5-8:2 9-12:2 13-16:2 17-20:2]", 600: "[1-120:60 121-200:40]", 5000: "[1-200:100]",
	} {
		// Every other document is of no use, as too short or too long.
		var documents []*Document
		for i := range count {
			documents = append(documents, documentOf([]int{1, 2, MostTunedSentences + 1, MostTunedSentences}[i%4]))
		}
		var got []string
		for _, f := range foldsOf(documents) {
			got = append(got, fmt.Sprintf("%d-%d:%d", f.from, f.to, len(f.tuned)))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%d documents give %v, want %s", count, got, want)
		}
	}
}

func TestABagForgetsTheOrder(t *testing.T) {
	d := documentOf(8)
	reversed := slices.Clone(d.Sentences)
	slices.Reverse(reversed)
	bag, _ := NewBag(d)
	other, _ := NewBag(newDocument("a", 1, reversed))
	if !slices.Equal(bag.atoms, other.atoms) || slices.IsSorted(bag.atoms) {
		t.Errorf("the bags are %q and %q", bag.atoms, other.atoms)
	}
	if got := fmt.Sprint(other.Order(bag.Reference())); got != "[7 6 5 4 3 2 1 0]" {
		t.Errorf("got %s", got)
	}
	if _, err := NewBag(documentOf(MostSentences + 1)); err == nil {
		t.Error("a document past the limit was taken")
	}
}

func readCorpus(b *testing.B, name string) (documents []*Document) {
	if os.Getenv("WIDL_DATA") == "" {
		b.Skip("WIDL_DATA is not set")
	}
	file, err := os.Open(filepath.Join(os.Getenv("WIDL_DATA"), "ordering", name+".jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	reader, err := records.NewReader(name, file)
	if err != nil {
		b.Fatal(err)
	}
	for d, err := range Read(reader, false) {
		if err != nil {
			b.Fatal(err)
		}
		documents = append(documents, d)
	}
	return documents
}

// BenchmarkOrder finds lists for the test documents, under the default weights.
func BenchmarkOrder(b *testing.B) {
	for _, corpus := range []string{"earthquakes", "accidents"} {
		for _, k := range []int{1, 100} {
			b.Run(fmt.Sprint(corpus, "/k=", k), func(b *testing.B) {
				model, err := Train(readCorpus(b, corpus+"-train"))
				if err != nil {
					b.Fatal(err)
				}
				documents, proved := readCorpus(b, corpus+"-test"), 0
				var times []time.Duration
				for b.Loop() {
					for _, d := range documents {
						start := time.Now()
						bag, _ := NewBag(d)
						if result, _ := bag.Search(b.Context(), model, realize.Options{K: k, Timeout: 2 * time.Second}); result.Optimal {
							proved++
						}
						times = append(times, time.Since(start))
					}
				}
				slices.Sort(times)
				b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
				b.ReportMetric(1000*times[len(times)-1].Seconds(), "worst-ms")
				b.ReportMetric(float64(100*proved)/float64(len(times)), "proved-%")
			})
		}
	}
}

package ngram

import (
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

func newsText(b *testing.B) string {
	file := must(os.Open(dataPath(b, "news/train.txt.gz")))
	defer file.Close()
	return string(must(io.ReadAll(must(gzip.NewReader(file)))))
}

func runTrainer(b *testing.B, program string, arguments ...string) {
	if output, err := exec.CommandContext(b.Context(), program, arguments...).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
}

func runLmplz(b *testing.B, textPath, arpaPath string, options TrainOptions) {
	// Its default takes most of the machine's memory, and is slower.
	arguments := []string{"--memory", "500M", "--order", fmt.Sprint(options.Order), "--text", textPath, "--arpa", arpaPath}
	for _, threshold := range options.Prune {
		arguments = append(arguments, "--prune", fmt.Sprint(threshold))
	}
	runTrainer(b, "lmplz", arguments...)
}

// BenchmarkTrainNews goes from a text file to an ARPA file, beside lmplz or else IRSTLM.
func BenchmarkTrainNews(b *testing.B) {
	text := newsText(b)
	textPath, arpaPath := savedAs(b, "news.txt", text), filepath.Join(b.TempDir(), "news.arpa")
	for _, order := range []int{3, 5} {
		b.Run(fmt.Sprintf("order=%d/widl", order), func(b *testing.B) {
			for b.Loop() {
				file := must(os.Create(arpaPath))
				must(0, trained(string(must(os.ReadFile(textPath))), order).WriteARPA(file))
				must(0, file.Close())
			}
		})
		if _, err := exec.LookPath("lmplz"); err == nil {
			b.Run(fmt.Sprintf("order=%d/lmplz", order), func(b *testing.B) {
				for b.Loop() {
					runLmplz(b, textPath, arpaPath, TrainOptions{Order: order})
				}
			})
		} else if _, err := exec.LookPath("irstlm"); err == nil {
			b.Run(fmt.Sprintf("order=%d/irstlm", order), func(b *testing.B) {
				marked := savedAs(b, "marked.txt", withBoundaries(text))
				for b.Loop() {
					runTrainer(b, "irstlm", "tlm", "-tr="+marked, fmt.Sprint("-n=", order), "-lm=ikn", "-ps=no", "-o="+arpaPath)
				}
			})
		}
	}
}

// reportDifference gives the most by which a log10 probability or back-off differs. The n-grams must be the same.
func reportDifference(b *testing.B, m, reference *Model) {
	if m.header.Counts != reference.header.Counts {
		b.Fatalf("got %v n-grams, want %v", m.header.Counts, reference.header.Counts)
	}
	worst := 0.0
	for n := range m.levels {
		l, other := &m.levels[n], &reference.levels[n]
		for entry, words := range m.entries(n) {
			if reference.entryOf(words) != entry {
				b.Fatalf("the %d-grams differ", n+1)
			}
			worst = max(worst, math.Abs(float64(l.probability(entry)-other.probability(entry))))
			if n+1 < m.Order() {
				worst = max(worst, math.Abs(float64(l.backoff(entry)-other.backoff(entry))))
			}
		}
	}
	b.ReportMetric(worst*1e6, "worst-millionths")
}

func BenchmarkTrainAgreesWithReference(b *testing.B) {
	text, heldOut := newsText(b), dataLines(b, "news/heldout.txt")
	var m *Model
	for b.Loop() {
		m = trained(text, 3)
	}
	reportDifference(b, m, must(Open(dataPath(b, "news/trigram.arpa.gz"))))
	total, words := 0.0, 0
	for _, line := range heldOut {
		total, words = total+m.Score(line), words+len(strings.Fields(line))+1
	}
	b.ReportMetric(math.Pow(10, -total/float64(words)), "perplexity")
}

func BenchmarkTrainAgreesWithLmplz(b *testing.B) {
	if _, err := exec.LookPath("lmplz"); err != nil {
		b.Skip(err)
	}
	text := newsText(b)
	textPath, arpaPath := savedAs(b, "news.txt", text), filepath.Join(b.TempDir(), "news.arpa")
	for _, options := range []TrainOptions{
		{1, nil}, {2, nil}, {3, nil}, {4, nil}, {5, nil}, {6, nil}, {1, []int{2}}, {3, []int{1}}, {5, []int{0, 0, 1}}, {6, []int{1, 2, 2, 4}},
	} {
		b.Run(fmt.Sprintf("order=%d/prune=%v", options.Order, options.Prune), func(b *testing.B) {
			var m *Model
			for b.Loop() {
				m = trained(text, options.Order, options.Prune...)
			}
			runLmplz(b, textPath, arpaPath, options)
			reportDifference(b, m, must(Open(arpaPath)))
		})
	}
}

func BenchmarkTrainArticle(b *testing.B) {
	text := syntheticText(rand.New(rand.NewPCG(1, 1)), 500, 1e5)
	b.ReportAllocs()
	for b.Loop() {
		trained(text, 3)
	}
}

// peakHeap gives the most by which the heap grows during some work, garbage included.
func peakHeap(work func()) uint64 {
	heap := func() uint64 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	runtime.GC()
	before, done := heap(), make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for peak, ticks := before, time.Tick(5*time.Millisecond); ; peak = max(peak, heap()) {
		select {
		case <-done:
			return max(peak, heap()) - before
		case <-ticks:
		}
	}
}

func BenchmarkTrainScaling(b *testing.B) {
	for _, order := range []int{3, 6} {
		for _, words := range []int{1e6, 1e7} {
			b.Run(fmt.Sprintf("order=%d/words=%d", order, words), func(b *testing.B) {
				text, peak := syntheticText(rand.New(rand.NewPCG(1, 1)), words, 1e6), uint64(0)
				for b.Loop() {
					peak = max(peak, peakHeap(func() { must(0, trained(text, order).WriteARPA(io.Discard)) }))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*words), "ns/word")
				b.ReportMetric(float64(peak)/float64(words), "peak-B/word")
			})
		}
	}
}

// BenchmarkTrainWorstMemory has random words, so that hardly any n-gram repeats, or even any word.
func BenchmarkTrainWorstMemory(b *testing.B) {
	const words, sentenceWords = 2_000_000, 100
	for _, test := range []struct{ order, vocabularySize int }{{2, 30_000}, {3, 30_000}, {6, 30_000}, {3, math.MaxInt32}} {
		b.Run(fmt.Sprintf("order=%d/vocabulary=%d", test.order, test.vocabularySize), func(b *testing.B) {
			random, peak := rand.New(rand.NewPCG(1, 1)), uint64(0)
			sentences := func(yield func([]string) bool) {
				sentence := make([]string, sentenceWords)
				for range words / sentenceWords {
					for i := range sentence {
						sentence[i] = fmt.Sprint(random.IntN(test.vocabularySize))
					}
					if !yield(sentence) {
						return
					}
				}
			}
			for b.Loop() {
				peak = max(peak, peakHeap(func() { must(Train(sentences, TrainOptions{Order: test.order})) }))
			}
			b.ReportMetric(float64(peak)/words, "peak-B/word")
		})
	}
}

func BenchmarkMixNewsWithEnglish(b *testing.B) {
	models, heldOut := []*Model{trained(newsText(b), 3), English()}, strings.Join(dataLines(b, "news/heldout.txt"), "\n")
	b.Run("weights", func(b *testing.B) {
		for b.Loop() {
			must(MixWeights(models, sentencesOf(heldOut)))
		}
	})
	b.Run("mix", func(b *testing.B) {
		peak := uint64(0)
		for b.Loop() {
			peak = max(peak, peakHeap(func() { must(Mix(models, []float64{1, 1})) }))
		}
		b.ReportMetric(float64(peak)/1e6, "peak-MB")
	})
}

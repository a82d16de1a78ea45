//go:build unix

package ngram

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// These benchmarks take turns with KenLM's programs, or else IRSTLM's, and compare the best time of each.
// A ratio below 1 means that widl is quicker.

// A cost is in seconds.
type cost struct{ wall, cpu float64 }

func (c cost) less(other cost) cost { return cost{c.wall - other.wall, c.cpu - other.cpu} }

func (c *cost) keepBest(other cost) { c.wall, c.cpu = min(c.wall, other.wall), min(c.cpu, other.cpu) }

// costOf counts the processor time of this process and of its children.
func costOf(work func()) cost {
	now := func() (c cost) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			must(0, syscall.Getrusage(who, &usage))
			c.cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
		}
		return c
	}
	runtime.GC()
	before, start := now(), time.Now()
	work()
	return cost{time.Since(start).Seconds(), now().less(before).cpu}
}

// compete reports times in a unit, of which a second of work makes perSecond.
func compete(b *testing.B, unit string, perSecond float64, ours func(), peer func() cost) {
	best, peerBest := cost{math.Inf(1), math.Inf(1)}, cost{math.Inf(1), math.Inf(1)}
	for b.Loop() {
		best.keepBest(costOf(ours))
		peerBest.keepBest(peer())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best.wall*perSecond, "widl-"+unit)
	b.ReportMetric(peerBest.wall*perSecond, "peer-"+unit)
	b.ReportMetric(best.wall/peerBest.wall, "wall-ratio")
	b.ReportMetric(best.cpu/peerBest.cpu, "cpu-ratio")
}

// A peer is another toolkit. Its commands take paths.
type peer struct {
	name string
	// mark writes a text as the peer reads it.
	mark    func(text string) string
	compile func(arpa, binary string)
	score   func(model, text string)
}

func runPeer(b *testing.B, inputPath, program string, arguments ...string) string {
	input := must(os.Open(inputPath))
	defer input.Close()
	var complaints strings.Builder
	command := exec.CommandContext(b.Context(), program, arguments...)
	command.Stdin, command.Stderr = input, &complaints
	output, err := command.Output()
	if err != nil {
		b.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return string(output)
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func findPeer(b *testing.B) peer {
	if onPath("build_binary") && onPath("query") {
		return peer{
			name: "kenlm", mark: func(text string) string { return text },
			compile: func(arpa, binary string) { runPeer(b, os.DevNull, "build_binary", "probing", arpa, binary) },
			score:   func(model, text string) { runPeer(b, text, "query", "-v", "summary", model) },
		}
	}
	if !onPath("irstlm") {
		b.Skip("neither KenLM's programs nor irstlm is on PATH")
	}
	return peer{
		name: "irstlm", mark: withBoundaries,
		compile: func(arpa, binary string) { runPeer(b, os.DevNull, "irstlm", "compile-lm", arpa, binary) },
		score:   func(model, text string) { runPeer(b, os.DevNull, "irstlm", "compile-lm", model, "--eval="+text) },
	}
}

// newsARPA gives the news trigram, unzipped. IRSTLM needs its rows in the order that widl writes.
func newsARPA(b *testing.B, p peer) string {
	path := dataPath(b, "news/trigram.arpa.gz")
	if p.name == "irstlm" {
		return arpaOf(must(Open(path)))
	}
	return string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path))))))))
}

// compiledNews gives the news trigram opened from its exact binary, and the path of the peer's.
func compiledNews(b *testing.B, p peer) (*Model, string) {
	arpa, binary := savedAs(b, "news.arpa", newsARPA(b, p)), filepath.Join(b.TempDir(), "news.bin")
	p.compile(arpa, binary)
	return must(Open(savedAs(b, "news.wlm", binaryOf(must(Open(arpa)))))), binary
}

// heldOutText is long enough to outweigh the start of a process. It also gives the number of queries in it.
func heldOutText(b *testing.B) (text string, queries float64) {
	text = strings.Repeat(strings.Join(dataLines(b, "news/heldout.txt"), "\n")+"\n", 10)
	return text, float64(len(strings.Fields(text)) + strings.Count(text, "\n"))
}

// BenchmarkPeerLoading goes from an ARPA file to the score of one word.
func BenchmarkPeerLoading(b *testing.B) {
	p := findPeer(b)
	arpa, word := newsARPA(b, p), savedAs(b, "word.txt", p.mark("the\n"))
	for _, path := range []string{savedAs(b, "news.arpa", arpa), savedAs(b, "news.arpa.gz", gzipped(arpa))} {
		b.Run(p.name+"/"+filepath.Base(path), func(b *testing.B) {
			compete(b, "ms", 1e3, func() { must(Open(path)).Score("the") }, func() cost { return costOf(func() { p.score(path, word) }) })
		})
	}
}

// BenchmarkPeerText goes from a text file to its total score, on one core. The peer's time to load is taken off.
func BenchmarkPeerText(b *testing.B) {
	p := findPeer(b)
	text, queries := heldOutText(b)
	m, binary := compiledNews(b, p)
	path, marked, word := savedAs(b, "text.txt", text), savedAs(b, "marked.txt", p.mark(text)), savedAs(b, "word.txt", p.mark("the\n"))
	b.Run(p.name, func(b *testing.B) {
		compete(b, "ns/word", 1e9/queries, func() {
			for line := range strings.Lines(string(must(os.ReadFile(path)))) {
				m.Score(line)
			}
		}, func() cost {
			return costOf(func() { p.score(binary, marked) }).less(costOf(func() { p.score(binary, word) }))
		})
		b.ReportMetric(float64(len(m.data))/float64(must(os.Stat(binary)).Size()), "size-ratio")
	})
}

// BenchmarkPeerIDs scores words that have been looked up already, a sentence at a time.
func BenchmarkPeerIDs(b *testing.B) {
	p := findPeer(b)
	if p.name != "kenlm" || !onPath("kenlm_benchmark") {
		b.Skip("kenlm_benchmark is not on PATH")
	}
	text, queries := heldOutText(b)
	m, binary := compiledNews(b, p)
	peerIDs := savedAs(b, "ids", runPeer(b, savedAs(b, "text.txt", text), "kenlm_benchmark", "--vocab", "--model", binary))
	var sentences [][]uint32
	for words := range sentencesOf(text) {
		sentences = append(sentences, m.heldOutIDs(words)[1:])
	}
	compete(b, "ns/word", 1e9/queries, func() {
		for _, ids := range sentences {
			for past := newHistory(m.begin); len(ids) > 0; ids = ids[min(runWords, len(ids)):] {
				m.scoreRun(&past, ids[:min(runWords, len(ids))])
			}
		}
	}, func() (c cost) {
		_, times, _ := strings.Cut(runPeer(b, peerIDs, "kenlm_benchmark", "--query", "--threads", "1", "--model", binary), "Excluding load, ")
		must(fmt.Sscanf(times, "CPU: %g Wall: %g", &c.cpu, &c.wall))
		return c
	})
}

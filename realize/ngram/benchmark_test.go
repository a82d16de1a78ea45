package ngram

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/scoring"
)

func BenchmarkOpenARPA(b *testing.B) {
	path := dataPath(b, "news/trigram.arpa.gz")
	var m *Model
	for b.Loop() {
		m = must(Open(path))
	}
	b.ReportMetric(float64(len(m.data)), "model-bytes")
}

func BenchmarkFirstEnglish(b *testing.B) {
	for b.Loop() {
		must(view(englishData))
	}
}

func BenchmarkScore(b *testing.B) {
	m, lines := must(Open(dataPath(b, "news/trigram.arpa.gz"))), dataLines(b, "news/heldout.txt")
	queries := len(strings.Fields(strings.Join(lines, " "))) + len(lines)
	for b.Loop() {
		for _, line := range lines {
			m.Score(line)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*queries), "ns/word")
}

// BenchmarkBagTable binds a bag of 25 words and reads each from every state.
func BenchmarkBagTable(b *testing.B) {
	atoms := slices.Compact(slices.Sorted(strings.FieldsSeq(
		"the police said on monday that two men had been arrested after a fire in one of their old buildings was put out by people")))
	states := 0
	for b.Loop() {
		states = explore(English().Bind(scoring.Request{Atoms: atoms}), len(atoms), func(scoring.State, int, scoring.Transition) {})
	}
	b.ReportMetric(float64(states*len(atoms)), "pairs")
}

func BenchmarkBindMillionAtoms(b *testing.B) {
	m, atoms := English(), make([]string, 1_000_000)
	for i := range atoms {
		atoms[i] = fmt.Sprintf("%s x%d", m.vocabulary.spelling(uint32(i)%m.vocabulary.size), i)
	}
	for b.Loop() {
		m.Bind(scoring.Request{Atoms: atoms})
	}
}

// BenchmarkEverydayClauses reports how many clauses the embedded model restores from their bags.
func BenchmarkEverydayClauses(b *testing.B) {
	clauses, restored := dataLines(b, "clauses/everyday-3-7.txt"), 0
	for b.Loop() {
		restored = 0
		for _, clause := range clauses {
			if bestOrder(English(), clause) == clause {
				restored++
			}
		}
	}
	b.ReportMetric(float64(restored), "restored")
	b.ReportMetric(float64(len(clauses)), "clauses")
}

// BenchmarkOpenLargeBinary opens 500 MB that the system has in its cache. Only the size matters, so most
// of the file is padding.
func BenchmarkOpenLargeBinary(b *testing.B) {
	path := savedAs(b, "large.wlm", paddedBinary(500e6))
	for b.Loop() {
		must(Open(path))
	}
}

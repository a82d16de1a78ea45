package ngram

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(content string) (*Model, error) {
	return read("m.arpa", bufio.NewReader(strings.NewReader(content)))
}

func fixture(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }

func gzipped(content string) string {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	must(w.Write([]byte(content)))
	must(0, w.Close())
	return buffer.String()
}

func binaryOf(m *Model) string {
	var buffer strings.Builder
	must(m.WriteTo(&buffer))
	return buffer.String()
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func dataPath(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("WIDL_DATA")
	if folder == "" {
		tb.Skip("WIDL_DATA does not name the folder of benchmark data")
	}
	return filepath.Join(folder, name)
}

func dataLines(tb testing.TB, name string) []string {
	tb.Helper()
	return strings.Split(strings.TrimSpace(string(must(os.ReadFile(dataPath(tb, name))))), "\n")
}

// smallScores are worked out from testdata/small.arpa by the back-off rule.
var smallScores = map[string]float64{
	"":               -0.5 - 1,
	"the cat didn't": -0.5 - 0.25 - 0.125 - 0.375,
	"The CAT didn’t": -0.5 - 0.25 - 0.125 - 0.375,
	"cat the café":   (-0.5 - 1.5) + (0.125 - 1.25) - 0.0625 - 1,
	"the cafe\u0301": -0.5 + (-0.125 - 1) - 1,
	"the CAFE\u0301": -0.5 + (-0.125 - 1) - 1,
	"Rome":           (-0.5 - 2.5) - 1,
	"rome":           (-0.5 - 3) - 1,
	"<s>":            (-0.5 - 3) - 1,
	"</S>":           (-0.5 - 3) - 1,
}

func checkSmallScores(t *testing.T, m *Model) {
	t.Helper()
	for sentence, want := range smallScores {
		if got := m.Score(sentence); !near(got, want) {
			t.Errorf("Score(%q) = %v, want %v", sentence, got, want)
		}
	}
}

// A naiveModel is the back-off rule over a map.
type naiveModel struct {
	order int
	words []string
	rows  map[string]naiveRow
}

type naiveRow struct{ probability, backoff float64 }

// randomModel has n-grams without their shorter forms, and back-offs of either sign. It may lack markers.
func randomModel(random *rand.Rand) naiveModel {
	m := naiveModel{order: 1 + random.IntN(7), rows: map[string]naiveRow{}}
	for i := range []int{1, 2, 3, 5, 8, 150}[random.IntN(6)] {
		m.words = append(m.words, fmt.Sprint("w", i))
	}
	all := slices.Clone(m.words)
	for _, marker := range []string{beginWord, endWord, unknownWord} {
		if random.IntN(6) > 0 {
			all = append(all, marker)
		}
	}
	add := func(words ...string) {
		row := naiveRow{probability: float64(-5 * random.Float32())}
		if random.IntN(3) > 0 {
			row.backoff = float64(3*random.Float32() - 2)
		}
		m.rows[strings.Join(words, " ")] = row
	}
	for _, word := range all {
		add(word)
	}
	for length := 2; length <= m.order; length++ {
		for range random.IntN(12 * len(all)) {
			add(pick(random, all, length)...)
		}
	}
	return m
}

func pick(random *rand.Rand, from []string, count int) []string {
	picked := make([]string, count)
	for i := range picked {
		picked[i] = from[random.IntN(len(from))]
	}
	return picked
}

func (m naiveModel) arpa() string {
	sections := make([][]string, m.order)
	for _, words := range slices.Sorted(maps.Keys(m.rows)) {
		n, row := strings.Count(words, " "), m.rows[words]
		sections[n] = append(sections[n], fmt.Sprintf("%v\t%s\t%v\n", row.probability, words, row.backoff))
	}
	var counts, body strings.Builder
	for n, section := range sections {
		fmt.Fprintf(&counts, "ngram %d=%d\n", n+1, len(section))
		fmt.Fprintf(&body, "\\%d-grams:\n%s", n+1, strings.Join(section, ""))
	}
	return "\\data\\\n" + counts.String() + body.String() + "\\end\\\n"
}

func (m naiveModel) has(words string) bool {
	_, found := m.rows[words]
	return found
}

// last scores the last of some words, given the others.
func (m naiveModel) last(words []string) float64 {
	words = words[max(0, len(words)-m.order):]
	if row, found := m.rows[strings.Join(words, " ")]; found {
		return row.probability
	}
	if len(words) == 1 {
		return -100
	}
	return m.rows[strings.Join(words[:len(words)-1], " ")].backoff + m.last(words[1:])
}

// read adds a text to a history, and scores it.
func (m naiveModel) read(history *[]string, text string) float64 {
	total := 0.0
	for word := range strings.FieldsSeq(text) {
		if !m.has(word) {
			word = unknownWord
		}
		*history = append(*history, word)
		total += m.last(*history)
	}
	return total
}

package metric

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func scoreOf(m Metric, candidate, reference string) float64 {
	return m.Score(m.Count(candidate, reference))
}

func TestThesisTable71(t *testing.T) {
	for _, c := range []struct {
		order     string
		tau, bleu float64
	}{
		{"1 2 3 4 5 6 7 8 10 9", 0.96, 80}, // The thesis cuts 43/45 off at 0.95.
		{"10 2 3 4 5 6 7 8 9 1", 0.24, 80},
		{"1 3 2 6 5 4 7 8 9 10", 0.82, 33},
	} {
		const reference = "1 2 3 4 5 6 7 8 9 10"
		tau, bleu := scoreOf(Tau, c.order, reference), scoreOf(BLEU, c.order, reference)
		if math.Abs(tau-c.tau) > 0.005 || math.Abs(bleu-c.bleu) > 0.5 {
			t.Errorf("%s: got %g and %g, want %g and %g", c.order, tau, bleu, c.tau, c.bleu)
		}
	}
}

func TestSingleTexts(t *testing.T) {
	for _, c := range []struct {
		metric               Metric
		candidate, reference string
		want                 float64
	}{
		{Tau, "c b a", "a b c", -1},
		{Tau, "a b a", "a b a", 1},
		{Tau, "a a b", "a b a", 1. / 3},
		{Tau, "a b", "a b c", -1. / 3},
		{Tau, "a x b", "a b", -1. / 3},
		{Tau, "", "a b", -1},
		{ROUGE1, "u s troops leave", "U.S.-led troops stay!", 60},
		{ROUGE1, "the the the", "the cat saw the dog", 40},
		{ROUGE1, "cafe\u0301\u00a0opens", "CAFÉ opens", 100},
		{ROUGE2, "a b , c x", "a b c d e", 50},
		{ROUGE2, "", "a b", 0},
		{BLEU, "a b c d", "a b c d e f", 100 * math.Exp(-0.5)},
		{Exact, "a  b", "a b", 100},
		{Exact, "x", "a b", 0},
	} {
		if got := scoreOf(c.metric, c.candidate, c.reference); !(math.Abs(got-c.want) < 1e-9) {
			t.Errorf("%s of %q against %q: got %g, want %g", c.metric.Name(), c.candidate, c.reference, got, c.want)
		}
	}
}

func TestTooShortReferencesAreLeftOut(t *testing.T) {
	for m, want := range map[Metric]float64{ROUGE2: 100, Tau: 1} {
		if got := Total(m, CountAll(m, []string{"a b", "x"}, []string{"a b", "a"})); got != want {
			t.Errorf("%s: got %g, want %g", m.Name(), got, want)
		}
	}
}

func TestNearMissesGuideButNeverOutweighARightText(t *testing.T) {
	if near, far := scoreOf(Exact, "a x", "a b"), scoreOf(Exact, "x y", "a b"); near <= far {
		t.Errorf("a near miss scores %g, and a far one %g", near, far)
	}
	for _, size := range []int{1, 10, 50_000} {
		nearMisses := slices.Repeat([]Stats{Exact.Count("a b c d e f g x", "a b c d e f g h")}, size)
		oneRight := append(slices.Repeat([]Stats{Exact.Count("x", "a")}, size-1), Exact.Count("a", "a"))
		if near, right := Total(Exact, nearMisses), Total(Exact, oneRight); near >= right {
			t.Errorf("%d near misses score %g, and one right text %g", size, near, right)
		}
	}
}

func TestBootstrapAgreesWithTheBinomialInterval(t *testing.T) {
	texts := slices.Repeat([]Stats{ROUGE1.Count("a", "a"), ROUGE1.Count("b", "a")}, 200)
	got := Bootstrap(ROUGE1, texts, 1)
	const margin = 1.96 * 50 / 20
	if got.Score != 50 || math.Abs(got.Low-(50-margin)) > 0.7 || math.Abs(got.High-(50+margin)) > 0.7 {
		t.Errorf("got %v, want 50 ± %g", got, margin)
	}
	if again := Bootstrap(ROUGE1, texts, 1); again != got {
		t.Errorf("one seed gave %v and %v", got, again)
	}
	if none := Bootstrap(BLEU, nil, 1); none != (Estimate{}) {
		t.Errorf("no texts gave %v", none)
	}
}

// BenchmarkLeadBaseline gives ROUGE for the first ten words, split at white space, of each test article.
func BenchmarkLeadBaseline(b *testing.B) {
	folder := os.Getenv("WIDL_DATA")
	if folder == "" {
		b.Skip("WIDL_DATA is not set")
	}
	file, err := os.Open(filepath.Join(folder, "news", "headlines-test.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	var leads, headlines []string
	for articles := json.NewDecoder(file); articles.More(); {
		var article struct{ Headline, Text string }
		if err := articles.Decode(&article); err != nil {
			b.Fatal(err)
		}
		words := strings.Fields(article.Text)
		leads, headlines = append(leads, strings.Join(words[:min(10, len(words))], " ")), append(headlines, article.Headline)
	}
	for b.Loop() {
		for _, m := range []Metric{ROUGE1, ROUGE2} {
			b.ReportMetric(Bootstrap(m, CountAll(m, leads, headlines), 1).Score, m.Name())
		}
	}
}

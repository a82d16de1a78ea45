package ngram

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// withBoundaries writes a text as IRSTLM reads it.
func withBoundaries(text string) string {
	var marked strings.Builder
	for words := range sentencesOf(text) {
		fmt.Fprintln(&marked, beginWord, strings.Join(words, " "), endWord)
	}
	return marked.String()
}

func savedAs(tb testing.TB, name, content string) string {
	path := filepath.Join(tb.TempDir(), name)
	must(0, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestIRSTLMAgreesOnWrittenARPA(t *testing.T) {
	if _, err := exec.LookPath("irstlm"); err != nil && os.Getenv("WIDL_REQUIRE_IRSTLM") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	random := rand.New(rand.NewPCG(1, 10))
	text, other := syntheticText(random, 5000, 300), syntheticText(random, 2000, 600)
	heldOut := syntheticText(random, 600, 400) + "\n" + text[:strings.LastIndex(text[:1000], " ")]
	withoutPrefixes := naiveOf(trained(text, 3))
	for gram := range withoutPrefixes.rows {
		if strings.Count(gram, " ") == 1 && strings.HasSuffix(gram, "1") {
			delete(withoutPrefixes.rows, gram)
		}
	}
	// It prints each word's score to two decimals.
	wordScore := regexp.MustCompile(`\[\d+-gram\] (\S+)`)
	for name, m := range map[string]*Model{
		"unigrams":         trained(text, 1),
		"trigrams":         trained(text, 3),
		"pruned 6-grams":   trained(text, 6, 0, 0, 1),
		"no 5-grams":       trained("w1 w2", 5),
		"mixed":            must(Mix([]*Model{trained(text, 2), trained(other, 4, 1)}, []float64{1, 1})),
		"quantized":        must(trained(text, 3).Quantize(8)),
		"without prefixes": must(parse(withoutPrefixes.arpa())),
	} {
		t.Run(name, func(t *testing.T) {
			// With one word more in the language than in the model, an unknown word is charged just <unk>.
			output, err := exec.CommandContext(t.Context(), "irstlm", "compile-lm", savedAs(t, "m.arpa", arpaOf(m)), "--debug=2",
				"--eval="+savedAs(t, "held-out.txt", withBoundaries(heldOut)), fmt.Sprint("--dub=", m.vocabulary.size+1)).CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			scores := wordScore.FindAllSubmatch(output, -1)
			for sentence := range sentencesOf(heldOut) {
				words := m.heldOutIDs(sentence)
				for i := 1; i < len(words); i++ {
					if len(scores) == 0 {
						t.Fatalf("there are too few scores in %s", output)
					}
					got, want := must(strconv.ParseFloat(string(scores[0][1]), 64)), m.scoreLast(words[:i+1])
					if scores = scores[1:]; !(math.Abs(got-want) < 0.0051) {
						t.Fatalf("word %d of %q scores %v, want %v", i, sentence, got, want)
					}
				}
			}
		})
	}
}

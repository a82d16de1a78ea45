package ngram

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/system/unzip"
)

// edited gives testdata/small.arpa after some replacements.
func edited(oldAndNew ...string) string {
	return strings.NewReplacer(oldAndNew...).Replace(fixture("small.arpa"))
}

// inPieces gives a reader whose every read is short, which makes for many batches.
func inPieces(content string, size int) io.Reader {
	var pieces []io.Reader
	for piece := range slices.Chunk([]byte(content), size) {
		pieces = append(pieces, bytes.NewReader(piece))
	}
	return io.MultiReader(pieces...)
}

func TestSpellingsOfOneARPAFile(t *testing.T) {
	clean := binaryOf(must(parse(edited())))
	for name, content := range map[string]string{
		"spaces":              edited("\t", "  "),
		"padded counts":       edited("ngram ", "ngram   ", "=", " =     "),
		"CRLF":                edited("\n", "\r\n"),
		"trailing spaces":     edited("\n", " \t\n"),
		"no blank lines":      edited("\n\n", "\n"),
		"no last newline":     strings.TrimSpace(edited()),
		"text around":         "Beginning of data mark: \\data\\\nngram 1=nr\n\\1-grams:\n" + edited() + "Thank you.\n",
		"byte-order mark":     "\uFEFF" + edited(),
		"decomposed":          edited("é", "e\u0301"),
		"curly apostrophes":   edited("'", "’"),
		"<UNK>":               edited("<unk>", "<UNK>"),
		"-inf":                edited("-99", "-inf"),
		"underflow":           edited("-99", "-1e999"),
		"exponents":           edited("-0.0625", "-6.25E-02"),
		"back-off at the top": edited("<s> the cat\n", "<s> the cat\t-7\n"),
		"gzip":                gzipped(edited()),
	} {
		t.Run(name, func(t *testing.T) {
			m := must(parse(content))
			checkSmallScores(t, m)
			if binaryOf(m) != clean || len(m.Warnings()) > 0 {
				t.Errorf("the model differs from the clean one; its warnings are %q", m.Warnings())
			}
		})
	}
}

func TestOddModels(t *testing.T) {
	for _, c := range []struct {
		name, content, sentence string
		log10                   float64
		warning                 string
	}{
		{"no <unk>", edited("<unk>", "dog"), "zebra", -101.5, "no <unk>"},
		{"no </s>", edited("</s>", "dog"), "the", -0.5, "no </s>"},
		{"no <s>", edited("<s>", "dog"), "the", -2.5, "no <s>"},
		{"repeated bigram", edited("-1\tthe café", "-0.25 <s> the"), "the", -1.5, "1 of the 2-grams repeat"},
		{"both apostrophes", edited("Rome", "didn’t"), "didn’t", -2.625, "1 of the 1-grams repeat"},
		{"Latin-1", edited("é", "\xe9"), "café", -4.5, "not UTF-8 and will match no text, the first on line 13"},
		{"back-off of -inf", edited("0.125\n-1.75", "-inf\n-1.75"), "cat", -102, ""},
		{"empty top order", edited("3=3", "3=3\nngram 4=0", `\end`, "\\4-grams:\n\\end"), "the cat didn't", -1.25, ""},
		{"absent top order", edited("3=3", "3=3\nngram 4=0"), "the cat didn't", -1.25, ""},
		{"order 1", "\\data\\\nngram 1=3\n\\1-grams:\n-1 <s> -5\n-2 </s>\n-4 <unk> -5\n\\end\\", "a b", -10, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := must(parse(c.content))
			if got := m.Score(c.sentence); !near(got, c.log10) {
				t.Errorf("Score(%q) = %v, want %v", c.sentence, got, c.log10)
			}
			if got := strings.Join(m.Warnings(), "\n"); !strings.Contains(got, c.warning) || c.warning == "" && got != "" {
				t.Errorf("the warnings are %q, want %q", got, c.warning)
			}
		})
	}
}

func TestBadModels(t *testing.T) {
	wrongChecksum := []byte(gzipped(edited()))
	wrongChecksum[len(wrongChecksum)-6]++
	for _, c := range []struct{ content, want string }{
		{"", "m.arpa: this is not a language model"},
		{"some text\n", "m.arpa: this is not a language model"},
		{strings.Repeat("x", 2*maxLineBytes), "m.arpa:1: this is not an ARPA file"},
		{edited("2=5", "2=4"), "m.arpa:21: there are more 2-grams than the 4"},
		{edited("3=3", "3=4"), "m.arpa:28: there are 3 3-grams, but the header counts 4"},
		{edited("2=5", "2=2000000000"), "m.arpa:23: there are 5 2-grams, but the header counts 2000000000"},
		{edited("2=5", "2=99999999999999999999999"), "m.arpa:3: a model can hold at most"},
		{edited("2=5", "2=-5"), `m.arpa:3: expected "ngram 2=COUNT"`},
		{edited("ngram 3=3\n", ""), `m.arpa:22: expected \end\`},
		{edited(`\2-grams`, `\3-grams`), `m.arpa:16: expected \2-grams:`},
		{edited("1=8", "1=0"), "m.arpa:6: the model has no words"},
		{edited("-2.5", "nan"), `m.arpa:14: the probability "nan" is not a number`},
		{edited("-2.5", "-2,5"), `m.arpa:14: the probability "-2,5" is not a number`},
		{edited("Rome", "Rome -nan"), `m.arpa:14: the back-off "-nan" is not a number`},
		{edited("Rome", "Rome inf"), `m.arpa:14: the back-off "inf" is too large`},
		{edited("\tthe café", "\tthe"), "m.arpa:21: expected a probability, a 2-gram"},
		{edited("\tthe café", "\tthe dog"), `m.arpa:21: the word "dog" is not among the 1-grams`},
		{string(wrongChecksum), "m.arpa:28: gzip: invalid checksum"},
		{"mmap lm http://kheafield.com/code format version 5\n\x00", "m.arpa: this is a KenLM binary model; widl needs the ARPA file"},
		{gzipped("Trie Language Model\x03"), "m.arpa: this is a Sphinx binary model; widl needs it as an ARPA file"},
		{"\xff\xfe\\\x00d\x00", "m.arpa: the file is UTF-16"},
	} {
		if _, err := parse(c.content); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got the error %v, want %s", err, c.want)
		}
	}
}

func TestTheFirstBadLineIsBlamed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	lines := strings.Split(arpaOf(trained(syntheticText(random, 500, 50), 3)), "\n")
	for range 100 {
		spoilt, first := slices.Clone(lines), len(lines)
		for range 5 {
			if i := random.IntN(len(lines)); strings.HasPrefix(lines[i], "-") {
				spoilt[i], first = "x"+lines[i], min(first, i)
			}
		}
		_, err := readARPA("m.arpa", inPieces(strings.Join(spoilt, "\n"), 1+random.IntN(1000)))
		if want := fmt.Sprintf(`m.arpa:%d: the probability "x`, first+1); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Fatalf("got the error %v, want %s", err, want)
		}
	}
}

func TestNumbersAreRoundedAsByStrconv(t *testing.T) {
	texts := []string{"0", "-0", "5.", ".5", "-", "1.2.3", "1.5e3", "12.5"}
	random := rand.New(rand.NewPCG(1, 5))
	for range 20_000 {
		low := -10 * random.Float32()
		halfway := (float64(low) + float64(math.Nextafter32(low, 0))) / 2
		texts = append(texts, strconv.FormatFloat(halfway, 'f', random.IntN(18), 64))
	}
	for _, text := range texts {
		got, err := parseLog10([]byte(text), "number")
		if want, wantErr := strconv.ParseFloat(text, 32); math.Float32bits(got) != math.Float32bits(float32(want)) || (err == nil) != (wantErr == nil) {
			t.Errorf("%s gives %v and %v, want %v", text, got, err, want)
		}
	}
}

func TestLongSentencesScoreAsWordByWord(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 6))
		naive := randomModel(random)
		m := must(parse(naive.arpa()))
		words := pick(random, append(naive.words, "zebra", "W0", "w0é", "w0\x01", "\xa0", beginWord, endWord), max(int(seed%4*runWords+seed/4%3)-1, 0))
		sentence := ""
		for _, word := range words {
			sentence += word + pick(random, []string{" ", " ", "  ", "\t", "\r\n", "\u00a0", " \u2003"}, 1)[0]
		}
		if seed%3 == 0 {
			sentence = " " + strings.TrimSpace(sentence)
		}
		want := 0.0
		for _, step := range m.Account(sentence, false) {
			want += step.Log10 + step.Backoff
		}
		if got := m.Score(sentence); !near(got, want) {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestARPACutShortAnywhere(t *testing.T) {
	want := regexp.MustCompile(`^m\.arpa:[1-9]\d*: .*cut short`)
	for content, shortest := range map[string]int{strings.TrimSpace(edited()): len(`\data\`), gzipped(edited()): len(unzip.Magic)} {
		for length := shortest; length < len(content); length++ {
			if _, err := parse(content[:length]); err == nil || !want.MatchString(err.Error()) {
				t.Errorf("%q gives the error %v", content[:length], err)
			}
		}
	}
}

func TestKnows(t *testing.T) {
	m := must(parse(edited()))
	for word, want := range map[string]bool{
		"cat": true, "Cat": true, "Rome": true, "DIDN’T": true,
		"rome": false, "<s>": false, "</s>": false, "<unk>": false, "": false,
	} {
		if m.Knows(word) != want {
			t.Errorf("Knows(%q) is not %v", word, want)
		}
	}
}

func TestModelsOfOtherToolkits(t *testing.T) {
	for _, line := range dataLines(t, "arpa/expected.jsonl") {
		var want struct {
			Model, Text string
			Log10       float64
		}
		must(0, json.Unmarshal([]byte(line), &want))
		m, err := Open(dataPath(t, "arpa/"+want.Model))
		if err != nil {
			t.Error(err)
		} else if got := m.Score(want.Text); math.Abs(got-want.Log10) > 1e-4 {
			t.Errorf("%s scores %q %v, want %v", want.Model, want.Text, got, want.Log10)
		}
	}
	if warnings := must(Open(dataPath(t, "arpa/irstlm-no-end-mark.arpa"))).Warnings(); len(warnings) != 1 {
		t.Errorf("got the warnings %q, want one about </s>", warnings)
	}
}

func TestNewsPerplexityIsKenLMs(t *testing.T) {
	m := must(Open(dataPath(t, "news/trigram.arpa.gz")))
	total, words := 0.0, 0
	for _, line := range dataLines(t, "news/heldout.txt") {
		total, words = total+m.Score(line), words+len(strings.Fields(line))+1
	}
	if got := math.Pow(10, -total/float64(words)); math.Abs(got-373.20) > 0.005 {
		t.Errorf("the perplexity is %v, want 373.20", got)
	}
}

package neural

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/system/hub"
)

const tinyModels = "../../../testdata/neural"

func mustOpen(tb testing.TB, folder string) *Model {
	tb.Helper()
	m, err := Open(os.DirFS(folder), ".")
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func tiny(t *testing.T, name string) *Model { return mustOpen(t, filepath.Join(tinyModels, name)) }

// compareWithTransformers takes a file that internal/dev/neural/expect.py wrote.
func compareWithTransformers(t *testing.T, m *Model, expected string, tolerance float64) {
	data, err := os.ReadFile(expected)
	if err != nil {
		t.Fatal(err)
	}
	texts, compared, worst := 0, 0, 0.0
	for line := range bytes.Lines(data) {
		var want struct {
			Text   string
			Tokens []int32
			Log10  []float64
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		tokens := m.tokenizer.Append(nil, m.tokenizer.Lead+want.Text)
		if !slices.Equal(tokens, want.Tokens) {
			t.Errorf("%q has the tokens\n%v, want\n%v", want.Text, tokens, want.Tokens)
			continue
		}
		var queries []scoring.Query
		for at := range tokens {
			queries = append(queries, scoring.Query{Prefix: tokens[:at], Next: tokens[at : at+1]})
		}
		answers, err := m.Predict(t.Context(), queries)
		if err != nil {
			t.Fatal(err)
		}
		for at, answer := range answers {
			worst = max(worst, math.Abs(answer[0]-want.Log10[at]))
		}
		texts, compared = texts+1, compared+len(tokens)
	}
	if t.Logf("%d texts, %d tokens, worst difference %.5f", texts, compared, worst); worst > tolerance || compared == 0 {
		t.Fail()
	}
}

func TestTinyModelsAgreeWithTransformers(t *testing.T) {
	for _, name := range []string{"smol", "llama2", "llama3"} {
		t.Run(name, func(t *testing.T) {
			compareWithTransformers(t, tiny(t, name), filepath.Join(tinyModels, name+".jsonl"), 0.002)
		})
	}
}

// WIDL_NEURAL_EXPECTED may name other texts' values.
func TestARealModelAgreesWithTransformers(t *testing.T) {
	if os.Getenv("WIDL_REQUIRE_NEURAL") == "" {
		t.Skip("`make test-neural` fetches the model and runs this")
	}
	folder, err := hub.Find("HuggingFaceTB/SmolLM2-135M")
	if err != nil {
		t.Fatal(err)
	}
	m := mustOpen(t, folder)
	compareWithTransformers(t, m, cmp.Or(os.Getenv("WIDL_NEURAL_EXPECTED"), filepath.Join(tinyModels, "SmolLM2-135M.jsonl")), 0.002)
	for good, bad := range map[string]string{
		"the list of open invoices is attached": "the list of open invoices are attached",
		"your order has been shipped":           "your order has been shipped to",
	} {
		if scores := mustScore(t, m, good, bad); scores[0] <= scores[1] {
			t.Errorf("%q loses to %q: %v", good, bad, scores)
		}
	}
}

func mustScore(t *testing.T, m *Model, texts ...string) []float64 {
	t.Helper()
	scores, err := m.ScoreSentences(t.Context(), texts, false)
	if err != nil {
		t.Fatal(err)
	}
	return scores
}

func TestTheModelReadsProse(t *testing.T) {
	m := tiny(t, "smol")
	for _, c := range []struct {
		language      language.Tag
		context, text string
		fragment      bool
		want          string
		ends          bool
	}{
		{text: "yes , i 'm ( still ) here .", want: "Yes, I'm (still) here."},
		{text: "i do", want: "I do", ends: true},
		{text: "( is it ? )", want: "(Is it?)"},
		{text: "the cat", fragment: true, want: " the cat"},
		{context: " Hello. ", text: "yes", want: "Hello. Yes", ends: true},
		{context: "Q: Why?\r\n", text: "so .", want: "Q: Why?\nSo."},
		{language: language.Italian, text: "ecco i libri", want: "Ecco i libri", ends: true},
	} {
		reader := m.reading(c.language, c.context)
		tokens, err := reader.Tokenize(c.text, c.fragment, true)
		want := m.tokenizer.Append(nil, c.want)
		if c.ends {
			want = append(want, scoring.EndToken)
		}
		if got := slices.Concat(reader.start[1:], tokens); err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v is read as %q, %v, want %v (%v)", c, reader.prose(c.text, c.fragment), got, want, err)
		}
	}
}

func TestNoFinalStopCostsNoMoreThanAnyStop(t *testing.T) {
	for _, name := range []string{"smol", "llama2", "llama3"} {
		if scores := mustScore(t, tiny(t, name), "the cat", "the cat .", "the cat ?", "the cat !"); scores[0] <= slices.Max(scores[1:]) {
			t.Errorf("%s: %v", name, scores)
		}
	}
}

func TestASpecialTokensSpellingIsText(t *testing.T) {
	m := tiny(t, "smol")
	if tokens, _ := m.Tokenize("a </s> <s>", false, false); slices.Contains(tokens, 1) || slices.Contains(tokens, 2) {
		t.Errorf("got %v", tokens)
	}
}

func TestAnAccountAddsUpToTheScore(t *testing.T) {
	for _, name := range []string{"smol", "llama2"} {
		m, text := tiny(t, name).reading(language.English, "Hello."), "yes , the café did n't open"
		var words []string
		total := 0.0
		for _, step := range m.Account(text, false) {
			words, total = append(words, step.Word), total+step.Log10
		}
		if got := strings.Join(words, "|"); got != "Yes,|the|café|didn't|open|</s>" || math.Abs(total-mustScore(t, m, text)[0]) > 1e-9 {
			t.Errorf("%s: %s adds up to %g", name, got, total)
		}
	}
}

func TestALongTextOrContextIsRefused(t *testing.T) {
	m := tiny(t, "smol")
	for _, size := range []int{300, 1 << 20} {
		long := strings.Repeat("q ", size)
		_, textErr := m.ScoreSentences(t.Context(), []string{long}, false)
		_, contextErr := m.reading(language.English, long).ScoreSentences(t.Context(), []string{"a"}, false)
		for _, err := range []error{textErr, contextErr} {
			if err == nil || !strings.Contains(err.Error(), "limit of 256 tokens") {
				t.Errorf("%d words: %v", size, err)
			}
		}
	}
}

func TestACancelledCallLeavesTheCacheSound(t *testing.T) {
	m := tiny(t, "smol")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 20 {
		if _, err := m.ScoreSentences(cancelled, []string{"the cat sat"}, false); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	if got, want := mustScore(t, m, "the cat sat"), mustScore(t, tiny(t, "smol"), "the cat sat"); got[0] != want[0] {
		t.Errorf("got %v, want %v", got, want)
	}
}

// changed gives a tiny model with one file changed, or removed if change gives nil.
func changed(t *testing.T, model, file string, change func([]byte) []byte) fs.FS {
	files := fstest.MapFS{}
	paths, _ := filepath.Glob(filepath.Join(tinyModels, model, "*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if filepath.Base(path) == file {
			data = change(data)
		}
		if data != nil {
			files[filepath.Base(path)] = &fstest.MapFile{Data: data}
		}
	}
	return files
}

func TestAFaultyModelGetsAClearError(t *testing.T) {
	const config, tokenizer, weights, index = "config.json", "tokenizer.json", "model.safetensors", "model.safetensors.index.json"
	replace := func(old, by string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(old), []byte(by)) }
	}
	become := func(text string) func([]byte) []byte { return func([]byte) []byte { return []byte(text) } }
	halve := func(data []byte) []byte { return data[:len(data)/2] }
	remove := func([]byte) []byte { return nil }
	for _, c := range []struct {
		model, file string
		change      func([]byte) []byte
		want        string
	}{
		{"smol", config, remove, "no config.json"},
		{"smol", config, halve, "config.json is damaged"},
		{"smol", config, replace(`"llama"`, `"gpt2"`), `it is a "gpt2" model`},
		{"smol", config, replace("CausalLM", "SequenceClassification"), `"LlamaForSequenceClassification"`},
		{"smol", config, replace(`"silu"`, `"gelu"`), `"gelu"`},
		{"smol", config, replace(`"mlp_bias": false`, `"mlp_bias": true`), "biases"},
		{"smol", config, replace(`"default"`, `"yarn"`), `"yarn"`},
		{"smol", config, replace(`heads": 4`, `heads": 0`), "do not fit together"},
		{"smol", config, replace(`"bos_token_id": 1`, `"bos_token_id": 9999`), "do not fit together"},
		{"smol", config, replace(`layers": 2`, `layers": 4000000`), "lack model.layers.2."},
		{"smol", config, replace(`size": 70`, `size": 72`), "has the shape [70 48]"},
		{"smol", tokenizer, remove, "no tokenizer.json"},
		{"smol", tokenizer, halve, "tokenizer.json is damaged"},
		{"smol", tokenizer, replace(`"BPE"`, `"Unigram"`), `"Unigram"`},
		{"smol", tokenizer, replace(`"Digits"`, `"Whitespace"`), `"Whitespace"`},
		{"smol", tokenizer, replace(`"<unk>":0`, `"<unk>":7000`), "has 7001 tokens"},
		{"smol", weights, remove, "no other format of weights"},
		{"smol", weights, become(""), "model.safetensors is cut short"},
		{"smol", weights, halve, "model.safetensors is cut short"},
		{"smol", weights, become("version https://git-lfs.github.com/spec/v1"), "Git LFS pointer"},
		{"smol", weights, become("<!DOCTYPE html>"), "not in the safetensors format"},
		{"smol", weights, replace(`"shape":[`, `"shape":{`), "model.safetensors is damaged"},
		{"smol", weights, replace(`"BF16"`, `"I8"  `), `the type "I8"`},
		{"smol", weights, func(data []byte) []byte { return append(data[:len(data)-500], bytes.Repeat([]byte{0xff}, 500)...) }, "weights are damaged"},
		{"llama2", index, halve, "index.json is damaged"},
		{"llama2", index, replace(`"model-`, `"../model-`), "no safetensors file beside it"},
		{"llama2", index, replace(`"model-`, `"other-`), "no other-"},
	} {
		m, err := Open(changed(t, c.model, c.file, c.change), ".")
		if err == nil {
			_, err = m.ScoreSentences(t.Context(), []string{"a"}, false)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.file, err, c.want)
		}
	}
}

func TestOtherSpellingsOfATokenizerGiveTheSameTokens(t *testing.T) {
	files := changed(t, "llama2", "tokenizer.json", func(data []byte) []byte {
		var document map[string]any
		if err := json.Unmarshal(data, &document); err != nil {
			t.Fatal(err)
		}
		document["normalizer"] = nil
		document["pre_tokenizer"] = map[string]any{"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": false}
		merges := document["model"].(map[string]any)["merges"].([]any)
		for i, pair := range merges {
			merges[i] = pair.([]any)[0].(string) + " " + pair.([]any)[1].(string)
		}
		data, _ = json.Marshal(document)
		return data
	})
	m, err := Open(files, ".")
	if err != nil {
		t.Fatal(err)
	}
	compareWithTransformers(t, m, filepath.Join(tinyModels, "llama2.jsonl"), 0.002)
}

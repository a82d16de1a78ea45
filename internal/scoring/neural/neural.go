// Package neural scores texts with a pretrained language model. It writes a text as prose, splits that into tokens (package bpe), and
// adds up their log probabilities (package llama). Start with [Open].
package neural

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/scoring/neural/bpe"
	"github.com/widl-lang/widl/internal/scoring/neural/llama"
	"github.com/widl-lang/widl/internal/system/floats"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/prose"
)

// A Model is a [scoring.TokenModel]. Those that [Model.Reading] gives share its weights and its cache.
type Model struct {
	scoring.Null
	network   *llama.Model
	tokenizer *bpe.Tokenizer
	// endings are the tokens that show that a sentence is over.
	endings  []int32
	language language.Tag
	// start holds the tokens before every text, or is nil if the context is too long. separator is the text's own first character.
	start     []int32
	separator string
}

// Open reads the model in a folder.
func Open(files fs.FS, folder string) (*Model, error) {
	m, err := open(files, folder)
	if missing, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("it is a folder with no %s", filepath.Base(missing.Path))
	} else if err != nil {
		return nil, err
	}
	return m.reading(language.English, ""), nil
}

func open(files fs.FS, folder string) (*Model, error) {
	m, tokenizerRead := &Model{}, make(chan error, 1)
	go func() {
		text, err := fs.ReadFile(files, filepath.Join(folder, bpe.File))
		if err == nil {
			m.tokenizer, err = bpe.Parse(text)
		}
		tokenizerRead <- err
	}()
	network, err := llama.Load(files, folder)
	if tokenizerErr := <-tokenizerRead; err != nil {
		return nil, err
	} else if tokenizerErr != nil {
		return nil, tokenizerErr
	}
	if m.tokenizer.Size > network.Vocabulary {
		return nil, fmt.Errorf("%s has %d tokens, and the weights have only %d", bpe.File, m.tokenizer.Size, network.Vocabulary)
	}
	m.network, m.endings = network, append(m.tokenizer.MadeOf(".?!\n"), network.End...)
	slices.Sort(m.endings)
	m.endings = slices.Compact(m.endings)
	return m, nil
}

// Reading implements [scoring.TokenModel].
func (m *Model) Reading(tag language.Tag, context string) scoring.TokenModel {
	return m.reading(tag, context)
}

func (m *Model) reading(tag language.Tag, context string) *Model {
	reader := *m
	reader.language, reader.start, reader.separator = tag, m.network.Begin[:1:1], m.tokenizer.Lead
	context = strings.Trim(strings.ReplaceAll(context, "\r\n", "\n"), " \t")
	if context == "" {
		return &reader
	}
	if reader.separator = " "; strings.HasSuffix(context, "\n") {
		reader.separator = ""
	}
	if reader.start = nil; m.mayFit(context) {
		reader.start = m.tokenizer.Append(m.network.Begin[:1:1], m.tokenizer.Lead+context)
	}
	return &reader
}

// mayFit spares the tokenizer a text that is far too long.
func (m *Model) mayFit(text string) bool {
	const mostBytesPerToken = 16
	return len(text) <= mostBytesPerToken*m.network.MostTokens()
}

func (m *Model) prose(text string, fragment bool) string {
	if template.IsEnglish(m.language) {
		text = withCapitalI(text)
	}
	written := prose.Style{Language: m.language, Fragment: fragment}.Pretty(text)
	switch {
	case written == "":
		return ""
	case fragment && !m.isSpaceless():
		return " " + written
	}
	return m.separator + written
}

// withCapitalI is for texts in lower case. The model would take a small i for a sign of careless writing.
func withCapitalI(text string) string {
	words := strings.Split(text, " ")
	for at, word := range words {
		if word == "i" || strings.HasPrefix(word, "i'") || strings.HasPrefix(word, "i’") {
			words[at] = "I" + word[1:]
		}
	}
	return strings.Join(words, " ")
}

func (m *Model) isSpaceless() bool {
	return !strings.Contains(prose.Style{Language: m.language}.Pretty("字 字"), " ")
}

// hasFinalStop looks past closing quotes and brackets.
func hasFinalStop(written string) bool {
	bare := strings.TrimRightFunc(written, func(r rune) bool {
		return unicode.In(r, unicode.Pe, unicode.Quotation_Mark) || unicode.IsSpace(r)
	})
	return strings.TrimRightFunc(bare, func(r rune) bool { return r == '…' || unicode.Is(unicode.Sentence_Terminal, r) }) != bare
}

// Tokenize implements [scoring.TokenModel].
func (m *Model) Tokenize(text string, fragment, finished bool) (tokens []int32, err error) {
	written := m.prose(text, fragment)
	if m.mayFit(written) {
		tokens = m.tokenizer.Append(make([]int32, 0, len(written)/3+2), written)
	}
	if most := m.network.MostTokens(); m.start == nil || !m.mayFit(written) || len(m.start)+len(tokens) > most {
		return nil, fmt.Errorf("a text and the context before it are longer than the neural model's limit of %d tokens", most)
	}
	if finished && !fragment && !hasFinalStop(written) {
		tokens = append(tokens, scoring.EndToken)
	}
	return tokens, nil
}

// Predict implements [scoring.TokenModel].
func (m *Model) Predict(ctx context.Context, queries []scoring.Query) ([][]float64, error) {
	asked := make([]llama.Query, len(queries))
	for i, q := range queries {
		asked[i] = llama.Query{Prefix: slices.Concat(m.start, q.Prefix), Next: q.Next}
		if at := slices.Index(q.Next, scoring.EndToken); at >= 0 {
			asked[i].Next = slices.Concat(q.Next[:at], m.endings, q.Next[at+1:])
		}
	}
	answers, err := m.network.Predict(ctx, asked)
	if err != nil {
		return nil, err
	}
	for i, q := range queries {
		if at := slices.Index(q.Next, scoring.EndToken); at >= 0 {
			answers[i] = slices.Replace(answers[i], at, at+len(m.endings), log10Sum(answers[i][at:][:len(m.endings)]))
		}
	}
	return answers, nil
}

func log10Sum(log10s []float64) float64 {
	most, sum := slices.Max(log10s), 0.0
	for _, log10 := range log10s {
		sum += math.Pow(10, log10-most)
	}
	return min(most+math.Log10(sum), 0)
}

// TokenWork implements [scoring.TokenModel].
func (m *Model) TokenWork() int {
	const weightsPerStep, least = 600, 2000
	return least + m.network.Parameters/weightsPerStep
}

// tokenScores gives the log10 probability of each token of each text.
func (m *Model) tokenScores(ctx context.Context, texts []string, fragment bool) ([][]float64, error) {
	var queries []scoring.Query
	scores := make([][]float64, len(texts))
	for i, text := range texts {
		tokens, err := m.Tokenize(text, fragment, true)
		if err != nil {
			return nil, err
		}
		for at := range tokens {
			queries = append(queries, scoring.Query{Prefix: tokens[:at], Next: tokens[at : at+1]})
		}
		scores[i] = make([]float64, len(tokens))
	}
	const queriesPerCall = 2048 // Each takes a copy of its prefix.
	var answers [][]float64
	for some := range slices.Chunk(queries, queriesPerCall) {
		more, err := m.Predict(ctx, some)
		if err != nil {
			return nil, err
		}
		answers = append(answers, more...)
	}
	for _, ofText := range scores {
		for at := range ofText {
			ofText[at], answers = answers[0][0], answers[1:]
		}
	}
	return scores, nil
}

// ScoreSentences implements [scoring.SentenceModel].
func (m *Model) ScoreSentences(ctx context.Context, texts []string, fragment bool) ([]float64, error) {
	scores, err := m.tokenScores(ctx, texts, fragment)
	if err != nil {
		return nil, err
	}
	totals := make([]float64, len(texts))
	for i, ofText := range scores {
		totals[i] = floats.Sum(ofText)
	}
	return totals, nil
}

// Bound implements [scoring.Bounded]: no probability is above 1.
func (*Model) Bound(_, _ int) (log10, p float64) { return 0, 1 }

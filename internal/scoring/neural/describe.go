package neural

import (
	"context"
	"strings"

	"github.com/widl-lang/widl/internal/scoring/neural/bpe"
	"github.com/widl-lang/widl/internal/system/floats"
	"github.com/widl-lang/widl/realize/ngram"
)

// Kind names this kind of model in reports.
func (*Model) Kind() string { return "neural" }

// Info describes a model.
type Info struct {
	Parameters int `json:"parameters"`
	Layers     int `json:"layers"`
	Vocabulary int `json:"vocabulary"`
	MostTokens int `json:"mostTokens"`
	// Bytes is the most memory that it takes.
	Bytes int `json:"bytes"`
}

// Info gives the model's sizes.
func (m *Model) Info() Info {
	n := m.network
	return Info{n.Parameters, n.Layers, n.Vocabulary, n.MostTokens(), n.Bytes}
}

// Account gives a step for each word of a text's prose, and one for the end if that has no final stop. A step's gram is the word with
// up to two before it. There are none for a text that the model cannot score.
func (m *Model) Account(text string, fragment bool) (steps []ngram.Step) {
	all, err := m.tokenScores(context.Background(), []string{text}, fragment)
	if err != nil {
		return nil
	}
	scores := all[0]
	var words []string
	add := func(word string, tokens int) {
		words = append(words, word)
		gram := strings.Join(words[max(len(words)-3, 0):], " ")
		if len(words) > 3 {
			gram = "… " + gram
		}
		steps, scores = append(steps, ngram.Step{Word: word, Gram: gram, Log10: floats.Sum(scores[:tokens])}), scores[tokens:]
	}
	for word := range bpe.Words(m.prose(text, fragment)) {
		add(strings.TrimSpace(word), len(m.tokenizer.Append(nil, word)))
	}
	if len(scores) > 0 {
		add("</s>", 1)
	}
	return steps
}

package say

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/template/vary"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/realize"
)

// A Message is a sound expression or template with the settings of its file. It is safe for concurrent use.
type Message struct {
	Definition *analysis.Definition
	Inputs     *template.Type
	Options    realize.Options
	Language   language.Tag

	stepwise scoring.Stepwise
	// mayBeDirect says that a viterbi can serve the options.
	mayBeDirect bool
}

// NewMessage takes options whose models are loaded.
func NewMessage(d *analysis.Definition, options realize.Options, tag language.Tag) *Message {
	m := &Message{Definition: d, Inputs: template.TypeOf(d.Inputs), Options: options, Language: tag}
	m.stepwise, m.mayBeDirect = stepwiseModel(options)
	return m
}

// WithContext gives a copy whose neural models read another text first.
func (m *Message) WithContext(text string) *Message {
	other := *m
	other.Options.Models = slices.Clone(m.Options.Models)
	for i, weighted := range m.Options.Models {
		other.Options.Models[i].Model = scoring.WithContext(weighted.Model, m.Language, text)
	}
	return &other
}

// A Sentence is a realization with its prose.
type Sentence struct {
	Prose, Text string
	Score       float64
	Spans       []prose.Span
}

// A Proof has the fields of those names from a [realize.Result].
type Proof struct {
	Optimal    bool    `json:"optimal"`
	Confidence float64 `json:"confidence,omitempty"`
}

// Settled is [realize.Result.Settled].
func (p Proof) Settled() bool { return p.Optimal || p.Confidence > 0 }

// Say gives the k best sentences for some [template.Data], of which there is at least one, and what is known of their rank.
func (m *Message) Say(ctx context.Context, values map[string]any, k int) (sentences []Sentence, proof Proof, err error) {
	expr, err := m.Definition.Expand(values)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, Proof{}, err
	}
	if k == 1 && m.mayBeDirect {
		if atoms, score, found := bestDirectly(expr, m.stepwise, &m.Options); found {
			s := Sentence{Text: textOf(atoms), Score: score}
			s.Prose, s.Spans = write(atoms, prose.Style{Language: m.Language})
			return []Sentence{s}, Proof{Optimal: true}, nil
		}
	}
	sentences, found, err := Best(ctx, expr, m.Language, m.Options, k)
	switch {
	case err != nil:
		return nil, Proof{}, err
	case found.TooLong:
		return nil, Proof{}, fmt.Errorf("no sentence was found within max-words, which is %d", m.Options.MaxWords)
	case len(sentences) == 0:
		return nil, Proof{}, errors.New("there is no sentence: every derivation has probability 0")
	}
	return sentences, Proof{found.Optimal, found.Confidence}, nil
}

// varyWordBonus gives back some of what a model charges for any word. Without it a longer wording would hardly ever be drawn, and a higher
// temperature would draw more faults too.
const varyWordBonus = 1.5

// Vary draws a sentence with a [vary.Sampler].
func (m *Message) Vary(ctx context.Context, values map[string]any, seed uint64, temperature float64) (s Sentence, err error) {
	expr, err := m.Definition.Expand(values)
	if err != nil {
		return s, err
	}
	options := m.Options
	options.Repeatable = true
	drawing := vary.Options{Options: options, Temperature: temperature, Seed: seed}
	if len(options.Models) > 0 {
		drawing.Words += varyWordBonus
	}
	sampler, err := vary.NewSampler(ctx, expr, drawing)
	if err != nil {
		return s, err
	}
	for text, err := range sampler.Texts(ctx) {
		var verdict realize.Verdict
		if err == nil {
			verdict, err = realize.Score(ctx, expr, text, options)
		}
		if s.Text, s.Score = text, verdict.Score; err == nil {
			s.Prose, s.Spans, err = Prose(ctx, expr, text, m.Language, options)
		}
		return s, err
	}
	// There is none, and this says why.
	_, _, err = m.Say(ctx, values, 1)
	return s, err
}

// Best searches as a program and an `expect … says` line both must. The timeout is counted in work, so a busy machine
// gives the same sentences.
func Best(ctx context.Context, expr *analysis.Expr, tag language.Tag, options realize.Options, k int) ([]Sentence, realize.Result, error) {
	options.K, options.Repeatable = k, true
	found, err := realize.Search(ctx, expr, options)
	sentences := make([]Sentence, len(found.Realizations))
	for i := 0; i < len(sentences) && err == nil; i++ {
		s := &sentences[i]
		s.Text, s.Score = found.Realizations[i].Text, found.Realizations[i].Score
		s.Prose, s.Spans, err = Prose(ctx, expr, s.Text, tag, options)
	}
	return sentences, found, err
}

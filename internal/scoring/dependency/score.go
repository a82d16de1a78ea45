package dependency

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/prose"
)

// Bind implements [scoring.Model]. The model has nothing to say of a text until it is finished.
func (*Model) Bind(scoring.Request) scoring.Scorer { return scoring.Null{} }

// Kind names the kind of model in the editor.
func (*Model) Kind() string { return "syntax" }

// ScoreSentences gives the log10 of each text's probability over that of its words alone, less the usual gain for each word.
// An n-gram model already counts how common the words are and how many, so this adds only their structure.
func (m *Model) ScoreSentences(ctx context.Context, texts []string, fragment bool) ([]float64, error) {
	p := m.borrowParser()
	defer p.release()
	scores := make([]float64, len(texts))
	for i, text := range texts {
		for _, piece := range m.Splits.pieces(prose.Words(text)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			scores[i] += p.score(piece, fragment)
		}
	}
	return scores, nil
}

func (p *parser) score(piece []token, fragment bool) float64 {
	total, _ := p.fill(piece, fragment, false)
	if half := len(piece) / 2; half > 0 && !isInRange(total) {
		return p.score(piece[:half], fragment) + p.score(piece[half:], fragment)
	}
	return math.Log10(max(total, math.SmallestNonzeroFloat64)) - p.UsualGain*float64(len(piece))
}

// Bound gives the best score of the training sentences that have at most the longest length, which is p-admissible
// (thesis 8.3): of n+1 sentences like them, each is as likely to be the best.
func (m *Model) Bound(shortest, longest int) (log10, p float64) {
	if shortest < 1 || longest > len(m.Bounds) {
		return 0, 0
	}
	log10, p = math.Inf(-1), 1
	for i, b := range m.Bounds[:longest] {
		if log10 = max(log10, b.Log10); i+1 >= shortest {
			p = min(p, float64(b.Sentences)/float64(b.Sentences+1))
		}
	}
	return log10, p
}

// calibrate sets the usual gain and the bounds from some training sentences.
func (m *Model) calibrate(ctx context.Context, sentences [][]token) error {
	var gains []float64
	m.Bounds = make([]bound, MostWords)
	err := parallel.Map(ctx, runtime.GOMAXPROCS(0), slices.Values(sentences), func(_ context.Context, sentence []token) (float64, error) {
		p := m.borrowParser()
		defer p.release()
		return p.score(sentence, false), nil
	}, func(score float64) error {
		length := len(sentences[len(gains)])
		b := &m.Bounds[length-1]
		if b.Sentences++; b.Sentences == 1 || score > b.Log10 {
			b.Log10 = score
		}
		gains = append(gains, score/float64(length))
		return nil
	})
	if err != nil || len(gains) == 0 {
		return err
	}
	// New text gains less than the training text does, so the usual gain is the lower quartile.
	slices.Sort(gains)
	const digits = 1e3
	m.UsualGain = math.Round(gains[len(gains)/4]*digits) / digits
	for i := range m.Bounds {
		m.Bounds[i].Log10 = math.Ceil((m.Bounds[i].Log10-m.UsualGain*float64(i+1))*digits) / digits
	}
	return nil
}

// Info describes a model.
type Info struct {
	// Sentences and Words count the training text.
	Sentences  int `json:"sentences"`
	Words      int `json:"words"`
	Vocabulary int `json:"vocabulary"`
	Categories int `json:"categories"`
	Relations  int `json:"relations"`
	// Bytes is the size in memory.
	Bytes int `json:"bytes"`
}

// Info counts the model's parts.
func (m *Model) Info() Info {
	// The relations have stop and the last resort among them, and the categories the root's.
	info := Info{Sentences: m.Sentences, Words: m.Words, Vocabulary: len(m.tables[lemmas].contexts), Categories: len(m.Categories) - 1, Relations: len(m.Relations) - 2}
	for _, word := range m.words {
		info.Bytes += 16 + len(word)
	}
	for _, t := range m.tables {
		info.Bytes += 20*len(t.contexts) + 8*len(t.outcomes)
	}
	return info
}

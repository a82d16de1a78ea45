// Package headline turns an article into a WIDL-expression of its possible headlines (thesis 4.2). It has no
// search of its own: package realize picks among them.
package headline

import (
	"cmp"
	"context"
	"slices"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// Defaults gives the settings that widl.toml and the flags override. The general model has weight 1.
func Defaults() *config.Config {
	settings := config.Default()
	settings.Options.MaxWords = 10
	settings.Options.Columns = []float64{keywordColumn: 20, frequencyColumn: 1, formColumn: 20}
	settings.Options.Words, settings.Options.Phrases = 5, 0
	settings.DocumentWeight = new(1.0)
	return settings
}

// A Draft is an article made ready for search.
type Draft struct {
	Expression *compose.Node
	// Model is a trigram of the article itself.
	Model *ngram.Model

	keywords keywords
}

// Draft proposes phrases for a headline of at most so many words, or of any length if that is 0.
func (a *Article) Draft(maxWords int) (Draft, error) {
	sentences := a.sentences()
	d := Draft{Expression: compose.Eps(), keywords: findKeywords(sentences)}
	var lines [][]string
	for _, s := range sentences {
		lines = append(lines, textsOf(s.telegraphic()))
	}
	if len(sentences) > 0 {
		d.Expression = expressionOf(findTopics(sentences, d.keywords, cmp.Or(maxWords, mostWords)), lines, d.keywords)
	}
	lines = append(lines, []string{"<unk>"}) // A model needs a word, which the article may lack.
	var err error
	d.Model, err = ngram.Train(slices.Values(lines), ngram.TrainOptions{Order: 3})
	return d, err
}

// Realize implements [frontend.Input]. The draft is kept, since tuning searches it many times.
func (a *Article) Realize(ctx context.Context, options realize.Options) (frontend.Output, error) {
	if a.draft == nil {
		draft, err := a.Draft(options.MaxWords)
		if err != nil {
			return frontend.Output{}, err
		}
		a.draft = &draft
	}
	return frontend.Search(ctx, compose.Named("headline", "", a.draft.Expression), a.draft.Model, options)
}

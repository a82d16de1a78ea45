package realize

import (
	"context"
	"reflect"

	"github.com/widl-lang/widl/internal/scoring"
)

// A SentenceModel scores only finished texts, as a parser or a neural network does. [Sentences] makes a [Model] of one.
//
// Search lists the texts best first by the rest of the score, and asks such models about them a batch at a time, until no text
// further down is likely to win (thesis 8.2). A model that is also a [BoundedModel] lets it stop sooner, or with a proof.
type SentenceModel interface {
	// ScoreSentences gives a finite score for each text, on the scale of log10 probabilities. A text has single spaces between
	// its words, and may be empty. A fragment is a part of a sentence. Calls may come from several goroutines at once. An error
	// ends the search, unless it is that of a context whose deadline is the search's timeout.
	ScoreSentences(ctx context.Context, texts []string, fragment bool) ([]float64, error)
}

// A BoundedModel can tell the most that a text will score.
type BoundedModel interface {
	SentenceModel
	// Bound gives a score that a text with from shortest to longest words stays within, with probability p (thesis 8.3). A p of
	// 1 makes it a true bound, on which proofs rest, and a p of 0 says that there is none.
	Bound(shortest, longest int) (log10, p float64)
}

// Sentences gives a model to list in [Scoring.Models].
func Sentences(model SentenceModel) Model {
	if isNil(model) {
		return nil
	}
	return sentences{SentenceModel: model}
}

type sentences struct {
	scoring.Null
	SentenceModel
}

func (s sentences) Bound(shortest, longest int) (log10, p float64) {
	if bounded, ok := s.SentenceModel.(BoundedModel); ok {
		return bounded.Bound(shortest, longest)
	}
	return 0, 0
}

func isNil(model any) bool {
	value := reflect.ValueOf(model)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}

package realize_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func ExampleSearch() {
	expr, _ := analysis.Compile("interleave(shipped, has, order, been, your)")
	// A model counts only as much as its weight, which is 0 unless it is set.
	scoring := realize.Scoring{Models: []realize.WeightedModel{{Model: ngram.English(), Weight: 1}}}
	result, _ := realize.Search(context.Background(), expr, realize.Options{Scoring: scoring, K: 1})
	fmt.Println(result.Realizations[0].Text, result.Optimal)
	// Output: your order has been shipped true
}

func ExampleScore() {
	expr, _ := analysis.Compile("have some or(tea, coffee)")
	verdict, _ := realize.Score(context.Background(), expr, "have some milk", realize.Options{})
	fmt.Println(verdict.Accepted, verdict.Matched, verdict.Expected)
	// Output: false 2 [coffee tea]
}

// noRepeats takes 1 from a text's score for each word that it has already used.
type noRepeats struct{}

func (noRepeats) ScoreSentences(_ context.Context, texts []string, _ bool) ([]float64, error) {
	scores := make([]float64, len(texts))
	for i, text := range texts {
		seen := map[string]float64{}
		for word := range strings.FieldsSeq(text) {
			scores[i] -= seen[word]
			seen[word] = 1
		}
	}
	return scores, nil
}

// Bound says that no text scores above 0, which lets the search stop early with a proof.
func (noRepeats) Bound(_, _ int) (log10, p float64) { return 0, 1 }

func ExampleSentences() {
	expr, _ := analysis.Compile("a or(good -> 0.9, fine -> 0.1) meal at a or(good -> 0.8, fair -> 0.2) price")
	scoring := realize.Scoring{Models: []realize.WeightedModel{{Model: realize.Sentences(noRepeats{}), Weight: 1}}}
	result, _ := realize.Search(context.Background(), expr, realize.Options{Scoring: scoring, K: 1})
	fmt.Println(result.Realizations[0].Text, result.Optimal)
	// Output: a good meal at a fair price true
}

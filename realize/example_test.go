package realize_test

import (
	"context"
	"fmt"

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

package neural_test

import (
	"context"
	"fmt"
	"log"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/neural"
	"github.com/widl-lang/widl/realize/ngram"
)

// Run `widl lm get HuggingFaceTB/SmolLM2-135M` first.
func ExampleOpen() {
	model, err := neural.Open("hf:HuggingFaceTB/SmolLM2-135M")
	if err != nil {
		log.Fatal(err)
	}
	expr, _ := analysis.Compile("or(it, they) or(has, have) been shipped")
	scoring := realize.Scoring{Models: []realize.WeightedModel{
		{Model: model.With(neural.Options{Context: "Where are my two parcels?"}), Weight: 1},
		{Model: ngram.English(), Weight: 0.3},
	}}
	result, _ := realize.Search(context.Background(), expr, realize.Options{Scoring: scoring, K: 1})
	fmt.Println(result.Realizations[0].Text)
}

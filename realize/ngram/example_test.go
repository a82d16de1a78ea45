package ngram_test

import (
	"fmt"
	"slices"

	"github.com/widl-lang/widl/realize/ngram"
)

func ExampleModel_Score() {
	model := ngram.English()
	fmt.Println(model.Score("it has shipped") > model.Score("shipped has it"))
	// Output: true
}

func ExampleTrain() {
	sentences := [][]string{{"rain", "fell"}, {"snow", "fell"}}
	model, _ := ngram.Train(slices.Values(sentences), ngram.TrainOptions{Order: 2})
	fmt.Println(model.Order(), model.Knows("snow"), model.Knows("hail"))
	// Output: 2 true false
}

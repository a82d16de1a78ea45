package syntax_test

import (
	"context"
	"fmt"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
	"github.com/widl-lang/widl/realize/syntax"
)

func ExampleEnglish() {
	expr, _ := analysis.Compile("the files that you uploaded yesterday or(has, have) been deleted")
	models := []realize.WeightedModel{{Model: ngram.English(), Weight: 1}, {Model: syntax.English(), Weight: syntax.EnglishWeight}}
	for _, models := range [][]realize.WeightedModel{models[:1], models} {
		result, _ := realize.Search(context.Background(), expr, realize.Options{Scoring: realize.Scoring{Models: models}, K: 1})
		fmt.Println(result.Realizations[0].Text)
	}
	// Output:
	// the files that you uploaded yesterday has been deleted
	// the files that you uploaded yesterday have been deleted
}

package ide

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/scoring/neural"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
	"github.com/widl-lang/widl/realize/syntax"
)

func TestTheTrigramDraftsForANeuralModel(t *testing.T) {
	tiny, err := neural.Open(os.DirFS("../../testdata/neural"), "smol")
	if err != nil {
		t.Fatal(err)
	}
	type models = []realize.Model
	none, trigram := scoring.Null{}, ngram.English()
	for i, c := range []struct {
		language    language.Tag
		given, want models
	}{
		{language.English, models{tiny}, models{trigram}},
		{language.English, models{syntax.English(), tiny}, models{none, trigram}},
		{language.English, models{tiny, trigram}, models{none, trigram}},
		{language.German, models{tiny}, models{none}},
	} {
		var weighted []realize.WeightedModel
		for _, model := range c.given {
			weighted = append(weighted, realize.WeightedModel{Model: model, Weight: 1})
		}
		got, isDraft := forDraft(weighted, c.language)
		if !isDraft || !slices.EqualFunc(got, c.want, func(w realize.WeightedModel, m realize.Model) bool { return w.Model == m }) {
			t.Errorf("case %d is wrong", i)
		}
	}
}

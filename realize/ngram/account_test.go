package ngram

import (
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/scoring"
)

func TestAccountAddsUpToTheScore(t *testing.T) {
	m := English()
	for _, text := range []string{"", "The president of the United States said", "of of zzyzzx the <s> rain"} {
		for _, fragment := range []bool{false, true} {
			scorer := m.Bind(scoring.Request{Atoms: []string{text}, Fragment: fragment, Itemized: true})
			way := scorer.Next(scorer.Start(), 0, nil)[0]
			sum := 0.0
			for _, step := range m.Account(text, fragment) {
				sum += step.Log10 + step.Backoff
			}
			if want := way.Log10 + scorer.End(way.To); !near(sum, want) {
				t.Errorf("%q, fragment %t: the steps add up to %v, want %v", text, fragment, sum, want)
			}
		}
	}
}

func TestAccountNamesTheGrams(t *testing.T) {
	m := must(parse(strings.Join([]string{
		`\data\`, "ngram 1=4", "ngram 2=1",
		`\1-grams:`, "-3\t<unk>", "-99\t<s>\t-0.5", "-1\t</s>", "-2\train\t-0.25",
		`\2-grams:`, "-0.125\t<s> rain", `\end\`, "",
	}, "\n")))
	want := []Step{{"Rain", "<s> rain", -0.125, 0, false}, {"hail", "<unk>", -3, -0.25, true}, {"</s>", "</s>", -1, 0, false}}
	if got := m.Account("Rain hail", false); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

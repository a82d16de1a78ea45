package main

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/realize/ngram"
)

func trained(t *testing.T) (*ngram.Model, table) {
	var text [][]string
	for sentence := range strings.SplitSeq("i have two cats|i have two dogs|you have three cats|two cats sleep|i sleep", "|") {
		text = append(text, strings.Fields(sentence))
	}
	model, err := ngram.Train(slices.Values(text), ngram.TrainOptions{Order: 3})
	if err != nil {
		t.Fatal(err)
	}
	copied, err := tableOf(model)
	if err != nil {
		t.Fatal(err)
	}
	copied[context{}].set(begin, 1e-99)
	return model, copied
}

func checkSums(t *testing.T, model table) {
	t.Helper()
	for c := range model {
		sum := 0.0
		for _, e := range model[context{}].entries {
			sum += model.probability(c, e.word)
		}
		if math.Abs(sum-1) > 1e-5 {
			t.Errorf("the probabilities after %q sum to %v", c, sum)
		}
	}
}

func TestTableKeepsScores(t *testing.T) {
	model, copied := trained(t)
	compiled, err := copied.compile(filepath.Join(t.TempDir(), "model.arpa"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"i have three dogs", "cats two have you", "zebras sleep"} {
		if got, want := compiled.Score(text), model.Score(text); math.Abs(got-want) > 1e-4 {
			t.Errorf("%q scores %v, want %v", text, got, want)
		}
	}
}

func TestBorrowedWordActsAsItsLenders(t *testing.T) {
	_, model := trained(t)
	model.predictLike("2", each("two three", 0.5))
	model.continueLike("2", each("two three", 1), 2)
	model.normalize()
	checkSums(t, model)
	for c := range model {
		got, want := model.probability(c, "2"), (model.probability(c, "two")+model.probability(c, "three"))/2
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("after %q it has %v, want %v", c, got, want)
		}
	}
	if after := (context{"have", "2"}); model.probability(after, "cats") < 3*model.probability(after, "sleep") {
		t.Errorf("after it come %v", model[after])
	}
}

func TestPruneDropsWhatBackingOffPredicts(t *testing.T) {
	model := table{
		{}:        {[]entry{{"a", 0.5}, {"b", 0.3}, {"c", 0.2}}, 1},
		{"", "a"}: {[]entry{{"b", 0.8}, {"c", 0.06}}, 0.28},
	}
	model.prune(0.001)
	checkSums(t, model)
	if got := model[context{"", "a"}].entries; !slices.Equal(got, []entry{{"b", 0.8}}) {
		t.Errorf("kept %v", got)
	}
}

func TestFrameNetWords(t *testing.T) {
	const file = `<sentence sentNo="0"> <text>I did n't pay $ 5 in 1990 . </text>
<sentence corpID="205"> <text>This is mail .</text>
<sentence corpID="111"> <text>&quot; Is it 5 % , or 1 ? &quot; he said . </text>`
	var got []string
	for _, sentence := range frameNetExamples(file) {
		got = append(got, strings.Join(wordsOf(sentence), " "))
	}
	if want := []string{"i didn't pay <#money> in <#year>", "is it <#percent> , or 1 ?"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

package ngram

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func randomlyTrained(random *rand.Rand) *Model {
	text, options := randomTraining(random)
	return must(Train(sentencesOf(text), options))
}

func TestMixOfUnigrams(t *testing.T) {
	unigrams := func(probabilities map[string]float64) naiveModel {
		m := naiveModel{order: 1, rows: map[string]naiveRow{}}
		for word, probability := range probabilities {
			m.rows[word] = naiveRow{probability: math.Log10(probability)}
		}
		return m
	}
	large := must(parse(unigrams(map[string]float64{"a": 0.4, "b": 0.3, "c": 0.2, "<unk>": 0.1}).arpa()))
	small := must(parse(unigrams(map[string]float64{"a": 0.3, "d": 0.2, "<unk>": 0.5}).arpa()))
	// The small model's <unk> keeps 0.1, and "b" and "c" share the rest.
	checkRows(t, must(Mix([]*Model{large, small}, []float64{3, 1})), unigrams(map[string]float64{
		"a": 0.75*0.4 + 0.25*0.3, "b": 0.75*0.3 + 0.25*0.2, "c": 0.75*0.2 + 0.25*0.2, "d": 0.25 * 0.2, "<unk>": 0.1,
	}).rows, 1e-6)
}

func TestMixIsTheWeightedMeanAndSumsToOne(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 2))
			models := []*Model{randomlyTrained(random), randomlyTrained(random), randomlyTrained(random)}
			weights := []float64{0.5, 0.3, 0.2}
			mixed := must(Mix(models, weights))
			checkSumsToOne(t, mixed)

			got, parts := naiveOf(mixed), []naiveModel{naiveOf(models[0]), naiveOf(models[1]), naiveOf(models[2])}
			mostUnknown := math.Pow(10, float64(unknownOfLargest(models)))
			for gram, row := range got.rows {
				words, want := strings.Fields(gram), 0.0
				last := words[len(words)-1]
				for i, part := range parts {
					lacking, share := float64(len(got.words)-len(part.words)), 1.0
					kept := min(1, mostUnknown/math.Pow(10, part.rows[unknownWord].probability))
					if words[len(words)-1] = last; !part.has(last) {
						words[len(words)-1], share = unknownWord, (1-kept)/lacking
					} else if last == unknownWord && lacking > 0 {
						share = kept
					}
					want += weights[i] * share * math.Pow(10, part.last(words))
				}
				if last != beginWord && !(math.Abs(row.probability-math.Log10(want)) < 1e-5) {
					t.Fatalf("%q has %v, want %v", gram, row.probability, math.Log10(want))
				}
			}
			for _, part := range parts {
				for gram := range part.rows {
					if !got.has(gram) {
						t.Fatalf("the mix lacks %q", gram)
					}
				}
			}
		})
	}
}

func TestMixOfAnyModelsSumsToOne(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 3))
			odd := randomModel(random)
			for len(odd.words) > 10 {
				odd = randomModel(random)
			}
			checkSumsToOne(t, must(Mix([]*Model{must(parse(odd.arpa())), must(randomlyTrained(random).Quantize(3))}, []float64{1, 2})))
		})
	}
}

func TestMixOfOneModelIsThatModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	m := trained(syntheticText(random, 3000, 500), 4, 0, 0, 1)
	want := naiveOf(m).rows
	want[beginWord] = naiveRow{unknownLog10, want[beginWord].backoff}
	checkRows(t, must(Mix([]*Model{m, m}, []float64{1, 2})), want, 1e-5)
	checkRows(t, must(Mix([]*Model{trained("other words", 5), m}, []float64{0, 1})), want, 1e-5)
}

// Rounding can take the probabilities listed after a context to more than 1, which leaves none to back off with.
func TestMixKeepsTheBackoffOfAContextThatSumsToMoreThanOne(t *testing.T) {
	m := must(parse(naiveModel{order: 2, rows: map[string]naiveRow{
		"los": {math.Log10(0.5), -2}, "angeles": {math.Log10(0.5), 0}, "los angeles": {0.001, 0},
	}}.arpa()))
	if got := naiveOf(must(Mix([]*Model{m}, []float64{1}))).rows["los"].backoff; math.Abs(got+2) > 0.01 {
		t.Errorf("the back-off is %v, want about -2", got)
	}
}

func TestMixRefuses(t *testing.T) {
	m := trained("a", 2)
	for want, weights := range map[string][]float64{
		"each model needs one weight": {1},
		"weight -1 is out of range":   {2, -1},
		"weight NaN is out of range":  {math.NaN(), 1},
		"weight +Inf is out of range": {1, math.Inf(1)},
		"must be more than 0":         {0, 0},
	} {
		if _, err := Mix([]*Model{m, m}, weights); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("weights %v gave %v, want %q", weights, err, want)
		}
	}
	if _, err := Mix(nil, nil); err == nil || !strings.Contains(err.Error(), "no models") {
		t.Errorf("no models gave %v", err)
	}
}

func TestMixWeightsFindTheShareOfEachSource(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	other := func(words int) string { return strings.ReplaceAll(syntheticText(random, words, 50), "w", "v") }
	models := []*Model{trained(syntheticText(random, 5000, 50), 3), trained(other(5000), 2)}
	weights := must(MixWeights(models, sentencesOf(syntheticText(random, 3000, 50)+"\n"+strings.ToUpper(other(1000)))))
	if math.Abs(weights[0]-0.75) > 0.03 || !near(weights[0]+weights[1], 1) {
		t.Errorf("got %v, want about [0.75 0.25]", weights)
	}
}

// A mix of unigrams is exact, so the fitted weights must be the best for it.
func TestMixWeightsAreTheBestForMix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	models := []*Model{trained(syntheticText(random, 300, 300), 1), trained(syntheticText(random, 300, 20), 1)}
	heldOut := syntheticText(random, 1000, 60)
	score := func(first float64) (total float64) {
		m := must(Mix(models, []float64{first, 1 - first}))
		for words := range sentencesOf(heldOut) {
			total += m.Score(strings.Join(slices.DeleteFunc(words, func(word string) bool { return !m.Knows(word) }), " "))
		}
		return total
	}
	best := must(MixWeights(models, sentencesOf(heldOut)))[0]
	if score(best) <= max(score(best-0.02), score(best+0.02)) {
		t.Errorf("the weight %v is not the best", best)
	}
}

func TestMixWeightsGiveNothingForALikelyUnknown(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 7))
	models := []*Model{trained(syntheticText(random, 5000, 2000), 2), trained("<unk> <unk> <unk> <unk> x", 2)}
	heldOut := syntheticText(random, 1000, 2000) + strings.Repeat(" unheard-of", 1000)
	if weights := must(MixWeights(models, sentencesOf(heldOut))); weights[1] > 0.1 {
		t.Errorf("got %v", weights)
	}
}

func TestMixWeightsNeedAKnownWord(t *testing.T) {
	for _, heldOut := range []string{"", "\n", "<s> x <unk> </s>"} {
		if _, err := MixWeights([]*Model{trained("a", 2)}, sentencesOf(heldOut)); err == nil || !strings.Contains(err.Error(), "no words that the models know") {
			t.Errorf("%q gave %v", heldOut, err)
		}
	}
}

package ngram

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// sentencesOf reuses its slice, as a caller may.
func sentencesOf(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		var words []string
		for line := range strings.Lines(text) {
			if words = slices.AppendSeq(words[:0], strings.FieldsSeq(line)); !yield(words) {
				return
			}
		}
	}
}

func trained(text string, order int, prune ...int) *Model {
	return must(Train(sentencesOf(text), TrainOptions{Order: order, Prune: prune}))
}

// syntheticText has Zipfian words, of which half depend on the word before. New n-grams keep coming.
func syntheticText(random *rand.Rand, words int, vocabularySize uint64) string {
	anyWord, follower := rand.NewZipf(random, 1.25, 4, vocabularySize-1), rand.NewZipf(random, 1.6, 1, vocabularySize-1)
	var text strings.Builder
	word := uint64(0)
	for range words {
		if random.IntN(2) == 0 {
			word = anyWord.Uint64()
		} else {
			word = (word/2 + follower.Uint64()) % vocabularySize
		}
		separator := ' '
		if random.IntN(15) == 0 {
			separator = '\n'
		}
		fmt.Fprintf(&text, "w%d%c", word, separator)
	}
	return text.String()
}

func randomTraining(random *rand.Rand) (string, TrainOptions) {
	options := TrainOptions{Order: 1 + random.IntN(maxTrainedOrder)}
	for range random.IntN(2) * random.IntN(options.Order+1) {
		options.Prune = append(options.Prune, random.IntN(4))
	}
	slices.Sort(options.Prune)
	return syntheticText(random, []int{1, 4, 30, 300, 1000}[random.IntN(5)], []uint64{1, 3, 10, 60}[random.IntN(4)]), options
}

// naiveOf lists a model's rows.
func naiveOf(m *Model) naiveModel {
	naive := naiveModel{order: m.Order(), rows: map[string]naiveRow{}}
	for n := range m.levels {
		for entry, ids := range m.entries(n) {
			var words []string
			for _, id := range ids {
				words = append(words, string(m.vocabulary.spelling(id)))
			}
			row := naiveRow{probability: float64(m.levels[n].probability(entry))}
			if n+1 < m.Order() {
				row.backoff = float64(m.levels[n].backoff(entry))
			}
			if row.probability != pruned {
				naive.rows[strings.Join(words, " ")] = row
			}
			if n == 0 && words[0] != beginWord {
				naive.words = append(naive.words, words[0])
			}
		}
	}
	return naive
}

func checkRows(t *testing.T, m *Model, want map[string]naiveRow, tolerance float64) {
	t.Helper()
	got := naiveOf(m).rows
	if len(got) != len(want) {
		t.Fatalf("got %d n-grams, want %d", len(got), len(want))
	}
	for words, w := range want {
		if g, found := got[words]; !found || !(math.Abs(g.probability-w.probability) <= tolerance && math.Abs(g.backoff-w.backoff) <= tolerance) {
			t.Fatalf("%q has %v, want %v", words, g, w)
		}
	}
}

func checkSumsToOne(t *testing.T, m *Model) {
	t.Helper()
	check := func(context []uint32) {
		sum, words := 0.0, append(slices.Clone(context), 0)
		for word := range m.vocabulary.size {
			if words[len(context)] = word; word != m.begin {
				sum += math.Pow(10, m.scoreLast(words))
			}
		}
		if !(math.Abs(sum-1) < 1e-5) {
			t.Fatalf("the probabilities after %v sum to %v", context, sum)
		}
	}
	check(nil)
	for n := range m.Order() - 1 {
		for _, context := range m.entries(n) {
			check(context)
		}
	}
}

func TestTrainATinyText(t *testing.T) {
	// One word comes before "a", two before "b" and one before "</s>". Discounts of 0.5, 1 and 0.5 free half
	// of that total of 4, for the four words that can be predicted.
	a, b, end, unknown := 0.5/4+0.5/4, 1.0/4+0.5/4, 0.5/4+0.5/4, 0.5/4
	row := func(probability, backoff float64) naiveRow {
		return naiveRow{math.Log10(probability), math.Log10(backoff)}
	}
	m := trained("a b\na b\na b\nb", 2)
	checkRows(t, m, map[string]naiveRow{
		"<s>": row(1, (1.5+0.5)/4), "a": row(a, 1.5/3), "b": row(b, 1.5/4), "</s>": row(end, 1), "<unk>": row(unknown, 1),
		"<s> a":  row((3-1.5)/4+2.0/4*a, 1),
		"<s> b":  row((1-0.5)/4+2.0/4*b, 1),
		"a b":    row((3-1.5)/3+1.5/3*b, 1),
		"b </s>": row((4-1.5)/4+1.5/4*end, 1),
	}, 1e-6)
	if got := m.Warnings(); len(got) != 1 || !strings.Contains(got[0], "fixed ones (0.5, 1 and 1.5) are used for 1-grams, 2-grams") {
		t.Errorf("Warnings() = %q", got)
	}
}

// naiveKneserNey works from the definitions.
func naiveKneserNey(text string, options TrainOptions) map[string]naiveRow {
	length := func(gram string) int { return len(strings.Fields(gram)) }
	context := func(gram string) string { return gram[:max(strings.LastIndex(gram, " "), 0)] }
	suffix := func(gram string) string { return strings.Join(strings.Fields(gram)[1:], " ") }

	counts := map[string]int{unknownWord: 0}
	for sentence := range sentencesOf(text) {
		words := slices.Concat([]string{beginWord}, sentence, []string{endWord})
		for start := range words {
			for end := start + 1; end <= min(start+options.Order, len(words)); end++ {
				counts[strings.Join(words[start:end], " ")]++
			}
		}
	}
	delete(counts, beginWord)
	adjusted := map[string]int{}
	for gram, count := range counts {
		if length(gram) == options.Order || strings.HasPrefix(gram, beginWord) {
			adjusted[gram] = count
		}
		if length(gram) > 1 {
			adjusted[suffix(gram)]++
		}
	}
	having := map[[2]int]float64{}
	for gram, count := range adjusted {
		having[[2]int{length(gram), count}]++
	}
	discount := func(gram string) float64 {
		n := func(count int) float64 { return having[[2]int{length(gram), count}] }
		y := n(1) / (n(1) + 2*n(2))
		d := []float64{0, 1 - 2*y*n(2)/n(1), 2 - 3*y*n(3)/n(2), 3 - 4*y*n(4)/n(3)}
		if n(1)*n(2)*n(3) == 0 || slices.Min(d[1:]) <= 0 {
			d = []float64{0, 0.5, 1, 1.5}
		}
		return d[min(adjusted[gram], 3)]
	}

	own, totals, taken, vocabularySize := map[string]float64{}, map[string]float64{}, map[string]float64{}, 0.0
	for gram, count := range counts {
		totals[context(gram)] += float64(adjusted[gram])
		if len(options.Prune) == 0 || count > options.Prune[min(length(gram), len(options.Prune))-1] || gram == endWord || gram == unknownWord {
			own[gram] = float64(adjusted[gram]) - discount(gram)
			taken[context(gram)] += own[gram]
			if length(gram) == 1 {
				vocabularySize++
			}
		}
	}
	backoff := func(context string) float64 { return 1 - taken[context]/max(totals[context], 1) }
	var probability func(gram string) float64
	probability = func(gram string) float64 {
		if gram == "" {
			return 1 / vocabularySize
		}
		return own[gram]/totals[context(gram)] + backoff(context(gram))*probability(suffix(gram))
	}
	rows := map[string]naiveRow{beginWord: {0, math.Log10(backoff(beginWord))}}
	for gram := range own {
		rows[gram] = naiveRow{math.Log10(probability(gram)), math.Log10(backoff(gram))}
	}
	return rows
}

func TestTrainFollowsTheDefinitionAndSumsToOne(t *testing.T) {
	estimated := 0
	for seed := range uint64(150) {
		text, options := randomTraining(rand.New(rand.NewPCG(seed, 1)))
		t.Run(fmt.Sprint(seed, options), func(t *testing.T) {
			m := must(Train(sentencesOf(text), options))
			checkRows(t, m, naiveKneserNey(text, options), 1e-5)
			checkSumsToOne(t, m)
			if len(m.Warnings()) == 0 {
				estimated++
			}
		})
	}
	if estimated == 0 {
		t.Error("no text was large enough to estimate discounts from")
	}
}

func TestTrainReadsTheSameWordsHoweverTheyAreWritten(t *testing.T) {
	want := binaryOf(trained("the café didn't open\nthe <unk> did", 3))
	for name, sentences := range map[string][][]string{
		"another order":   {{"the", "<unk>", "did"}, {"the", "café", "didn't", "open"}},
		"other spellings": {{"the", "cafe\u0301", "didn’t", "open"}, {"the", "<UNK>", "did"}},
		"boundaries":      {{"<s>", "the", "café", "</s>", "<s>", "didn't", "open", "</s>"}, {"<s>", "</s>"}, {"the", "<unk>", "did"}},
		"white space":     {{"the\u00a0café", "", "didn't", "open\r"}, {}, {" "}, {"the <unk>\tdid\n"}},
		"a long word":     {{"the", "café", "didn't", "open"}, {"the", strings.Repeat("x", maxWordBytes+1), "did"}},
	} {
		if binaryOf(must(Train(slices.Values(sentences), TrainOptions{Order: 3}))) != want {
			t.Errorf("%s gave another model", name)
		}
	}
}

func TestTrainWarnsOfOddWords(t *testing.T) {
	for word, want := range map[string]string{
		strings.Repeat("x", maxWordBytes+1): "words of more than 999 bytes count as <unk>, and the text has 1",
		"caf\xe9":                           `some words are not UTF-8 and will match no text, the first being "caf\xe9"`,
	} {
		if got := trained("a "+word, 2).Warnings(); !slices.Contains(got, want) {
			t.Errorf("Warnings() = %q, want %q among them", got, want)
		}
	}
}

func TestTrainRefuses(t *testing.T) {
	for _, test := range []struct {
		text    string
		options TrainOptions
		want    string
	}{
		{"", TrainOptions{Order: 3}, "no words to train on"},
		{"\n<s> </s>\n", TrainOptions{Order: 3}, "no words to train on"},
		{"a", TrainOptions{}, "order 0: the range is 1 to 6"},
		{"a", TrainOptions{Order: 7}, "order 7: the range is 1 to 6"},
		{"a", TrainOptions{Order: 2, Prune: []int{0, 0, 1}}, "3 pruning counts, but the order is 2"},
		{"a", TrainOptions{Order: 2, Prune: []int{1, 0}}, "must not decrease"},
		{"a", TrainOptions{Order: 2, Prune: []int{-1}}, "-1 is negative"},
	} {
		if _, err := Train(sentencesOf(test.text), test.options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("Train(%q, %v) gave %v, want %q", test.text, test.options, err, test.want)
		}
	}
}

func TestCorpusStopsReadingAtItsLimit(t *testing.T) {
	read := 0
	endless := func(yield func([]string) bool) {
		for read++; yield([]string{"a", "b", "c"}); {
			read++
		}
	}
	if _, err := readCorpus(endless, 100); err == nil || !strings.Contains(err.Error(), "the limit is 100 words") || read != 21 {
		t.Errorf("got %v after %d sentences", err, read)
	}
}

package dependency

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/records"
)

// treeOf reads rows of "form tag head relation [features]", with semicolons between them. Heads count from 1.
func treeOf(rows string) (t tree) {
	for row := range strings.SplitSeq(rows, ";") {
		f := append(strings.Fields(row), "_")
		head, _ := strconv.Atoi(f[2])
		t = append(t, conllu.Word{Form: f[0], Written: f[0], Lemma: strings.TrimSuffix(f[0], "s"), Tag: f[1], Head: head - 1, Relation: f[3], Features: f[4]})
	}
	return t
}

// toyTree is a sentence such as "the dogs near the cat bark".
func toyTree(rng *rand.Rand) tree {
	noun := func(number int) (form, features string) {
		return []string{"dog", "cat", "hen"}[rng.IntN(3)] + "s"[:number], []string{"Number=Sing", "Number=Plur"}[number]
	}
	number := rng.IntN(2)
	subject, features := noun(number)
	other, otherFeatures := noun(rng.IntN(2))
	verb := []string{"bark", "sleep"}[rng.IntN(2)] + "s"[number:]
	return treeOf(fmt.Sprintf("the DET 2 det; %s NOUN 6 nsubj %s; near ADP 5 case; the DET 5 det; %s NOUN 2 nmod %s; %s VERB 0 root %[2]s", subject, features, other, otherFeatures, verb))
}

func toyTrainer() *Trainer {
	rng, trainer := rand.New(rand.NewPCG(1, 18)), &Trainer{}
	for range 200 {
		trainer.AddSentence(toyTree(rng))
	}
	return trainer
}

func mustTrain(t *testing.T, trainer *Trainer) *Model {
	m, err := trainer.Train(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustScore(t *testing.T, m *Model, texts ...string) []float64 {
	scores, err := m.ScoreSentences(t.Context(), texts, false)
	if err != nil {
		t.Fatal(err)
	}
	return scores
}

func headsOf(t tree) string {
	var heads []string
	for _, w := range t {
		heads = append(heads, fmt.Sprint(w.Form, ">", w.Head+1, ":", w.Relation))
	}
	return strings.Join(heads, " ")
}

func TestATrainedModelLearnsTreesAndAgreement(t *testing.T) {
	m, want := mustTrain(t, toyTrainer()), toyTree(rand.New(rand.NewPCG(2, 18)))
	var words []string
	for _, w := range want {
		words = append(words, w.Form)
	}
	if got := headsOf(m.Parse(words)); got != headsOf(want) {
		t.Errorf("got %s, want %s", got, headsOf(want))
	}
	if s := mustScore(t, m, "the dogs near the cat bark", "the dogs near the cat barks", "dogs the the near bark cat"); s[0] < s[1]+1 || s[1] < s[2] {
		t.Errorf("the scores are %v", s)
	}
}

func TestParsedTextAddsItsWords(t *testing.T) {
	trainer := toyTrainer()
	first := mustTrain(t, trainer)
	if err := trainer.AddParsed(t.Context(), first, slices.Values(slices.Repeat([][]string{strings.Fields("the yaks near the cat bark")}, 5))); err != nil {
		t.Fatal(err)
	}
	if before, after := first.Info(), mustTrain(t, trainer).Info(); after.Words != before.Words+30 || after.Vocabulary != before.Vocabulary+1 {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestFunctionWordsRiseAndComeBack(t *testing.T) {
	for rows, want := range map[string]string{
		"it PRON 4 nsubj; has AUX 4 aux; been AUX 4 aux:pass; sent VERB 0 root; to ADP 6 case; Ann PROPN 4 obl": "it>2:nsubj has>0:root been>2:^aux sent>3:^aux:pass to>4:obl Ann>5:^case",
		"is AUX 3 cop; it PRON 3 nsubj; late ADJ 0 root; ? PUNCT 3 punct":                                       "is>0:root it>1:nsubj late>1:^cop ?>1:punct",
		"buy VERB 0 root; tea NOUN 1 obj; and CCONJ 4 cc; milk NOUN 2 conj":                                     "buy>0:root tea>1:obj and>2:cc milk>2:conj",
	} {
		changed := treeOf(rows)
		if changed.promoteFunctionWords(); headsOf(changed) != want {
			t.Errorf("got %s, want %s", headsOf(changed), want)
		}
		if changed.demoteFunctionWords(); headsOf(changed) != headsOf(treeOf(rows)) {
			t.Errorf("%s came back as %s", rows, headsOf(changed))
		}
	}
}

func TestEnglishFindsWordsThatDisagree(t *testing.T) {
	for _, c := range []struct{ pattern, good, bad, words string }{
		{"the list of open invoices %s attached", "is", "are", "list are"},
		{"the files that you uploaded yesterday %s been deleted", "have", "has", "files has"},
		{"please read %s new messages", "these", "this", "this messages"},
		{"the keys to the cabinet %s on the table .", "aren't", "isn't", "keys isn't"},
	} {
		good, bad := fmt.Sprintf(c.pattern, c.good), fmt.Sprintf(c.pattern, c.bad)
		if s := mustScore(t, English(), good, bad); s[0] <= s[1] {
			t.Errorf("%q scores %g, and %q %g", good, s[0], bad, s[1])
		}
		if first, second, _ := English().Disagreement(bad, good, false); first+" "+second != c.words {
			t.Errorf("in %q, got %q and %q", bad, first, second)
		}
	}
}

func TestLongTextsAreScoredInPieces(t *testing.T) {
	clause := strings.Repeat("the old dog saw a cat and ", 4) + "it ran ,"
	for _, pieces := range [][]string{{"it rained .", "did you see it ?"}, {clause, clause}} {
		if s := mustScore(t, English(), pieces[0], pieces[1], strings.Join(pieces, " ")); math.Abs(s[0]+s[1]-s[2]) > 1e-9 {
			t.Errorf("%q scores %v", pieces, s)
		}
	}
}

func TestAnyWordsHaveAScoreAndATree(t *testing.T) {
	pool, rng := strings.Fields(`the dogs isn't John's 's ' " ( ) , . ? 1 3,000 $5 long-term of and that what <s> zzorked 🦓 İ ǆ`), rand.New(rand.NewPCG(3, 18))
	for _, m := range []*Model{English(), mustTrain(t, toyTrainer())} {
		for range 150 {
			words := make([]string, rng.IntN(12)*(1+rng.IntN(20)/19*8))
			for i := range words {
				words[i] = pool[rng.IntN(len(pool))]
			}
			text := strings.Join(words, " ")
			score, sum := mustScore(t, m, text)[0], 0.0
			for _, step := range m.Account(text, false) {
				sum += step.Log10
			}
			if !(math.Abs(sum-score) < 1e-6) {
				t.Fatalf("%q scores %g, and its words add up to %g", text, score, sum)
			}
			if parsed := tree(m.Parse(words)); len(parsed) > 0 && len(parsed.dependents(noHead)) != 1 {
				t.Fatalf("%q gives %s", text, headsOf(parsed))
			}
		}
	}
}

func TestAnyTreesTrain(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 18))
	pick := func(words string) string {
		pool := strings.Fields(words)
		return pool[rng.IntN(len(pool))]
	}
	for range 30 {
		trainer := &Trainer{}
		trainer.AddSentence(treeOf("go VERB 0 root"))
		for range rng.IntN(40) {
			order := rng.Perm(1 + rng.IntN(9))
			rows := make([]string, len(order))
			for i, at := range order {
				head := 0
				if i > 0 {
					head = order[rng.IntN(i)] + 1
				}
				rows[at] = fmt.Sprint(pick(`a b what - . "`), " ", pick("NOUN VERB AUX PUNCT _"), " ", head, " ", pick("nsubj aux cop case mark conj cc punct root _"))
			}
			trainer.AddSentence(treeOf(strings.Join(rows, ";")))
		}
		m, err := decode(written(t, mustTrain(t, trainer)))
		if err != nil {
			t.Fatal(err)
		}
		if score := mustScore(t, m, "a b - what c .")[0]; math.IsNaN(score) || math.IsInf(score, 0) {
			t.Fatalf("got the score %g", score)
		}
	}
}

func TestScoringStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := English().ScoreSentences(ctx, []string{"it rained"}, false); err == nil {
		t.Error("got no error")
	}
}

type treebank []tree

func (*treebank) AddComment(string)                 {}
func (b *treebank) AddSentence(words []conllu.Word) { *b = append(*b, words) }

// BenchmarkAttachment gives the share of words that get the treebank's head, and its relation too, without punctuation. The
// parser is given the treebank's words and no tags. WIDL_DATA names the folder of the corpus.
func BenchmarkAttachment(b *testing.B) {
	if os.Getenv("WIDL_DATA") == "" {
		b.Skip("WIDL_DATA is not set")
	}
	read := func(part string) (trees treebank) {
		for _, err := range corpus.Records(corpus.Source{}, filepath.Join(os.Getenv("WIDL_DATA"), "trees", part), func(lines *records.Reader) iter.Seq2[*treebank, error] {
			return conllu.Read(lines, func(int) *treebank { return &trees })
		}) {
			if err != nil {
				b.Fatal(err)
			}
		}
		return trees
	}
	trainer, dev := &Trainer{}, read("ewt-dev.conllu.gz")
	for _, t := range read("ewt-train.conllu.gz") {
		trainer.AddSentence(t)
	}
	trained, err := trainer.Train(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	for name, m := range map[string]*Model{"embedded": English(), "treebank": trained} {
		b.Run(name, func(b *testing.B) {
			var words, attached, labelled float64
			for b.Loop() {
				for _, want := range dev {
					var forms []string
					for _, w := range want {
						forms = append(forms, w.Form)
					}
					got, wordOf := m.parsePieces((&splits{}).pieces(forms), forms)
					for i, w := range want {
						at := slices.Index(wordOf, i)
						if w.Tag == "PUNCT" {
							continue
						} else if words++; at < 0 || (got[at].Head == noHead) != (w.Head == noHead) || w.Head != noHead && wordOf[got[at].Head] != w.Head {
							continue
						}
						if attached++; got[at].BaseRelation() == w.BaseRelation() {
							labelled++
						}
					}
				}
			}
			b.ReportMetric(100*attached/words, "UAS")
			b.ReportMetric(100*labelled/words, "LAS")
		})
	}
}

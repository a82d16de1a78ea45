package headline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/text/records"
)

func open(tb testing.TB, name, text string) *records.Reader {
	tb.Helper()
	file, err := records.NewReader(name, strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func mustRead(tb testing.TB, name, text string) (articles []*Article) {
	tb.Helper()
	for a, err := range Read(open(tb, name, text)) {
		if err != nil {
			tb.Fatal(err)
		}
		articles = append(articles, a)
	}
	return articles
}

// conllu spells out a sentence whose rows are "form tag head relation", with semicolons between them.
func treeLines(rows string) string {
	var text strings.Builder
	for i, row := range strings.Split(rows, ";") {
		f := strings.Fields(row)
		fmt.Fprintf(&text, "%d\t%s\t_\t%s\t_\t_\t%s\t%s\t_\t_\n", i+1, f[0], f[1], f[2], f[3])
	}
	return text.String() + "\n"
}

func TestRead(t *testing.T) {
	dogs := treeLines("Dogs NOUN 2 nsubj; bark VERB 0 root")
	for _, c := range []struct {
		name, text string
		// want holds the line and the lead of each article, or the start of its error.
		want []string
	}{
		{"a.txt", "One  two\r\n\r\nthree", []string{"1 One two three"}},
		{"a.txt", "", []string{"1 "}},
		{"a.txt", "a b c d e f g h i j k", []string{"1 a b c d e f g h i j"}},
		{"a.txt", "caf\xe9", []string{"a.txt: this is not UTF-8"}},
		{"a.txt", strings.Repeat("a", records.Longest+1), []string{"a.txt: an article may have at most 16 MB"}},
		{"-", "{\"text\": \"a\"}\r\n\n\ufeff{\"text\": \"b\"}", []string{"1 a", "2 ", "3 b"}},
		{"a.jsonl", "{\"text\": 1}\nnews\n{\"text\": \"b\"}", []string{"a.jsonl:1: the line is not an object", "a.jsonl:2: each line", "3 b"}},
		{"a.jsonl", strings.Repeat("a", records.Longest+1), []string{"a.jsonl:1: the line is longer than the limit"}},
		{"-", dogs + dogs, []string{"1 Dogs bark Dogs bark"}},
		{"-", "# newdoc\n" + dogs + "# newdoc\n# newdoc\n" + dogs, []string{"1 Dogs bark", "5 ", "6 Dogs bark"}},
		{"a.conllu", "1 Dogs\n\n# newdoc\n" + dogs, []string{"a.conllu:1: a line of CoNLL-U has 10 fields", "3 Dogs bark"}},
		{"-", treeLines("a X 2 dep; b X 1 dep"), []string{"-:1: this word depends on itself"}},
		{"-", treeLines("a X 0 root; b X 7 dep"), []string{"-:2: the sentence has no word 7"}},
		{"a.conllu", "# newdoc\r" + strings.ReplaceAll(dogs, "\n", "\r"), []string{"a.conllu:1: lines must end in LF"}},
		{"-", treeLines("a X _ _"), []string{`-:1: the head "_"`}},
		{"-", strings.TrimSuffix(dogs, "\n") + dogs, []string{"-:3: expected the ID 3"}},
	} {
		var got []string
		for a, err := range Read(open(t, c.name, c.text)) {
			if err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, fmt.Sprint(a.Line, " ", a.Lead10()))
			}
		}
		if !slices.EqualFunc(got, c.want, strings.HasPrefix) {
			t.Errorf("%.60q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestTopicsOfDependencies(t *testing.T) {
	for text, want := range map[string]string{
		// The syntax model would take "man" for a noun.
		treeLines("The DET 2 det; old ADJ 3 nsubj; man VERB 0 root; the DET 5 det; boats NOUN 3 obj"):                    "Old | man boats",
		treeLines("Prices NOUN 2 nsubj; rose VERB 5 ccomp; , PUNCT 5 punct; Brandt PROPN 5 nsubj; said VERB 0 root"):     "Prices | rise",
		treeLines("Brandt PROPN 4 nsubj; did AUX 4 aux; n't PART 4 advmod; win VERB 0 root; Monday PROPN 4 obl:tmod"):    "Brandt | didn't win",
		treeLines("Brandt PROPN 3 nsubj:pass; was AUX 3 aux:pass; fined VERB 0 root; in ADP 5 case; Tarnby PROPN 3 obl"): "Brandt | was fined in Tarnby",
		"1\tLuc\t_\tPROPN\t_\t_\t2\tnsubj\t_\t_\n2\tparle\t_\tVERB\t_\t_\t0\troot\t_\t_\n" +
			"3-4\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n3\tde\t_\tADP\t_\t_\t5\tcase\t_\t_\n4\tle\t_\tDET\t_\t_\t5\tdet\t_\t_\n" +
			"5\tport\t_\tNOUN\t_\t_\t2\tobl:arg\t_\t_\n": "Luc | parle du port",
	} {
		if got := fullest(mustRead(t, "a.conllu", text)[0]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnyTreeGivesAHeadlineWithinTheLimit(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	pick := func(words string) string {
		pool := strings.Fields(words)
		return pool[rng.IntN(len(pool))]
	}
	for range 1000 {
		order := rng.Perm(1 + rng.IntN(12))
		rows := make([]string, len(order))
		for i, at := range order {
			head := 0
			if i > 0 {
				head = order[rng.IntN(i)] + 1
			}
			rows[at] = fmt.Sprintf("%s %s %d %s", pick("the dog Brandt has won of and n't 's - , $ 5 <s> </s> <unk> eps"),
				pick("NOUN PROPN VERB AUX ADP CCONJ PUNCT SYM X"), head, pick("nsubj nsubj obj obl nmod case conj cc appos ccomp det root punct"))
		}
		text, limit := treeLines(strings.Join(rows, ";")), 1+rng.IntN(10)
		if got := headlineOf(t, mustRead(t, "a.conllu", text)[0], limit); len(strings.Fields(got)) > limit {
			t.Errorf("%s gives %q for a limit of %d", text, got, limit)
		}
	}
}

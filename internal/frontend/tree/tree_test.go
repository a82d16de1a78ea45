package tree

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/realize"
)

var update = flag.Bool("update", false, "write the fixture of the present format, if there is none")

// conlluOf takes words as "form lemma TAG features head relation", with semicolons between them.
func conlluOf(words string) (text string) {
	for i, word := range strings.Split(words, ";") {
		f := strings.Fields(word)
		text += strings.Join([]string{strconv.Itoa(i + 1), f[0], f[1], f[2], "_", f[3], f[4], f[5], "_", "_"}, "\t") + "\n"
	}
	return text + "\n"
}

func reader(t *testing.T, text string) *records.Reader {
	lines, err := records.NewReader("in", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

// realized gives the best texts of one tree by its own weights, and its source.
func realized(t *testing.T, text string, options Options, k int) (texts []string, source string) {
	for s, err := range Read(reader(t, text), options) {
		if err != nil {
			t.Fatal(err)
		}
		out, err := s.Realize(t.Context(), realize.Options{K: k})
		if err == nil {
			source, err = compose.Source("", out.Expression)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range out.Realizations {
			texts = append(texts, options.Model.Contract(r.Text))
		}
	}
	return texts, source
}

// toyModel is of a language whose verb comes last and whose adjectives follow their nouns, with plurals in -ok.
func toyModel(t *testing.T) *Learned {
	var text strings.Builder
	for noun := range strings.FieldsSeq("haz kert bar lap") {
		text.WriteString(conlluOf(fmt.Sprintf("mi mi PRON _ 4 nsubj; %sok %[1]s NOUN Number=Plur 4 obj; nagy nagy ADJ _ 2 amod; lat lat VERB _ 0 root", noun)))
		text.WriteString("1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n" + conlluOf("de de ADP _ 3 case; el el DET _ 3 det; "+noun+" "+noun+" NOUN _ 0 root"))
	}
	text.WriteString(conlluOf("e' el DET _ 2 det; ar ar NOUN _ 0 root"))
	var trainer Trainer
	for _, err := range conllu.Read(reader(t, strings.Repeat(text.String(), 5)), func(int) *Trainer { return &trainer }) {
		if err != nil {
			t.Fatal(err)
		}
	}
	m, err := trainer.Train(t.Context(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func checkToy(t *testing.T, m *Learned) {
	for words, want := range map[string]string{
		"_ ver VERB _ 0 root; _ kis ADJ _ 3 amod; _ tor NOUN Number=Plur 1 obj; _ ti PRON _ 1 nsubj": "ti torok kis ver",
		"_ tor NOUN _ 0 root; _ el DET _ 1 det; _ de ADP _ 1 case":                                   "del tor",
		"_ ágy NOUN _ 0 root; _ el DET _ 1 det; _ de ADP _ 1 case":                                   "de e' ágy",
	} {
		if got, _ := realized(t, conlluOf(words), Options{Model: m}, 1); got[0] != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func written(t *testing.T, m *Learned) []byte {
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestOrdersFormsContractionsAndElisionsCarryOverToNewWords(t *testing.T) {
	checkToy(t, toyModel(t))
}

func TestEveryVersionOfTheFormatOpens(t *testing.T) {
	for version := range format.Version {
		path := fmt.Sprintf("testdata/version-%d.wtm", version+1)
		if _, err := os.Stat(path); err != nil && *update {
			_ = os.WriteFile(path, written(t, toyModel(t)), 0o666)
		}
		m, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		checkToy(t, m)
	}
}

func TestAFileIsRepeatableAndItsDamageIsFound(t *testing.T) {
	data := written(t, toyModel(t))
	if m, err := decode(data); err != nil || !bytes.Equal(written(t, m), data) || !bytes.Equal(written(t, toyModel(t)), data) {
		t.Errorf("the bytes differ, or %v", err)
	}
	newer := slices.Clone(data)
	newer[len(format.Magic)]++
	for want, bad := range map[string][]byte{"cut short": data[:len(data)-1], "damaged": format.Seal([]byte("x")), "upgrade widl": newer, "not a tree model": data[1:]} {
		if _, err := decode(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNothingIsReadFromIDsOrTheOrderOfLines(t *testing.T) {
	rng, toy := rand.New(rand.NewPCG(20, 2)), toyModel(t)
	pick := func(words string) string { return strings.Fields(words)[rng.IntN(len(strings.Fields(words)))] }
	for range 60 {
		size := 1 + rng.IntN(12)
		rows, heads := make([]string, size), make([]int, size)
		for i := range rows {
			rows[i] = pick("a haz be give , ?") + "\t" + pick("NOUN VERB ADJ PUNCT") + "\t_\t" + pick("_ Degree=Pos Number=Plur") + "\t%d\t" + pick("nsubj obj iobj amod punct conj")
			heads[i] = rng.IntN(i+1) - 1
		}
		shuffled := func() (text string) {
			ids := append(rng.Perm(size), -1)
			for _, i := range rng.Perm(size) {
				text += fmt.Sprintf("%d\t_\t"+rows[i]+"\t_\t_\n", ids[i]+1, ids[(heads[i]+size+1)%(size+1)]+1)
			}
			return text
		}
		for _, options := range []Options{{Model: toy}, {Model: English{}, Paraphrase: true}} {
			_, first := realized(t, shuffled(), options, 1)
			if _, second := realized(t, shuffled(), options, 1); first != second {
				t.Fatalf("one tree gives\n%s\nand\n%s", first, second)
			}
		}
	}
}

func TestEnglishOrdersInflectsAndParaphrases(t *testing.T) {
	for words, want := range map[string][]string{
		"_ blue ADJ Degree=Pos 3 amod; _ the DET _ 3 det; _ book NOUN Number=Plur 0 root":                   {"the blue books", "the books that are blue"},
		"_ 's PART _ 2 case; _ Ana PROPN _ 3 nmod:poss; _ child NOUN Number=Plur 0 root":                    {"Ana 's children", "the children of Ana"},
		"_ tea NOUN _ 2 obj; _ give VERB Tense=Past 0 root; _ he PRON Case=Acc 2 iobj; _ we PRON _ 2 nsubj": {"we gave him tea", "we gave tea to him"},
	} {
		plain, _ := realized(t, conlluOf(words), Options{Model: English{}}, 100)
		varied, _ := realized(t, conlluOf(words), Options{Model: English{}, Paraphrase: true}, 3)
		if plain[0] != want[0] || slices.Contains(plain, want[1]) || varied[0] != want[0] || !slices.Contains(varied, want[1]) {
			t.Errorf("got %q and %q, want %q", plain, varied, want)
		}
	}
}

func TestEnglishFormsAndLists(t *testing.T) {
	for words, want := range map[string]string{
		"_ a DET _ 2 det; _ apple NOUN _ 0 root":                                                                               "an apple",
		"_ a DET _ 3 det; _ beautiful ADJ Degree=Cmp 3 amod; _ apple NOUN _ 0 root":                                            "a more beautiful apple",
		"_ see VERB _ 0 root; _ he PRON Case=Acc|Reflex=Yes 1 obj":                                                             "see himself",
		"_ x NOUN _ 0 root; _ and CCONJ _ 3 cc; _ z NOUN _ 1 conj; _ , PUNCT _ 5 punct; _ y NOUN _ 1 conj; _ big ADJ _ 5 amod": "x , big y and z",
	} {
		if got, _ := realized(t, conlluOf(words), Options{Model: English{}}, 1); got[0] != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for _, err := range Read(reader(t, conlluOf("_ _ NOUN _ 0 root")), Options{Model: English{}}) {
		if err == nil || !strings.Contains(err.Error(), "neither a lemma nor a form") {
			t.Errorf("a word with no lemma gives %v", err)
		}
	}
}

func TestAnExperimentCannotSeeTheForms(t *testing.T) {
	text := conlluOf("secret _ NOUN _ 0 root")
	shown, _ := realized(t, text, Options{Model: English{}}, 1)
	if hidden, _ := realized(t, text, Options{Model: English{}, HideForms: true}, 1); shown[0] != "secret" || hidden[0] != "_" {
		t.Errorf("got %q and %q", shown, hidden)
	}
}

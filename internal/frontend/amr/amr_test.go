package amr

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func reader(tb testing.TB, text string) *records.Reader {
	lines, err := records.NewReader("in", strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return lines
}

func mustRealize(tb testing.TB, g *Graph, k int) frontend.Output {
	options := Defaults().Options
	options.K, options.Timeout, options.Models = k, 0, []realize.WeightedModel{{Model: ngram.English(), Weight: 1}}
	out, err := g.Realize(tb.Context(), options)
	if err != nil || len(out.Realizations) == 0 {
		tb.Fatalf("line %d: got %v and %v", g.Line, out.Realizations, err)
	}
	return out
}

func proseOf(text string) string { return prose.Style{}.Pretty(Capitalized(text)) }

// outcomes gives the best sentence of each graph, or its error.
func outcomes(t *testing.T, text string, lexicon Lexicon) (all []string) {
	for g, err := range Read(reader(t, text), lexicon) {
		if err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, proseOf(mustRealize(t, g, 1).Best().Text))
		}
	}
	return all
}

func TestEachConstructionGivesItsSentence(t *testing.T) {
	text, err := os.ReadFile("testdata/constructions.amr")
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for g, err := range Read(reader(t, string(text)), English()) {
		if count++; err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, r := range mustRealize(t, g, 5).Realizations {
			got = append(got, proseOf(r.Text))
		}
		if !slices.Contains(got, g.Reference) {
			t.Errorf("line %d: want %q among %q", g.Line, g.Reference, got)
		}
	}
	if want := strings.Count(string(text), "::snt"); count != want {
		t.Errorf("read %d graphs of %d", count, want)
	}
}

func TestTheGrammarKeepsAgreementAndOffersThePassive(t *testing.T) {
	for g := range Read(reader(t, "(c / chase-01 :ARG0 (d / dog) :ARG1 (h / he))"), English()) {
		expr, _ := mustRealize(t, g, 1).Expression.Expr()
		for text, want := range map[string]bool{
			"the dogs chase him .": true, "a dog chases him .": true, "he was chased by the dog .": true,
			"the dogs chases him .": false, "a dogs chase him .": false, "an dog chased him .": false, "the dog chased he .": false, "he chased the dog .": false,
		} {
			if v, err := realize.Score(t.Context(), expr, text, realize.Options{}); err != nil || v.Accepted != want {
				t.Errorf("%q: got %v, %v", text, v.Accepted, err)
			}
		}
	}
}

func TestNoWordingChangesTheMeaning(t *testing.T) {
	for graph, texts := range map[string][2]string{
		"(p / possible-01 :ARG1 (g / go-02 :polarity - :ARG0 (h / he)))":                           {"he might not go .", "he could not go ."},
		"(p / permit-01 :ARG1 (s / sing-01 :polarity - :ARG0 (h / he)))":                           {"he is allowed to not sing .", "he may not sing ."},
		"(o / or :polarity - :op1 (s / sing-01 :ARG0 (h / he)) :op2 (d / dance-01 :ARG0 h))":       {"he did not sing and did not dance .", "he did not sing or danced ."},
		"(t / tell-01 :ARG0 (h / he) :ARG2 (s / she) :ARG1 (l / leave-11 :ARG0 h))":                {"he told her that he left .", "he told her to leave ."},
		"(s / say-01 :ARG0 (h / he) :ARG1 (w / win-01 :ARG0 (i / i)))":                             {"he said that I won .", `" I win , " he said .`},
		"(w / want-01 :ARG0 (y / you) :ARG1 (c / amr-choice :op1 (t / milk) :op2 (x / water)))":    {"do you want milk or water ?", "you want milk or water ."},
		"(m / multi-sentence :snt1 (g / go-02 :ARG0 (h / he) :mode interrogative) :snt2 (o / ok))": {"did he go ? ok .", "did he go . ok ."},
		`(t / type-03 :ARG0 (h / he) :ARG1 (s / string-entity :value "007"))`:                      {"he typed 007 .", "he typed seven ."},
	} {
		for g := range Read(reader(t, graph), English()) {
			expr, _ := mustRealize(t, g, 1).Expression.Expr()
			for i, text := range texts {
				if v, err := realize.Score(t.Context(), expr, text, realize.Options{}); err != nil || v.Accepted != (i == 0) {
					t.Errorf("%q: got %v, %v", text, v.Accepted, err)
				}
			}
		}
	}
}

const sleeps, slept = "(s / sleep-01 :ARG0 (h / he))", "He slept."

func TestAGraphReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, text := range []string{
		sleeps,
		"# ::id 1 ::snt (x\r\n(s / sleep-01~e.1 # a note )\r\n\r\n\t:arg0~e.0,2 (h/he~0))\r\n",
		"(s / sleep-01\r:ARG0\r(h / he))\r",
		`(S / |Sleep<rest| :agent he :wiki "a ) \" # b")`,
	} {
		if got := outcomes(t, text+"\n"+text+" "+sleeps, English()); !slices.Equal(got, []string{slept, slept, slept}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestAMalformedGraphCostsOnlyItself(t *testing.T) {
	for text, want := range map[string]string{
		"(a / x\n :mod (b / y)":   `in:2: the "(" of a is never closed`,
		"(a / x)\n :mod (b / y))": `in:3: ":mod" comes after the end of the graph; is there a ")" too many?`,
		"(a / x\n :mod (a / y))":  "in:3: the variable a is defined twice",
		"(a / x\n :mod b2)":       "in:3: the variable b2 is not defined in this graph; put a text in quotes",
		"(a x)":                   `in:2: expected "/" and a concept, and found "x"`,
		"(a / x :mod)":            `in:2: expected a value for :mod, and found ")"`,
		"(a / x y)":               `in:2: expected a role such as :ARG0, or ")", and found "y"`,
		`(a / x :op1 "open)`:      `in:2: this " is not closed on its line`,
		"(a / x\xff)":             "in:2: " + records.NotUTF8,
		"\nhello":                 `in:3: expected a graph in PENMAN notation, such as "(s / sleep-01 :ARG0 (c / cat))", and found "hello"`,
		nested(deepest + 1):       "in:2: a graph may be nested at most 100 deep",
		"(a / x" + strings.Repeat(" :mod 1", mostTokens) + ")": "in:2: a graph may have at most 10000 symbols and brackets",
	} {
		if got := outcomes(t, sleeps+"\n"+text+"\n"+sleeps, English()); !slices.Equal(got, []string{slept, want, slept}) {
			t.Errorf("%.40q gives %q", text, got)
		}
	}
}

func nested(depth int) (text string) {
	for i := range depth {
		text += fmt.Sprintf("(v%d / want-01 :ARG0 you :ARG1 ", i)
	}
	return text + "it" + strings.Repeat(")", depth)
}

func TestTheForestGrowsWithTheGraphAndNoFaster(t *testing.T) {
	size := func(depth int) (bytes int) {
		for g := range Read(reader(t, nested(depth)), English()) {
			source, err := compose.Source("", compose.Named("all", "", newWriter(g.lexicon).sentence(g.root)))
			if bytes = len(source); err != nil {
				t.Fatal(err)
			}
		}
		return bytes
	}
	if small, large := size(10), size(40); large > 5*small {
		t.Errorf("four times the depth takes %d bytes, against %d", large, small)
	}
}

func TestALexiconGivesWordsAndPatterns(t *testing.T) {
	lexicon, err := English().Extended(reader(t, "# mine\nEau (mass) = water # a note\n|boire,siroter| = sip\nsip-01 :ARG1 = at\nprince = duke\n"))
	if err != nil {
		t.Fatal(err)
	}
	got := outcomes(t, "(b / |boire,siroter| :agent she :patient (e / eau :mod that))\n(s / sip-01 :ARG0 (p / prince :mod this) :ARG1 (t / tea :poss p))", lexicon)
	if want := []string{"She sipped that water.", "This duke sipped at his tea."}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if English()["prince"][""] != nil {
		t.Error("the built-in lexicon changed")
	}
	for _, line := range []string{"poulet", "poulet =", "= hen", "poulet: hen", "poulet (bird) = hen"} {
		if _, err := English().Extended(reader(t, "\n"+line)); err == nil || !strings.HasPrefix(err.Error(), "in:2: ") {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func TestAnyGraphGivesASentenceAndSoundSource(t *testing.T) {
	concepts, roles := strings.Fields("dog cat-01 red-02 zork date-entity name person thing truth-value temporal-quantity before in 12 ||"), strings.Fields("ARG0 ARG1 ARG2 ARG3 op1 op2 mod domain polarity mode name quant unit")
	for _, name := range slices.Sorted(maps.Keys(English())) {
		if entry := English()[name]; entry.has(":reifies") || entry.has(modal) || entry.has(conjunction) || entry.has(template) || name == "say" || name == unknown {
			concepts = append(concepts, name)
		}
	}
	roles = slices.Concat(roles, roles, strings.Fields("time location poss degree month weekday frequency ord foo title value"))
	concepts = slices.Concat(concepts, concepts[:8], concepts[:3], strings.Fields("and and say-01 possible-01 i you that about always then more"))
	rng := rand.New(rand.NewPCG(20, 1))
	for range *seeds {
		count := 0
		var graph strings.Builder
		var write func(depth int)
		write = func(depth int) {
			fmt.Fprintf(&graph, "(v%d / %s", count, concepts[rng.IntN(len(concepts))])
			count++
			for range rng.IntN(5 - depth) {
				fmt.Fprintf(&graph, " :%s%s ", roles[rng.IntN(len(roles))], textIf(rng.IntN(6) == 0, "-of"))
				switch rng.IntN(6) {
				case 0:
					fmt.Fprint(&graph, "v", rng.IntN(count))
				case 1:
					graph.WriteString(strings.Fields(`- 3 "X" "" imperative interrogative`)[rng.IntN(6)])
				default:
					write(depth + 1)
				}
			}
			graph.WriteString(")")
		}
		write(0)
		text := graph.String()
		func() {
			defer func() {
				if failure := recover(); failure != nil || t.Failed() {
					t.Fatalf("%s: %v\n%s", text, failure, debug.Stack())
				}
			}()
			for g, err := range Read(reader(t, text), English()) {
				if err == nil {
					_, err = compose.Source("", mustRealize(t, g, 1).Expression)
				}
				if err != nil {
					t.Error(err)
				}
			}
		}()
	}
}

var seeds = flag.Int("seeds", 300, "how many random graphs to try")

// BenchmarkPrince writes and searches each graph, with the embedded trigram.
func BenchmarkPrince(b *testing.B) {
	text, err := os.ReadFile(filepath.Join(os.Getenv("WIDL_DATA"), "amr", "prince-dev.amr"))
	if err != nil {
		b.Skip(err)
	}
	var times []float64
	for b.Loop() {
		start := time.Now()
		for g := range Read(reader(b, string(text)), English()) {
			mustRealize(b, g, 1)
			times, start = append(times, 1000*time.Since(start).Seconds()), time.Now()
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "slowest-ms")
}

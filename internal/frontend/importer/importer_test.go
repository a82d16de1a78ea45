package importer_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/frontend/importer"
	"github.com/widl-lang/widl/internal/frontend/importer/hassil"
	"github.com/widl-lang/widl/internal/frontend/importer/jsgf"
	"github.com/widl-lang/widl/internal/frontend/importer/tracery"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

// texts gives the probability of each text of a definition.
func texts(t *testing.T, library *importer.Library, file, name string) map[string]float64 {
	t.Helper()
	checked, err := new(analysis.Checker).Check(file, func(path string) (*parser.File, error) { return parser.Parse(library.Files[path]), nil })
	if err != nil || checked.Diagnostics != nil || checked.Lookup(name) == nil {
		t.Fatalf("%v, %v in\n%s", err, checked.Diagnostics, library.Files[file])
	}
	expr, all := checked.Lookup(name).Expr, map[string]float64{}
	result, err := realize.Search(t.Context(), expr, realize.Options{K: realize.MaxK})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range result.Realizations {
		verdict, _ := realize.Score(t.Context(), expr, r.Text, realize.Options{})
		all[r.Text] = math.Pow(10, verdict.Log10Probability)
	}
	return all
}

func mustImport(t *testing.T, depth int, read func() (*importer.Grammar, error)) *importer.Library {
	t.Helper()
	library, err := importer.Import(read, depth)
	if err != nil || library.Faults != nil {
		t.Fatal(err, library)
	}
	return library
}

func listOf(all map[string]float64) string { return strings.Join(slices.Sorted(maps.Keys(all)), "|") }

func lossesOf(library *importer.Library) (text string) {
	var lines []string
	for _, loss := range library.Losses {
		lines = append(lines, loss.Errorf("%s", loss.Message).Error())
	}
	return strings.Join(lines, "\n")
}

// bruteForce gives each string of a node, spaces and all, with its probability.
func bruteForce(n *importer.Node) map[string]float64 {
	all := map[string]float64{}
	switch n.Kind {
	case importer.Reference:
		return bruteForce(n.Rule.Body)
	case importer.Choice:
		total := 0.0
		for _, weight := range n.Weights {
			total += weight
		}
		for i, arg := range n.Args {
			for text, p := range bruteForce(arg) {
				all[text] += p * n.Weights[i] / total
			}
		}
	default:
		all[n.Text] = 1
		for _, arg := range n.Args {
			longer, tails := map[string]float64{}, bruteForce(arg)
			for head, p := range all {
				for tail, q := range tails {
					longer[head+tail] += p * q
				}
			}
			all = longer
		}
	}
	return all
}

func TestPiecesOfWordsKeepTheirTextsAndProbabilities(t *testing.T) {
	rng := rand.New(rand.NewPCG(22, 1))
	for range 300 {
		g := &importer.Grammar{IsWeighted: true}
		var random func(depth int) *importer.Node
		random = func(depth int) *importer.Node {
			switch kind := rng.IntN(5); {
			case depth == 0 || kind == 0:
				return importer.Literal([]string{"", " ", "a", "b ", " c", "d e", "eps", `"`}[rng.IntN(8)])
			case kind == 1:
				return importer.Weighted([]*importer.Node{random(depth - 1), random(depth - 1)}, []float64{1, float64(1 + rng.IntN(3))})
			case kind == 2:
				r := &importer.Rule{Name: "part", File: "g", Body: random(depth - 1)}
				g.Rules = append(g.Rules, r)
				return importer.Use(r)
			}
			return importer.Concat(random(depth-1), random(depth-1), random(depth/3))
		}
		root, want := &importer.Rule{Name: "root", File: "g", Body: random(4)}, map[string]float64{}
		for text, p := range bruteForce(root.Body) {
			want[strings.Join(strings.Fields(text), " ")] += p
		}
		g.Rules = append(g.Rules, root)
		library := mustImport(t, 1, func() (*importer.Grammar, error) { return g, nil })
		if got := texts(t, library, "g.widl", "root"); !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) {
			t.Fatalf("got %v, want %v from\n%s", got, want, library.Files["g.widl"])
		}
	}
}

func TestTracery(t *testing.T) {
	for source, want := range map[string]string{
		`"origin": "#x.a#, #x.s#!", "x": ["owl"]`:                                                             "an owl , owls !",
		`"origin": "#x.s#", "x": ["box", "fly", "cat", "child"]`:                                              "boxes|cats|childs|flies",
		`"origin": "#x.capitalize#-#x.ed.capitalizeAll#", "x": "look at"`:                                     "Look at-Look Ated",
		`"origin": "#[h:#x#]s# #s2#", "s": "#h# is #h.a#", "s2": "ok", "x": ["elf", "cat"]`:                   "cat is a cat ok|elf is an elf ok",
		`"origin": "**#x#**, *so it is*", "x": "owl"`:                                                         "**owl** , *so it is*",
		`"origin": "a#e#b", "e": []`:                                                                          "ab",
		`"origin": "[h:a,b]#h##h#"`:                                                                           "aa|ab|ba|bb",
		`"origin": "#[#set#]s#", "set": ["[t:he][o:him]", "[t:she][o:her]"], "s": "#t# #o#"`:                  "he him|she her",
		`"origin": "#set# #t#", "set": ["one[t:1]", "two[t:2]"]`:                                              "one 1|two 2",
		`"origin": "#x# [x:new]#x# #s# [x:POP]#x# #s#", "x": "old", "s": "#x#"`:                               "old new new old old",
		`"origin": ["x", "(#origin#)"]`:                                                                       "( ( x ) )|( x )|x",
		`"origin": ["\\#1 \\[a\\] $b or(c) #x.replace(o,0)#", "#missing#", "#open"], "x": "\ud83d\ude00 foo"`: "#1 [ a ] $b or ( c ) 😀 f00",
	} {
		library := mustImport(t, 3, func() (*importer.Grammar, error) { return tracery.Read("g.json", "{"+source+"}") })
		if got := listOf(texts(t, library, "g.widl", "origin")); got != want {
			t.Errorf("%s gives %q, want %q from\n%s", source, got, want, library.Files["g.widl"])
		}
	}
}

func TestTraceryCountsRepeatsAndReportsLosses(t *testing.T) {
	library := mustImport(t, 3, func() (*importer.Grammar, error) {
		return tracery.Read("g.json", "{\"origin\": [\"a\", \"a\",\n\"#b.shout#\",\n\"#missing#\",\n\"#open\"],\n\"b\": \"b\"}")
	})
	want := "g.json:2: the modifier .shout is unknown, and is left out\ng.json:3: missing is not defined, so a rule that uses it is left out\n" +
		`g.json:4: a rule of origin is left out: a "#" or a bracket has no partner; write \\ before one that is text`
	if got := lossesOf(library); got != want || !strings.Contains(library.Files["g.widl"], "or(a -> 2/3, $b -> 1/3)") {
		t.Errorf("got %s\nand %s", got, library.Files["g.widl"])
	}
}

func TestALargeRuleIsJoinedAndModifiedAtItsEdge(t *testing.T) {
	source := `{"origin": "#big.capitalize#s", "big": "#d# #d# #d# #d# #d# #d#", "d": ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"]}`
	library := mustImport(t, 3, func() (*importer.Grammar, error) { return tracery.Read("g.json", source) })
	checked, _ := new(analysis.Checker).Check("", func(string) (*parser.File, error) { return parser.Parse(library.Files["g.widl"]), nil })
	for text, want := range map[string]bool{"A b c d e fs": true, "a b c d e fs": false, "A b c d e f s": false} {
		if v, err := realize.Score(t.Context(), checked.Lookup("origin").Expr, text, realize.Options{}); v.Accepted != want || library.Losses != nil {
			t.Errorf("%q: %v, %v from\n%s", text, err, library.Losses, library.Files["g.widl"])
		}
	}
}

func reading(files map[string]string) func(string) (string, error) {
	return func(path string) (string, error) {
		if text, found := files[strings.ReplaceAll(path, `\`, "/")]; found {
			return text, nil
		}
		return "", fs.ErrNotExist
	}
}

func TestJSGF(t *testing.T) {
	files := map[string]string{
		"com/acme/main.gram": "#JSGF V1.0 UTF-8 de_CH;\ngrammar com.acme.main;\nimport <com.other.polite.*>;\n/** Says\n * hello. */\n" +
			"public <hi> = /3/ <please> \"New \\\"York\" {tag} | /1/ <go>+ | /1/ <VOID> x;\n<go> = go <NULL>; // Moves.",
		"com/other/polite.gram": "grammar com.other.polite; public <please> = [bitte];",
	}
	library := mustImport(t, 2, func() (*importer.Grammar, error) { return jsgf.Read([]string{"com/acme/main.gram"}, reading(files), 2) })
	got, want := texts(t, library, "main.widl", "hi"), map[string]float64{`New "York`: 0.375, `bitte New "York`: 0.375, "go": 0.125, "go go": 0.125}
	if !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("got %v", got)
	}
	if main := library.Files["main.widl"]; !strings.Contains(main, "# Says\n# hello.\nhi = ") || !strings.Contains(main, "\n# Moves.\n_go = go\n") ||
		!strings.Contains(library.Files["widl.toml"], `"de-CH"`) || strings.Count(lossesOf(library), "main.gram:6: a") != 2 {
		t.Errorf("got %v and %s", library.Files, lossesOf(library))
	}
	for source, want := range map[string]string{
		"<a> = b;\n<a> = c;": "g:2: <a> is defined twice", "<a> = \n<b>;": "g:2: <b> is not defined", "<a> = (b;": `g:1: expected ")"`,
		"<a> = b | ;": "g:1: expected a word", "import <x.*>;\n<a> = <b>;": "g:2: the grammar x is in no file", "<a> = /x/ b;": "g:1: expected a weight",
		"<a> = b\npublic <c> = d;": `g:2: the rule before <c> has no ";"`,
	} {
		if _, err := jsgf.Read([]string{"g"}, reading(map[string]string{"g": source}), 2); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v", source, err)
		}
	}
}

func TestGrammarsThatImportEachOtherShareAFile(t *testing.T) {
	files := map[string]string{"a.gram": "public <x> = a [<b.y>];", "b.gram": "public <y> = b [<a.x>];"}
	library := mustImport(t, 2, func() (*importer.Grammar, error) { return jsgf.Read([]string{"a.gram"}, reading(files), 2) })
	if got := listOf(texts(t, library, "a.widl", "x")); got != "a|a b|a b a|a b a b" || len(library.Files) != 1 || !strings.Contains(lossesOf(library), "go into one") {
		t.Errorf("got %q from %v", got, library.Files)
	}
}

func TestHassilTemplates(t *testing.T) {
	for template, want := range map[string]string{
		"light[s] (on|off)":       "light off|light on|lights off|lights on",
		"{t}":                     "-0,5|-0.5|-1|0|0,5|0.5",
		"(a;b c)":                 "a b c|b c a",
		"<up>[[ ]turn]":           "up|up turn|upturn",
		"{1..2:n}(%| percent)":    "1 percent|1%|2 percent|2%|one percent|one%|two percent|two%",
		`{c:x} \(what’s\) <no>|x`: "x",
		`{c:x} \(what’s\)`:        "dark red (what's)|red (what's)",
	} {
		source := fmt.Sprintf("intents: {I: {data: [{sentences: [%q]}]}}\nexpansion_rules: {up: up}\nlists: {c: {values: [{in: '[dark ]red'}]},\n"+
			"  t: {range: {from: -1, to: 0, fractions: halves, words: false}}}", template)
		library := mustImport(t, 3, func() (*importer.Grammar, error) {
			return hassil.Read([]string{"g.yaml"}, reading(map[string]string{"g.yaml": source}), "")
		})
		if got := listOf(texts(t, library, "intents.widl", "I")); got != want {
			t.Errorf("%s gives %q, want %q", template, got, want)
		}
	}
}

func TestHassilReportsWhatItCannotRead(t *testing.T) {
	const source = `intents:
  A: {data: [{sentences: [old]}]}
  A: {data: [{sentences: [{name}, [hi], "{room:to}"]}]}
  B: {sentences: [lost]}
expansion_rule: {}
---
intents: {rules: {data: [{sentences: [<where>]}]}}
expansion_rules: {where: "in {room}", the: my}
lists: {room: {values: [<the> hall]}, n: {range: {from: 1, to: 2, multiplier: 10, words: false}}}
---
tests: [{sentences: [In my hall], intent: {name: rules}}]
`
	library := mustImport(t, 3, func() (*importer.Grammar, error) {
		return hassil.Read([]string{"g"}, reading(map[string]string{"g": source}), "")
	})
	want := `g:2: A is defined again, and only the last counts
g:3: a template is left out, since YAML reads it as a list or a mapping; put it in quotes
g:3: the name of a slot is left out, so its words go by that of their list
g:4: B gives no text, and is left out
g:4: sentences is left out
g:5: expansion_rule is left out
g:9: multiplier is left out`
	if got := lossesOf(library); got != want {
		t.Errorf("got\n%s", got)
	}
	if text := library.Files["rules-intent.widl"]; !strings.Contains(text, `expect $rules accepts "in my hall"`) {
		t.Errorf("the test is not in\n%s", text)
	}
	for _, want := range [][3]string{{"intents.widl", "A", "my hall"}, {"rules-intent.widl", "rules", "in my hall"}, {"lists.widl", "room", "my hall"}} {
		if got := listOf(texts(t, library, want[0], want[1])); got != want[2] {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

package lint

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func (b *bench) describe(t *testing.T, text string) string {
	_, diagnostics := b.mustLint(t, text)
	var parts []string
	for _, d := range diagnostics {
		parts = append(parts, d.Rule+" "+text[d.Span.Start:d.Span.End])
	}
	return strings.Join(parts, "; ")
}

const rounded = "or(a -> 0.5, b -> 0.51)"

var findings = map[string]string{
	"interleave{2 1 -> 0, other perms -> 1, shuffles -> 0}(a, b)":             "",
	"interleave{2 1 -> 0 0.5, other perms -> 1 0.5}(a, b)":                    "zero-weight 0",
	"or{1 -> 1, 2 -> 0}(a, b)":                                                "zero-weight 0",
	"interleave{perms -> 0.5, shuffles -> 0.5}(a b, c)":                       "",
	"import \"lib.widl\"\ninterleave{lib.order}(a, b)":                        "impossible-shuffles lib.order",
	"import \"lib.widl\"\ninterleave{lib.order}(a, or(b, c) d)":               "uniform-shuffles lib.order",
	"x = interleave{shuffles -> 1}(a, b)\ny = or($x, c $x) $x":                "no-derivation interleave; impossible-shuffles shuffles -> 1",
	`x = or(a b, ∨(c, d), "a"  b, or(c, d), or(d, c), A b)`:                   `duplicate-choice "a"  b; duplicate-choice or(c, d)`,
	"x = lock(a b)\ny = interleave(lock($z), lock(interleave($x, c)))\nz = a": "",
	"x = lock(lock(a b))":                    "useless-lock lock",
	"x = lock(interleave(lock(a b), c))":     "",
	"d = {1 -> 1}":                           "",
	"_x = a\nexpect $_x accepts \"a\"":       "",
	"_x = a\ny = or($_x":                     "syntax (",
	"import \"absent.widl\"":                 `bad-import "absent.widl"`,
	"x = http://a.org //b.org \"//\"":        "",
	"//note // more":                         "slash-comment //",
	"or(100,200,300) or(1, 200) or(1,20, 3)": "",
	"or(just $1,250,000.50 now, 2)":          "thousands-comma $1,250,000.50",
	"or(1,000,none)":                         "thousands-comma 1,000",

	"x = a\nexpect x best \"a\"":                                     "missed-keyword expect x",
	"x = a\nExpect $x rejects \"b\"":                                 "missed-keyword Expect $x",
	"x = a\nexcept $x best \"a\"":                                    "missed-keyword except $x",
	"x = a\nexpct $x accepts \"a\"":                                  "missed-keyword expct $x",
	"x = a\nevery $x accepts \"a\"":                                  "",
	"import ../lib.widl as l # why":                                  "missed-keyword import ../lib.widl",
	"import 'lib.widl'":                                              "missed-keyword import 'lib.widl'",
	"expect the best weather\nimport duties rose\nx = import a.widl": "",

	"\uFEFFx = a\r\n b c\r\n d":          "indented-line b c",
	"x =\n\tor(a, b) # why\n\tc":         "indented-line c",
	"  x = a\n  b\n\n    c\n      y = d": "",

	"or(ratio 1:0.5, ratio 2:0.5) or(--> 0.5, a - -> 0.5)": "",
	"or(a --> 0.5, b -> 0.5)":                              "missed-arrow -->",
	"or(a: 0.7, b:.3)":                                     "missed-arrow or",
	"or(a 0.33, b c 0.33, d 0.33)":                         "missed-arrow or",
	"or(a –> 70%, b - > 30%)":                              "missed-arrow or",
	"or(up 40%, down 60%) or(0.5, 0.50) or(a 0.5, b)":      "",
	"or(version 0.1, version 0.2) or(a 0.5, b \"0.5\")":    "",

	"x = " + rounded + " # widl:ignore rounded-sum\ny = " + rounded:                      "rounded-sum or",
	"x = " + rounded + "#widl:ignore rounded-sum":                                        "",
	"# widl:ignore zero-weight , rounded-sum why\n\nx = or(a -> 0.99,\nb -> 0)":          "",
	"x = or(\na -> 1,\nb -> 0, # widl:ignore zero-weight\nc -> 0)":                       "zero-weight 0",
	"x = or(\na -> 1,\n# widl:ignore zero-weight\n# why\nb -> 0,\nc -> 0.0)":             "zero-weight 0.0",
	"x = or(\na -> 1,\nb -> 0,\n) # widl:ignore zero-weight":                             "",
	"\uFEFF# widl:ignore rounded-sum\r\n" + rounded + "\r\n":                             "",
	rounded + "\n" + rounded + "\n# widl:ignore-file rounded-sum, zero-weight":           "unused-suppression zero-weight",
	"a\n# widl:ignore rounded-sum":                                                       "unused-suppression rounded-sum",
	"# widl:ignore weight-sum\nor(a -> 0.5, b -> 0.9)":                                   "",
	"# widl:ignore undefined-name\n$x":                                                   "bad-suppression undefined-name; undefined-name $x",
	"# widl:ignore operator-space\nor (a, b)":                                            "operator-space or (",
	"# widl:ignore\n# widl:ignroe x\n# widl: a tool\n# see widl:ignore\na":               "bad-suppression # widl:ignore; bad-suppression # widl:ignroe x",
	"# widl:ignore unknown-word\na":                                                      "",
	"# widl:ignore rounded-sum\nx = or(a -> 0.5, b)\n# widl:ignore zero-weight\ny = a b": "missing-weight b; unused-suppression zero-weight",
}

func TestFindings(t *testing.T) {
	for text, want := range findings {
		if got := new(bench).describe(t, text); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestUnknownWords(t *testing.T) {
	b := &bench{models: english, scoring: trigram}
	if got := b.describe(t, `The "parcel was shippd" . 10:30 "{name}" don’t`); got != "unknown-word shippd" {
		t.Errorf("got %s", got)
	}
	if _, found := b.mustLint(t, "Recejved"); len(found) != 1 || found[0].Fix.Edits[0].Text != "Received" || Fixable(found[0], true) {
		t.Errorf("got %v", found)
	}
	if _, found := b.mustLint(t, "or(a, EPS)"); len(found) != 1 || found[0].Fix != nil || !strings.Contains(found[0].Message, "write `eps`") {
		t.Errorf("got %v", found)
	}
	if got := b.describe(t, `Mr. Zzqx. "Hello, you" shipped! etc. a.`); got != "unknown-word Hello,; unknown-word shipped!" {
		t.Errorf("got %s", got)
	}
	if _, found := b.mustLint(t, "shipped."); len(found) != 1 || found[0].Fix.Edits[0].Text != "shipped ." || Fixable(found[0], true) {
		t.Errorf("got %v", found)
	}
	_, found := b.mustLint(t, strings.Repeat("zzqx ", 130))
	if len(found) != maxUnknownWords || !strings.Contains(found[len(found)-1].Message, "30 more") {
		t.Errorf("got %d hints", len(found))
	}
}

func TestEditsGiveWhatAFreshStartDoes(t *testing.T) {
	pool := strings.Split("d = {perms -> 0.5, shuffles -> 0.5};d = { shuffles -> 0.5, perms -> 0.5 };d = {perms -> 1};x = interleave{d}($_y, c);"+
		"_y = a;_y = a or(b, c);_y = lock(a);z = or($_y);# widl:ignore uniform-shuffles;# note;;w = shippd (;w = shippd", ";")
	rng, edited, lines := rand.New(rand.NewPCG(1, 2)), &bench{models: english, scoring: trigram}, make([]string, 6)
	for range 2000 {
		lines[rng.IntN(len(lines))] = pool[rng.IntN(len(pool))]
		text := strings.Join(lines, "\n")
		_, got := edited.mustLint(t, text)
		if _, want := (&bench{models: english, scoring: trigram}).mustLint(t, text); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\n got %v\nwant %v", text, got, want)
		}
	}
}

// BenchmarkKeystroke times the linter's own share of an edit in 10,000 lines.
func BenchmarkKeystroke(b *testing.B) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, "d%d = the or(rain -> 0.6, storm -> 0.4) interleave(fell, late)\n", i)
	}
	editor := &bench{models: english, scoring: trigram}
	one, _ := editor.mustLint(b, text.String())
	other, _ := editor.mustLint(b, strings.Replace(text.String(), "d5000 = the", "d5000 = tthe", 1))
	for b.Loop() {
		editor.linter.Lint(one, &editor.settings, editor.models, editor.scoring)
		one, other = other, one
	}
}

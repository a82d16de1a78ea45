package say_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

func proseOf(t *testing.T, tag, source string, values map[string]any) (string, []prose.Span) {
	t.Helper()
	syntax, spoken := parser.Parse(source), language.MustParse(tag)
	file, _ := new(analysis.Checker).BatchIn(func(string) language.Tag { return spoken }, func(string) (*parser.File, error) { return syntax, nil })("")
	d := file.Definitions[0]
	all := template.Examples(d.Inputs)
	maps.Copy(all, values)
	expr, err := d.Expand(all)
	if err != nil {
		t.Fatalf("%s: %v %v", source, err, file.Diagnostics)
	}
	found, err := realize.Search(t.Context(), expr, realize.Options{K: 1})
	if err != nil {
		t.Fatal(err)
	}
	text, spans, err := say.Prose(t.Context(), expr, found.Realizations[0].Text, spoken, realize.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return text, spans
}

func TestProse(t *testing.T) {
	for _, c := range []struct{ tag, source, want string }{
		{"en", `x[n?: null] = thanks "," if[$n]($n) !`, "Thanks!"},
		{"en", `x[n?: null] = if[$n]($n) "," hello "," if[$n]($n) "," world .`, "Hello, world."},
		{"en", `x[n?: null] = a . if[$n]($n) . if[$n]($n) ! b "(" if[$n]($n) ")" ; c : if[$n]($n) .`, "A. B; c."},
		{"en", `x[n?: null] = a "(" b "," if[$n]($n) ")" "," if[$n]($n) ; c`, "A (b); c"},
		{"en", `x[n?: null] = dear friend "," if[$n]($n)`, "Dear friend,"},
		{"en", `x[n?: null] = if[$n](see $n) .`, ""},
		{"en", `x[n: "Acme Inc."] = pay $n . thanks "," $n "," and $n ?`, "Pay Acme Inc. Thanks, Acme Inc., and Acme Inc.?"},
		{"en", `x[n: "Yahoo!"] = from $n . bye`, "From Yahoo! Bye"},
		{"en", `x[n: "J. R."] = $n said so`, "J. R. said so"},
		{"en", `x[n: "iPhone , a . b"] = $n is here`, "iPhone , a . b is here"},
		{"en", `x[n: ","] = a $n $n b "," $n`, "A , , b, ,"},
		{"en", `x[n: "1\u00a0000\r\ne\u0301 $x or(a)"] = got $n .`, "Got 1\u00a0000\r\ne\u0301 $x or(a)."},
		{"en", `x[n: 1.50] = $n form[$n](point) "," $n 's`, "1.50 points, 1.50's"},
		{"en", `"hello , world . bye" now ", and" then`, "Hello , world . bye now, and then"},
		{"en", `x[l: ["a", "b"]] = items : join["\n"](each[i: $l](got $i .) , done)`, "Items: got a.\nGot b.\nDone"},
		{"en", `join["."](www, example, org) or join[""](light, eps, s)`, "www.example.org or lights"},
		{"en", `x[n: "hour"] = form[a]($n) "," form[plural](the child) "," form[possessive](form[plural](user))`, "An hour, the children, users'"},
		{"en", `form[present](have fun) form[past](send it) form[participle](write) form[gerund](ship) form[capital](paris)`, "Has fun sent it written shipping Paris"},
		{"en", `x[n: 1, l: ["a"], f: 1.0] = form[$n](box) form[$l](box) form[$f](box)`, "Box box boxes"},
		{"en", `x[l: ["a", "b", "c"]] = list[or, serial: true, separator: ";"](each[i: $l]($i))`, "a; b; or c"},
		{"en", `x[n?: null] = "Thanks," if[$n]($n) ! "(" a ; if[$n]($n) ")" "\"" if[$n]($n) "\"" "\"" b "\"" "\"" c "\""`, `Thanks! (A) "b" "c"`},
		{"en", `x[n?: null] = join["\n"](dear Ana ",", if[$n]($n) "," it left ., if[$n]($n) ., bye ., if[$n]($n) .)`, "Dear Ana,\nit left.\nBye."},
		{"en", `form[plural](join[""](da, y)) form[plural](join[""](hu, man)) form[past](join["-"](re, send)) form[plural](join[""](ci, t, y))`, "Days humans re-sent cities"},
		{"en", `x[n: "iPhone"] = form[capital]($n) weighs 3 oz. each`, "iPhone weighs 3 oz. each"},
		{"de", `x[n?: null] = am 5. des Monats ggf. mit 5 % "„" if[$n]($n) "“" . ende`, "Am 5. des Monats ggf. mit 5\u00a0%. Ende"},
		{"fr", `quoi ? il dit : « oui » ; non ! ?`, "Quoi\u00a0? Il dit\u00a0: «\u00a0oui\u00a0»\u00a0; non\u00a0!?"},
		{"fr-CA", `quoi ? voici : x`, "Quoi? Voici\u00a0: x"},
		{"tr", `iyi . form[capital](izmir)`, "İyi. İzmir"},
		{"nl", `ijs`, "IJs"},
		{"en", `ijs . élan`, "Ijs. Élan"},
		{"zh", `x[n: "Ana Li", c: 3] = 你好 ， $n ， 有 $c 个 USB key 。`, "你好，Ana Li，有3个USB key。"},
		{"ja", `x[n?: null] = こんにちは 、 if[$n]($n) 。`, "こんにちは。"},
		{"th", `สวัสดี ครับ`, "สวัสดีครับ"},
		{"ru", `x[l: [1, 2, 5, 11, 21, 1.5, 1000001, 2e1]] = each[n: $l](case[$n](one: o, few: f, many: m, other: x))`, "O f m m o x o m"},
		{"ar", `x[l: [0, 1, 2, 3, 11, 100]] = each[n: $l](case[$n](zero: z, one: o, two: t, few: f, many: m, other: x))`, "Z o t f m x"},
		{"en", `x[l: [1, 1.0, -1, 2.50, 0]] = each[n: $l](case[$n](2.5: exact, one: o, other: x))`, "O x o exact x"},
	} {
		if got, _ := proseOf(t, c.tag, c.source, nil); got != c.want {
			t.Errorf("%s in %s:\n got %q\nwant %q", c.source, c.tag, got, c.want)
		}
	}
}

func TestSpansNameTheOutermostInputs(t *testing.T) {
	text, spans := proseOf(t, "en", `x[who: {name: "é"}, items: ["a", "b"]] = dear $_y[v: $who.name] ":" list[and](each[i: $items](form[a]($i))) $_y[v: "fixed"]
_y[v: "v"] = $v`, map[string]any{"items": []any{"egg", nil, "pear"}})
	var got []string
	for _, span := range spans {
		got = append(got, span.Name+"="+text[span.Start:span.End])
	}
	if want := []string{"who.name=é", "items[0]=egg", "items[2]=pear"}; !slices.Equal(got, want) {
		t.Errorf("%q has the spans %q, want %q", text, got, want)
	}
}

func TestAnyValueComesOutByteForByte(t *testing.T) {
	pieces := []string{"a", "B", " ", ".", ",", "!", "\"", "'", "(", ")", "\n", "\u00a0", "e\u0301", "’s", "<s>", "$x", "#", "eps", "北", "\u200b", "\u00ad"}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		value := pieces[rng.IntN(2)]
		for range rng.IntN(5) {
			at := len(value) * rng.IntN(2)
			value = value[:at] + pieces[rng.IntN(len(pieces))] + value[at:]
		}
		text, spans := proseOf(t, "en", `x[v: "v"] = $v "," "\"" $v "\"" join["-"]($v, x) . interleave($v, pick[p: $v]($p)) !`, map[string]any{"v": value})
		if len(spans) != 5 || slices.ContainsFunc(spans, func(s prose.Span) bool { return text[s.Start:s.End] != value }) {
			t.Fatalf("%q gives %q with the spans %v", value, text, spans)
		}
	}
}

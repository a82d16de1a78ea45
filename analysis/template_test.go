package analysis_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

func definitions(t *testing.T, source string) *analysis.File {
	t.Helper()
	return newFolder("main.widl", source).check(t, new(analysis.Checker), "main.widl")
}

func TestWrongValuesNameTheirInput(t *testing.T) {
	d := definitions(t, `x[name: "A", n: 1, on?: true, rows?: [{price: 1}], any?: []] = $name case[$n](1: a, 2: b) if[$on](c) if[$rows](each[r: $rows]($r.price)) if[$any](each[a: $any]($a))`).Lookup("x")
	endless := map[string]any{}
	endless["price"] = endless
	for want, wrong := range map[string]map[string]any{
		"`name` is required":                            {"name": " \n"},
		"`name` must be a text, but is the flag `true`": {"name": true},
		"`name` is not UTF-8":                           {"name": "\xff"},
		"`name` is a []string":                          {"name": []string{"a"}},
		"`n` must be a number, but is the text `1`":     {"n": "1"},
		"`n` must be a number such as":                  {"n": math.NaN()},
		"but is `1e99999`":                              {"n": json.Number("1e99999")},
		"the `case` on `n` has no branch for 3":         {"n": 3},
		"no input `namme`; did you mean `name`?":        {"namme": "B"},
		"`rows[1].price` is required":                   {"rows": []any{map[string]any{"price": 1, "extra": true}, map[string]any{}}},
		"`rows` must be a list of records":              {"rows": "a"},
		"`any[0]` must be a text here, but is a list":   {"any": []any{[]any{}}},
		"nests deeper than the limit":                   {"rows": []any{endless}},
	} {
		values := map[string]any{"name": 7, "n": 1.0}
		if _, err := d.Expand(values); err != nil {
			t.Fatal(err)
		}
		maps.Copy(values, wrong)
		if _, err := d.Expand(values); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func TestNothingIsDroppedThroughNames(t *testing.T) {
	file := definitions(t, `maybe[m?: "a"] = if[$m]($m)
none = $maybe
wrap[w: "a"] = lock($w)
x = or($none -> 0.5, a -> 0.125, b -> 0.375) list[and](c, $maybe[m: null], $wrap[w: $none])`)
	if none := file.Lookup("none").Expr; none.Kind != analysis.Epsilon {
		t.Errorf("a definition that is nothing is of kind %v", none.Kind)
	}
	x := file.Lookup("x").Expr
	if m := x.Metrics(); m.Longest != 2 || m.Mass != 1 || fmt.Sprint(x.Args[0].Weights) != "[[0.25] [0.75]]" {
		t.Errorf("got %+v, with the weights %v", m, x.Args[0].Weights)
	}
}

func TestExpansionSharesWhatItRepeats(t *testing.T) {
	source, nested := "d = or(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)\nt0[x: \"a\"] = $x\n", "end"
	for i := 1; i <= 200; i++ {
		source += fmt.Sprintf("t%d[x: \"a\"] = or($t%d[$x] a, b $t%[2]d[$x])\n", i, i-1)
		nested = fmt.Sprintf("pick[v%d: $d]($v%[1]d %s)", i, nested)
	}
	file := definitions(t, source+"nested = "+nested)
	for name, want := range map[string]*big.Int{"t200": new(big.Int).Lsh(big.NewInt(1), 200), "nested": new(big.Int).Exp(big.NewInt(10), big.NewInt(200), nil)} {
		if got := file.Lookup(name).Expr.Metrics().Size; got.Cmp(want) != 0 {
			t.Errorf("%s has %v derivations: %v", name, got, file.Diagnostics)
		}
	}
}

func TestARunawayCostsOnlyItself(t *testing.T) {
	file := definitions(t, `d = or(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
most = pick[a: $d $d $d $d $d](code $a is or(x, y) $a)
runaway = so pick[a: $d $d $d $d](pick[b: $d $d $d $d]($a $b))`)
	if d := file.Diagnostics; soundNames(file) != "d most" || len(d) != 1 || file.Syntax.Text[d[0].Span.Start:d[0].Span.End] != "pick[a: $d $d $d $d]" {
		t.Errorf("%s are sound, with %v", soundNames(file), d)
	}
}

func TestJoinedTextCountsTowardTheLimit(t *testing.T) {
	doubling := []string{`t0[x: "a"] = $x $x`}
	for i := 1; i <= 40; i++ {
		doubling = append(doubling, fmt.Sprintf(`t%d[x: "a"] = join[""]($t%d[$x], $t%[2]d[$x])`, i, i-1))
	}
	wide := fmt.Sprintf("x[l: [%s]] = join[%q](each[i: $l]($i))", strings.Repeat("1,", 10_000), strings.Repeat("-", 100_000))
	for _, source := range []string{strings.Join(doubling, "\n"), wide} {
		if d := definitions(t, source).Diagnostics; len(d) != 1 || !strings.Contains(d[0].Message, "this `join` takes more than the limit") {
			t.Errorf("got %v", d)
		}
	}
}

func TestAChangeOfLanguageIsNoticed(t *testing.T) {
	syntax, checker := parser.Parse("x[n: 2] = case[$n](one: a, few: b b, many: c, other: d)\nplain = a"), new(analysis.Checker)
	in := func(tag language.Tag) *analysis.File {
		file, _ := checker.BatchIn(func(string) language.Tag { return tag }, func(string) (*parser.File, error) { return syntax, nil })("")
		return file
	}
	english, polish := in(language.English), in(language.Polish)
	if english.Lookup("x").Expr.Text != "d" || polish.Lookup("x").Expr.Metrics().Longest != 2 || len(polish.Diagnostics) > 0 {
		t.Errorf("got %v in English and %v in Polish", english.Diagnostics, polish.Diagnostics)
	}
	if english.Lookup("plain").Expr != polish.Lookup("plain").Expr || in(language.Polish) != polish {
		t.Error("what does not depend on the language was built again")
	}
}

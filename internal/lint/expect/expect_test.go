package expect

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func only(t *testing.T, text string) Expectation {
	t.Helper()
	file, err := new(analysis.Checker).Check("a", func(string) (*parser.File, error) { return parser.Parse(text), nil })
	if err != nil || len(In(file)) != 1 {
		t.Fatalf("%q does not hold one expectation: %v", text, err)
	}
	return In(file)[0]
}

func decide(t *testing.T, text string, options realize.Options) Result {
	t.Helper()
	result, err := only(t, text).Decide(t.Context(), options, language.English)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestOutcomes(t *testing.T) {
	const drink = "or(tea -> 0.7, café -> 0.3) or(now, eps)"
	for _, c := range []struct {
		expression, claim string
		want              Outcome
		message           string
	}{
		{drink, `accepts " cafe\u0301  now"`, Pass, ""},
		{drink, `accepts "milk"`, Fail, "`milk` cannot come at the start; expected one of `café`, `tea`"},
		{drink, `accepts "tea later"`, Fail, "`later` cannot come after `tea`; expected `now`, or the end"},
		{"a b", `accepts "a"`, Fail, "the text ends after `a`; expected `b`"},
		{"or(a, b, c, d, e, f, g, h, i, j, k, l)", `accepts "z"`, Fail, "`j` and 2 more"},
		{drink, `rejects "now tea"`, Pass, ""},
		{drink, `rejects "tea"`, Fail, "`$x` can produce this text"},
		{drink, `best "tea"`, Pass, "best"},
		{drink, `best "tea now"`, Pass, "best"},
		{drink, `best "café"`, Fail, `"café" (-0.824) loses to "tea`},
		{"or(a -> 0.50001, b -> 0.49999)", `best "b"`, Fail, `"b" (-0.30104) loses to "a" (-0.30102)`},
		{"a", `best "b"`, Fail, "`b` cannot come at the start"},
		{"or(a -> 0, b -> 0)", `best "a"`, Fail, "no realization"},
		{"$missing", `rejects "a"`, Fail, "cannot be tested"},
		{"a, b", `rejects "a"`, Fail, "cannot be tested"},
		{"{ 1 -> 1 }", `rejects "a"`, Fail, "distribution"},
	} {
		got := decide(t, "x = "+c.expression+"\nexpect $x "+c.claim, realize.Options{})
		if got.Outcome != c.want || !strings.Contains(got.Message, c.message) {
			t.Errorf("%s, %s: got %+v", c.expression, c.claim, got)
		}
	}
}

func TestAnUpdateMakesItsLineHold(t *testing.T) {
	for _, best := range []string{`"say \"hi\""`, `"a\\b"`, "<b> 北京 🦓", `"\u001b"`, `"#" ","`, "eps"} {
		text := "x = or(" + best + " -> 0.9, b -> 0.1)\nexpect $x best \"b\" # why"
		edit := decide(t, text, realize.Options{}).Update.Edits[0]
		updated := text[:edit.Span.Start] + edit.Text + text[edit.Span.End:]
		if got := decide(t, updated, realize.Options{}); got.Outcome != Pass || !strings.HasSuffix(updated, `" # why`) {
			t.Errorf("%s: got %+v", updated, got)
		}
	}
}

func TestAnUnprovedSearchNeitherPassesNorUpdates(t *testing.T) {
	const bag = "x = interleave(your, order, has, been, shipped, to, the, new, address)\nexpect $x best "
	options := realize.Options{K: 1, Algorithm: realize.Beam, BeamSize: 2}
	options.Models = []realize.WeightedModel{{Model: ngram.English(), Weight: 1}}
	poor := only(t, bag+`"the to has your been new shipped address order"`)
	found, err := realize.Search(t.Context(), poor.File.Lookup("x").Expr, options)
	if err != nil || found.Optimal {
		t.Fatalf("the beam gives %+v, %v", found, err)
	}
	if got := decide(t, bag+template.Quote(found.Realizations[0].Text), options); got.Outcome != Undecided {
		t.Errorf("the beam's own answer gives %+v", got)
	}
	if got, err := poor.Decide(t.Context(), options, language.English); err != nil || got.Outcome != Fail || got.Update != nil {
		t.Errorf("a text that loses gives %+v, %v", got, err)
	}
}

func TestALimitLeavesAMatchUndecided(t *testing.T) {
	text := "x = interleave(" + strings.Repeat("a b, a c, ", 40) + ")\nexpect $x rejects \"" + strings.Repeat("a ", 80) + strings.Repeat("b c ", 39) + `d"`
	if got := decide(t, text, realize.Options{Memory: 1 << 10}); got.Outcome != Undecided {
		t.Errorf("got %+v", got)
	}
}

func TestCancellingIsNoOutcome(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := only(t, "x = a\nexpect $x best \"a\"").Decide(ctx, realize.Options{}, language.English); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAShortTimeoutDoesNotHideARespelling(t *testing.T) {
	expr, _ := only(t, "x = the or(rain, storm) fell\nexpect $x accepts \"the rain fell\"").Tested()
	verdict, err := realize.Score(t.Context(), expr, "The storm fell.", realize.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := Diagnose(t.Context(), expr, verdict, realize.Options{Timeout: time.Nanosecond}); !got.Whole || got.Respelled != "the storm fell" {
		t.Errorf("got %+v", got)
	}
}

package compose_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

// A templateWriter writes sound templates over the inputs of templateHead.
type templateWriter struct {
	*rand.Rand
	bound, mayUse int
}

const templateHead = `[n: 2, s: "a, b.", o?: "O", f: true, l: ["x", "y z"], r: {k: "K", q?: 1}] = `

func (w *templateWriter) one(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *templateWriter) several(depth int, between string) string {
	parts := make([]string, 1+w.IntN(3))
	for i := range parts {
		parts[i] = w.expression(depth)
	}
	return strings.Join(parts, between)
}

func (w *templateWriter) expression(depth int) string {
	if depth == 0 {
		return w.one("rain", "the", "eps", `"new york"`, `","`, "$n", "$s", "$r.k", "if[$o]($o)", "if[$r.q]($r.q)", "or(hit, was)", "$plain",
			"$v"+strconv.Itoa(w.IntN(w.bound+1)))
	}
	inner := func() string { return w.expression(w.IntN(depth)) }
	binding := func(form string) string {
		w.bound++
		defer func() { w.bound-- }()
		return fmt.Sprintf(form, w.bound) + "(" + inner() + ")"
	}
	order := w.one("", "{perms -> 1}", "{perms -> exp_mov_pen 1}")
	switch w.IntN(13) {
	case 0:
		return w.several(depth-1, " ")
	case 1:
		return "or(" + w.several(depth-1, ", ") + ")"
	case 2:
		return "or(" + inner() + " -> 0.3 0.5, " + inner() + " -> 0.7 0.5)"
	case 3:
		return "interleave" + w.one(order, "{perms -> 0.5, shuffles -> proportional 0.5}") + "(" + w.several(depth-1, ", ") + ")"
	case 4:
		return "lock(" + inner() + ")"
	case 5:
		return "if[" + w.one("$f", "$l", "$o") + "](" + inner() + w.one("", ", "+inner()) + ")"
	case 6:
		return "case[" + w.one("$n", "$l") + "](0: " + inner() + ", one: " + inner() + ", other: " + inner() + ")"
	case 7:
		return binding("each[v%d: $l]")
	case 8:
		return binding("pick[" + w.one("", "u, ") + "v%d: or(a, " + w.expression(0) + ", lock(b $n))]")
	case 9:
		return "list[" + w.one("and", "or(and, plus), serial: true") + "]" + order + "(" + w.several(depth-1, ", ") + ")"
	case 10:
		return `join["` + w.one("", "-", " ") + `"](` + w.several(0, ", ") + ")"
	case 11:
		return "form[" + w.one("a", "plural", "$n", "capital") + "](" + w.expression(0) + ")"
	}
	return fmt.Sprintf("$t%d[$n, s: %s, $o, $f, $l, $r]", w.IntN(w.mayUse), "("+inner()+")")
}

func TestATemplateAgreesWithItsExpansion(t *testing.T) {
	for seed := range uint64(400) {
		w := &templateWriter{Rand: rand.New(rand.NewPCG(seed, 0)), mayUse: 1}
		first := w.expression(3)
		w.mayUse++
		source := "plain = or(a b, c)\nv0 = zero\nt0" + templateHead + "$s $s\nt1" + templateHead + first + "\nt2" + templateHead + w.expression(3)
		file := check(t, source)
		values := template.Examples(file.Lookup("t2").Inputs)
		values["n"], values["f"], values["o"] = w.IntN(3), w.IntN(2) == 0, w.one("", `it's "so"`)
		values["l"] = []any{"<s>", "$x", "e\u0301"}[:w.IntN(4)]
		expr, err := file.Lookup("t2").Expand(values)
		if err != nil {
			t.Fatalf("%s: %v %v", source, err, file.Diagnostics)
		}
		written, err := compose.Source("", compose.FromExprs([]string{"t2", "part", ""}, []*analysis.Expr{expr, file.Lookup("plain").Expr, file.Lookup("t1").Expr})...)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		plain := check(t, written)
		unnamed := slices.IndexFunc(plain.Definitions, func(d *analysis.Definition) bool { return d.Name == nil })
		for want, got := range map[*analysis.Expr]*analysis.Expr{expr: plain.Lookup("t2").Expr, file.Lookup("t1").Expr: plain.Definitions[unnamed].Expr} {
			if got.Origin().Expanded || summary(t, got) != summary(t, want) {
				t.Fatalf("%s\nwith %v is written as\n%s\n got %s\nwant %s", source, values, written, summary(t, got), summary(t, want))
			}
		}
	}
}

func check(t *testing.T, source string) *analysis.File {
	t.Helper()
	file, err := new(analysis.Checker).Check("", func(string) (*parser.File, error) { return parser.Parse(source), nil })
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// summary has the metrics, the best scores if the expression is narrow enough to search at once, and some samples.
func summary(t *testing.T, e *analysis.Expr) string {
	t.Helper()
	m := e.Metrics()
	text := fmt.Sprintf("%v %d %d %d %.9f", m.Size, m.Width, m.Shortest, m.Longest, m.Mass)
	if m.Width > 6 {
		return text
	}
	found, err := realize.Search(t.Context(), e, realize.Options{K: 8, Scoring: realize.Scoring{Words: 0.01, Phrases: 0.001, Columns: []float64{1, 0.5}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range found.Realizations {
		text += fmt.Sprintf(" %.7f", r.Score+1)
	}
	for sample := range e.Samples(t.Context(), analysis.SampleOptions{}) {
		return text + sample
	}
	return text
}

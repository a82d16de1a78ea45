package parser_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/parser"
)

// show prints a tree in a form that makes its structure plain.
func show(node parser.Node) string {
	weights := func(numbers []parser.Number) (text string) {
		for _, n := range numbers {
			text += fmt.Sprintf(":%.4g", n.Value)
		}
		return text
	}
	var parts []string
	switch n := node.(type) {
	case nil:
		return "broken"
	case *parser.Import:
		if n.Alias != nil {
			return "import:" + n.Path + ":" + n.Alias.Text
		}
		return "import:" + n.Path
	case *parser.Expect:
		if n.Use != nil {
			return "expect:" + show(n.Use) + ":" + n.Verb + ":" + show(n.Sentence)
		}
		return "expect:" + show(n.Target) + ":" + n.Verb + ":" + show(n.Sentence)
	case *parser.Atom:
		return "<" + n.Text + ">"
	case *parser.Epsilon:
		return "ε"
	case *parser.Reference:
		return "$" + n.String()
	case *parser.Group:
		return "(" + show(n.Body) + ")"
	case *parser.Sequence:
		for _, term := range n.Terms {
			parts = append(parts, show(term))
		}
		return strings.Join(parts, " ")
	case *parser.Operator:
		head := n.Kind.String()
		if n.Subscript != nil {
			head += "_" + show(n.Subscript)
		}
		for _, argument := range n.Arguments {
			parts = append(parts, show(argument.Body)+weights(argument.Weights))
		}
		return head + "[" + strings.Join(parts, "|") + "]"
	case *parser.Distribution:
		for _, entry := range n.Entries {
			key := [...]string{strings.Join(entry.Indices, "."), "perms", "shuffles"}[entry.Kind]
			if entry.Function != nil {
				key += "/" + entry.Function.Text
			}
			parts = append(parts, key+weights(entry.Weights))
		}
		return "{" + strings.Join(parts, "|") + "}"
	}
	return showTemplate(node)
}

func showFile(file *parser.File) string {
	var lines []string
	for _, d := range file.Declarations {
		line := show(d.Body)
		if d.Name != nil {
			line = showHeading(d) + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestTrees(t *testing.T) {
	for source, want := range map[string]string{
		"tea or coffee":                            "<tea> <or> <coffee>",
		"tea or (black coffee)":                    "<tea> <or> (<black> <coffee>)",
		"C# $5 $ u.s. 10:30 don't 北京 a-b # note":   "<C#> <$5> <$> <u.s.> <10:30> <don't> <北京> <a-b>",
		"$a $b.c $d. $e's x$y":                     "$a $b.c $d <.> $e <'s> <x$y>",
		`"new   york" "," "a\"b\u00e9" "eps" Eps`:  `<new york> <,> <a"bé> <eps> <Eps>`,
		"OR(a,b,) Lock(c) INTERLEAVE(d, eps)":      "or[<a>|<b>] lock[<c>] interleave[<d>|ε]",
		"∨ (a · b, ε) × (c)·‖(d) ∥(e) || (f)":      "or[<a> <b>|ε] lock[<c>] interleave[<d>] interleave[<e>] interleave[<f>]",
		"or(a->.65, $b->35%, c → 1/3 6.5e-1)":      "or[<a>:0.65|$b:0.35|<c>:0.3333:0.65]",
		"or(1 -> 0.5,2 -> 0.5) or(1 -> 1,2 -> 0)":  "or[<1>:0.5|<2>:0.5] or[<1>:1|<2>:0]",
		"or{d}(a) ‖{lib.δ1} (b) or{perms}(c)":      "or_$d[<a>] interleave_$lib.δ1[<b>] or_$perms[<c>]",
		"d = {2 1 3 -> .2, 213 -> 0,}":             "d={2.1.3:0.2|213:0}",
		"d = {other perms -> exp_mov_pen 1 .5}":    "d={perms/exp_mov_pen:1:0.5}",
		"d = {perms -> .5, shuffles -> uniform 1}": "d={perms:0.5|shuffles/uniform:1}",
		"other perms shuffles uniform":             "<other> <perms> <shuffles> <uniform>",
		"import duties\nexpect delays":             "<import> <duties>; <expect> <delays>",
		"import = a\neps = b":                      "import=<a>; eps=<b>",
		`import "a b/c.widl" as c`:                 "import:a b/c.widl:c",
		`expect $a.b best ""`:                      "expect:$a.b:best:<>",
		"a =\n  # why\n  b\nc":                     "a=<b>; <c>",
		"or(\n  a, # one\n\nexpect $b\n)\nd":       "or[<a>|<expect> $b]; <d>",
		"":                                         "",
	} {
		file := parser.Parse(source)
		if got := showFile(file); got != want || len(file.Errors) > 0 {
			t.Errorf("%q\n got %s %v\nwant %s", source, got, file.Errors, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "# doc\ncafé = or(\n  \"zürich nord\" -> 0.5,\n  é -> 0.5,\n)\nx = $café\n"
	want := showFile(parser.Parse(clean))
	for name, source := range map[string]string{
		"byte-order mark": "\uFEFF" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"no last newline": strings.TrimSpace(clean),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"tabs":            strings.ReplaceAll(clean, " ", "\t"),
		"decomposed":      strings.NewReplacer("é", "e\u0301", "ü", "u\u0308").Replace(clean),
	} {
		file := parser.Parse(source)
		if got := showFile(file); got != want || len(file.Errors) > 0 {
			t.Errorf("%s: got %s %v", name, got, file.Errors)
		}
		if line, column := file.Position(file.Comments[0].Start); line != 1 || column != 1 {
			t.Errorf("%s: the comment is at %d:%d", name, line, column)
		}
		if line, column := file.Position(file.Declarations[1].Offset); line != 6 || column != 1 {
			t.Errorf("%s: x is at %d:%d", name, line, column)
		}
		if len(file.CommentsAbove(file.Declarations[0])) != 1 {
			t.Errorf("%s: the documentation is lost", name)
		}
	}
}

func TestErrors(t *testing.T) {
	checkErrors(t, []slip{
		{"or(a, lock(b)", "(", "this `(` is never closed", ""},
		{"or{1 -> 1)(a)", "{", "never closed", ""},
		{"a b)", ")", "closes nothing", ""},
		{`a "b c`, `"b c`, "never closed", ""},
		{`"a\qb"`, `"a\qb"`, "backslash", ""},
		{`or(a, " ")`, `" "`, "hold no word", "or(a, eps)"},
		{"or(a -> 0,65, b -> 0,35)", "0,65", "decimal comma", "or(a -> 0.65, b -> 0.35)"},
		{"d = {1 -> 0,5 0,25, 2 -> 50,0% 0,75}", "0,5", "decimal comma", "d = {1 -> 0.5 0.25, 2 -> 50.0% 0.75}"},
		{"or (tea, coffee)", "or (", "remove the space", "or(tea, coffee)"},
		{"interleave {d}(a, b)", "interleave {", "remove the space", "interleave{d}(a, b)"},
		{"a(tea | coffee | or(x, y))", "|", "`or(a, b)`", "a or(tea, coffee, or(x, y))"},
		{"x = tea | coffee", "|", "`or(a, b)`", "x = or(tea, coffee)"},
		{"or(tea | coffee)", "|", "`or(a, b)`", "or(tea, coffee)"},
		{"[very] good", "[very]", "`or(a, eps)`", "or(very, eps) good"},
		{"hello, world", ",", "quote it", `hello "," world`},
		{"pay $1,234,567.50 now", "$1,234,567.50", "quote the number", `pay "$1,234,567.50" now`},
		{"lock(1,000 people)", "1,000", "quote the number", `lock("1,000" people)`},
		{"in 2020,300 left", ",", "quote it", `in 2020 "," 300 left`},
		{"lock(hello,world)", ",", "quote it", `lock(hello "," world)`},
		{"lock(hello,)", ",", "quote it", `lock(hello "," )`},
		{"choice(a, b)", "choice", "not an operator", ""},
		{"or()", "()", "empty", ""},
		{"or(a,,b)", ",", "argument is missing", ""},
		{"or(,)", ",", "argument is missing", ""},
		{"or(-> 1)", "->", "argument is missing", ""},
		{"or(a ->)", "->", "needs a weight", ""},
		{"or(a -> high)", "high", "not a weight", ""},
		{"or(a -> -0.5)", "-0.5", "negative", ""},
		{"or(a -> 0.5 b -> 0.5)", "b", "comma missing", ""},
		{"or(a => 1)", "=>", "`->`", "or(a -> 1)"},
		{"expect $x best “it’s here”", "“it’s here”", "straight double quotes", `expect $x best "it’s here"`},
		{"expect $x accepts 'a' # why", "'a'", "straight double quotes", `expect $x accepts "a" # why`},
		{"or(a -> 100\u00a0%)", "100\u00a0%", "no space before its `%`", "or(a -> 100%)"},
		{"or[a, b] c", "[a, b]", "go in parentheses", "or(a, b) c"},
		{"∨ [a, b]", "[a, b]", "go in parentheses", "∨ (a, b)"},
		{"tea or [hot] milk", "[hot]", "`or(a, eps)`", "tea or or(hot, eps) milk"},
		{"or(a => 0.5, b=>0.5)", "=>", "`->`", "or(a -> 0.5, b->0.5)"},
		{"or(a -> 1e999999999)", "1e999999999", "too large", ""},
		{"or(a -> 1e-999999999)", "1e-999999999", "too small", ""},
		{"or(a -> 1/0)", "1/0", "divides by zero", ""},
		{"interleave(a -> 1)", "->", "only a choice", ""},
		{"lock{d}(a)", "{", "takes no distribution", ""},
		{"3 × 4", "×", "is an operator", ""},
		{"or{d} a", "or{d}", "is an operator", ""},
		{"or{$d}(a)", "$d", "without a `$`", "or{d}(a)"},
		{"or{}(a)", "{}", "empty", ""},
		{"d = {1 -> 0.5 2 -> 0.5}", "2", "comma is missing", ""},
		{"d = {1, 2}", "1", "needs `->`", ""},
		{"d = {a -> 1}", "a", "an entry starts with", ""},
		{"d = {other -> 1}", "other", "`perms` after it", ""},
		{"d = {shuffles -> exp_mov_pen 1}", "exp_mov_pen", "after `perms ->`", ""},
		{"d = {perms -> unifrom 1}", "unifrom", "no function", ""},
		{"d = {1 -> 1} x", "x", "ends at its `}`", ""},
		{"{1 -> 1}", "{", "needs a name", ""},
		{"x =", "x =", "needs an expression", ""},
		{"$x = a", "$x", "without its `$`", "x = a"},
		{"1st = a", "1st", "cannot be a name", ""},
		{"my name = a", "=", "one-word name", ""},
		{"a ·", "·", "term after it", ""},
		{"· a", "·", "term before it", ""},
		{`import "a" as`, "as", "an import is written", ""},
		{`expect $a contains "b"`, "contains", "an expectation is written", ""},
		{"caf\xe9", "\xe9", "not UTF-8", ""},
		{"\uFFFD caf\xe9", "\xe9", "not UTF-8", ""},
		{"café = a\x00b", "\x00", "NUL character", ""},
		{"a\x00 \x00=\x00", "\x00", "not UTF-8", ""},
		{strings.Repeat("(", 1001) + "a" + strings.Repeat(")", 1001), "(", "limit of 1000 levels", ""},
		{"x = " + strings.Repeat("a ", parser.MaxAtoms+1), "x", "limit of 1000000 atoms", ""},
	})
}

// A slip is a source with one error: where it is, a part of its message, and the source after its fix, if it has one.
type slip struct{ source, at, message, fixed string }

func checkErrors(t *testing.T, slips []slip) {
	t.Helper()
	for _, test := range slips {
		name, file := test.source[:min(len(test.source), 50)], parser.Parse(test.source)
		if len(file.Errors) != 1 {
			t.Errorf("%q: errors %v, want one", name, file.Errors)
			continue
		}
		err := file.Errors[0]
		if at := test.source[err.Span.Start:err.Span.End]; at != test.at || !strings.Contains(err.Message, test.message) {
			t.Errorf("%q: got %q at %q, want %q at %q", name, err.Message, at, test.message, test.at)
		}
		if fixed := applyFix(test.source, err.Fix); fixed != test.fixed {
			t.Errorf("%q: fixed as %q, want %q", name, fixed, test.fixed)
		}
	}
}

func applyFix(source string, fix *parser.Fix) string {
	if fix == nil {
		return ""
	}
	edits := slices.SortedFunc(slices.Values(fix.Edits), func(a, b parser.Edit) int { return b.Span.Start - a.Span.Start })
	for _, edit := range edits {
		source = source[:edit.Span.Start] + edit.Text + source[edit.Span.End:]
	}
	return source
}

func TestBrokenDeclarationCostsOnlyItself(t *testing.T) {
	file := parser.Parse("a = or(x,\n  y\nbare words\nb = lock(z\n  expect $c best \"q\"\nc = q\nd = [w]\ne =\nf = ok)\ng = fine")
	want := "a=broken; <bare> <words>; b=broken; expect:$c:best:<q>; c=<q>; d=broken; e=broken; f=broken; g=<fine>"
	if got := showFile(file); got != want || len(file.Errors) != 5 {
		t.Errorf("got %s with errors %v", got, file.Errors)
	}
}

func TestReparseSharesUntouchedStatements(t *testing.T) {
	for _, format := range []string{"n%d = or(a, b)\n", "bare%d or(a, b)\n"} {
		var lines strings.Builder
		for i := range 200 {
			fmt.Fprintf(&lines, format, i)
		}
		text := lines.String()
		before := parser.Parse(text)
		edited := strings.Replace(text, "or(a", "or(aa", 1)
		after := parser.Reparse(before, edited)
		if after.Declarations[199].Statement != before.Declarations[199].Statement {
			t.Errorf("%q: the last statement was parsed again", format)
		}
		if !reflect.DeepEqual(after.Declarations, parser.Parse(edited).Declarations) {
			t.Errorf("%q: Reparse and Parse disagree", format)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, "# A notice.\nn%d = interleave{2 1 -> 0.2, other perms -> 0.8}(\n  lock(your order $n1),\n  or(has been shipped -> 0.7, is on its way -> 0.3),\n)\n", i)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		parser.Parse(text.String())
	}
}

package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/parser"
)

// showTemplate is [show] for the nodes of templates. A variable starts with @.
func showTemplate(node parser.Node) string {
	var parts []string
	switch n := node.(type) {
	case *parser.Variable:
		return "@" + n.String()
	case *parser.Use:
		return show(n.Target) + "[" + showFields(n.Arguments) + "]"
	case *parser.Literal:
		for _, item := range n.Items {
			parts = append(parts, show(item))
		}
		return [...]string{
			parser.NullLiteral: "null", parser.TextLiteral: fmt.Sprintf("%q", n.Text), parser.NumberLiteral: "#" + n.Text,
			parser.FlagLiteral: n.Text, parser.ListLiteral: "[" + strings.Join(parts, "|") + "]", parser.RecordLiteral: "{" + showFields(n.Fields) + "}",
		}[n.Kind]
	case *parser.Form:
		var names strings.Builder
		for _, name := range n.Names {
			names.WriteString(name.Text + ":")
		}
		head := n.Kind.String() + "[" + names.String() + strings.TrimSuffix(show(n.Head)+"|"+showFields(n.Options), "|") + "]"
		if n.Subscript != nil {
			head += "_" + show(n.Subscript)
		}
		for i, argument := range n.Arguments {
			if parts = append(parts, show(argument.Body)); n.Kind == parser.Case {
				parts[i] = n.Labels[i].Text + "→" + parts[i]
			}
		}
		return head + "(" + strings.Join(parts, "|") + ")"
	}
	panic(node)
}

func showFields(fields []*parser.Field) string {
	parts := make([]string, len(fields))
	for i, field := range fields {
		if parts[i] = field.Name.Text; field.Optional {
			parts[i] += "?"
		}
		parts[i] += ":" + show(field.Value)
	}
	return strings.Join(parts, "|")
}

func showHeading(d parser.Declaration) string {
	if d.Inputs == nil {
		return d.Name.Text + "="
	}
	return d.Name.Text + show(d.Inputs) + "="
}

func TestTemplateTrees(t *testing.T) {
	for source, want := range map[string]string{
		// Inputs and values.
		`t[a: "x  y\n", b?: 1.50, c: true, d: null,] = e`: `t{a:"x  y\n"|b?:#1.50|c:true|d:null}=<e>`,
		`t[a:-1,b :+.5e3,c:""] = e`:                       `t{a:#-1|b:#+.5e3|c:""}=<e>`,
		`t[a: [], b: {}, c: [{d?: [1,],}, [2]]] = e`:      `t{a:[]|b:{}|c:[{d?:[#1]}|[#2]]}=<e>`,
		"t[ # why\n  a:\n    1,\n] =\n  $a\nb":            "t{a:#1}=@a; <b>",
		"list[a: 1] = $a\npick[b: 2] = $list[$b]":         "list{a:#1}=@a; pick{b:#2}=$list[b:@b]",

		// A bound name hides a definition and a namespace, and only within its scope.
		"t[a: 1] = $a $a.b $a.b.c. $b $b.c":            "t{a:#1}=@a @a.b @a.b.c <.> $b $b.c",
		"t[a: 1] = $a\n$a.b.c":                         "t{a:#1}=@a; $a.b <.c>",
		"$v each[v: $v]($v.a.b) $v":                    "$v each[v:$v](@v.a.b) $v",
		"pick[u, v: $u]($u.a.b $v)":                    "pick[u:v:$u](@u.a.b @v)",
		"t[a: 1] = each[a: $a]($a) $a":                 "t{a:#1}=each[a:@a](@a) @a",
		"t[e\u0301: 1] = $\u00e9.a.b":                  "t{é:#1}=@é.a.b",
		"(\n  each[v: $a]\n  ($v.b.c)\n)":              "(each[v:$a](@v.b.c))",
		`$t[a: "x", b: "x" y, c: 5, d: 5 6, e: (5)]`:   `$t[a:"x"|b:<x> <y>|c:#5|d:<5> <6>|e:(<5>)]`,
		"$l.t[$a, $b.c, d: $u[e: [1]], f: eps,] (g)":   "$l.t[a:$a|c:$b.c|d:$u[e:[#1]]|f:ε] (<g>)",
		`expect $t[a: null] says "A  b."`:              "expect:$t[a:null]:says:<A  b.>",
		"expect $t[\n  a: or(b, c),\n] best \"a  b\"":  "expect:$t[a:or[<b>|<c>]]:best:<a b>",
		"if[$a](b) IF[$a] (b, c,)":                     "if[$a](<b>) if[$a](<b>|<c>)",
		`join["-"](a, b) form[a](b) form[$n](c)`:       `join["-"](<a>|<b>) form["a"](<b>) form[$n](<c>)`,
		`list[as well as, serial: true]{d}(a, b)`:      "list[<as> <well> <as>|serial:true]_$d(<a>|<b>)",
		"list[or]{perms -> 1}(a) list[or(a, b)](c)":    "list[<or>]_{perms:1}(<a>) list[or[<a>|<b>]](<c>)",
		`case[$a](0: b, "c  d": e, eps: f, or:or(g))`:  "case[$a](0→<b>|c d→<e>|→<f>|or→or[<g>])",
		"case[$a](10:30: b, 11:00 : c, d:12:15)":       "case[$a](10:30→<b>|11:00→<c>|d→<12:15>)",
		"(\n  case[$a]\n  (b: c)\n)":                   "(case[$a](b→<c>))",
		"if case (list) form(a) says a:b note: true":   "<if> <case> (<list>) <form> (<a>) <says> <a:b> <note:> <true>",
		"if[$a](note: 10:30, a:b) or(c: d, e: f) g: h": "if[$a](<note:> <10:30>|<a:b>) or[<c:> <d>|<e:> <f>] <g:> <h>",
		"$t[a: 10:30 b:c, d: or(e: f)]":                "$t[a:<10:30> <b:c>|d:or[<e:> <f>]]",
	} {
		file := parser.Parse(source)
		if got := showFile(file); got != want || len(file.Errors) > 0 {
			t.Errorf("%q\n got %s %v\nwant %s", source, got, file.Errors, want)
		}
	}
}

func TestTemplateSpans(t *testing.T) {
	d := parser.Parse(`t[a?: [1], b: {c: 2},] = list[and, d: 3,]{e}($u[$b.c, f: g h], case[$a]("i": j))`).Declarations[0]
	var got []string
	add := func(nodes ...parser.Node) {
		for _, node := range nodes {
			got = append(got, d.Source(node.Range()))
		}
	}
	list := d.Body.(*parser.Form)
	use, choice := list.Arguments[0].Body.(*parser.Use), list.Arguments[1].Body.(*parser.Form)
	add(d.Inputs, d.Inputs.Fields[0], d.Inputs.Fields[0].Name, d.Inputs.Fields[1], list.Keyword, list.Options[0])
	add(use.Arguments[0].Name, use.Arguments[1], choice.Labels[0], parser.Span{Start: choice.Open, End: choice.End})
	for _, argument := range list.Arguments {
		parser.Walk(argument.Body, func(node parser.Node) bool { add(node); return true })
	}
	want := []string{
		"[a?: [1], b: {c: 2},]", "a?: [1]", "a", "b: {c: 2}", "list", "d: 3", "c", "f: g h", `"i"`, `("i": j)`,
		"$u[$b.c, f: g h]", "$u", "$b.c", "g h", "g", "h", `case[$a]("i": j)`, "$a", "j",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestErrorsInInputsAndValues(t *testing.T) {
	checkErrors(t, []slip{
		{"t[name] = a", "name", "a name with an example", ""},
		{"t[] = a", "[]", "empty", ""},
		{"t[a: Ana Díaz] = a", "Ana Díaz", "not a value", `t[a: "Ana Díaz"] = a`},
		{"t[a: $b] = a", "$b", "not a value", ""},
		{"t[a: True] = a", "True", "not a value", "t[a: true] = a"},
		{"t[a: None] = a", "None", "not a value", "t[a: null] = a"},
		{"t[a: 'Ana'] = a", "'Ana'", "straight double quotes", `t[a: "Ana"] = a`},
		{"t[a: 1,000] = a", "1,000", "holds no comma", `t[a: "1,000"] = a`},
		{"t[a = 1] = a", "=", "followed by `:`", "t[a: 1] = a"},
		{"t[a: {b=1}] = a", "=", "followed by `:`", "t[a: {b: 1}] = a"},
		{"t[$a: 1] = a", "$a", "no `$` and no quotes", "t[a: 1] = a"},
		{`t[a: {"b": 1}] = a`, `"b"`, "no `$` and no quotes", "t[a: {b: 1}] = a"},
		{"t[?a: 1] = a", "?a", "cannot be a name", ""},
		{"t[a: 1\n  b: 2] = a", "b:", "comma missing", "t[a: 1,\n  b: 2] = a"},
		{"t[a: [1] b: 2] = a", "b:", "comma missing", "t[a: [1], b: 2] = a"},
		{`t[a: ["b" "c"]] = a`, `"c"`, "comma missing", `t[a: ["b", "c"]] = a`},
		{"t[a: [[1] [2]]] = a", "[", "comma missing", "t[a: [[1], [2]]] = a"},
		{"t[a:] = a", "a:", "must follow", ""},
		{"t[a:,] = a", "a:", "must follow", ""},
		{"t[a: [1,,2]] = a", ",", "missing before", ""},
		{"t[a: [b: 1]] = a", "b: 1", "have no names", ""},
		{"t[a: {b}] = a", "b", "a field is", ""},
		{"t [a: 1] = a", "t [", "remove the space", "t[a: 1] = a"},
		{"t(a: 1) = a", "(a: 1)", "square brackets", "t[a: 1] = a"},
		{"t(a: 1, b: 2) = a", "(a: 1, b: 2)", "square brackets", "t[a: 1, b: 2] = a"},
		{"$t[a: 1] = a", "$t", "without its `$`", "t[a: 1] = a"},
		{"1t[a: 1] = a", "1t", "cannot be a name", ""},
		{"t[a: 1] b", "t", "followed by `=`", ""},
		{"t[a: 1] =", "t[a: 1] =", "needs an expression", ""},
		{"t[a: 1 = b", "[", "never closed", ""},
		{"t[a: 1] = {1 -> 1}", "[a: 1]", "takes no inputs", ""},
		{"t[a: " + strings.Repeat("[", 1000) + strings.Repeat("]", 1001) + " = b", "[", "limit of 1000 levels", ""},
	})
}

func TestErrorsInUses(t *testing.T) {
	checkErrors(t, []slip{
		{"$light[s]", "s", "`or(a, eps)`", ""},
		{"light[s]", "[s]", "`or(a, eps)`", "light or(s, eps)"},
		{"$t[a: hello, world]", "world", "comma as a word", ""},
		{"$t[a?: 1]", "?", "only where an input is declared", "$t[a: 1]"},
		{"$t [a: 1]", "$t [", "remove the space", "$t[a: 1]"},
		{"$t(a: 1, b: 2)", "(a: 1, b: 2)", "square brackets", "$t[a: 1, b: 2]"},
		{"$t[a: 1][b: 2]", "][", "one pair", ""},
		{"$t[a: 1]{b}", "{", "a distribution belongs", ""},
		{"$t[a: b -> 1]", "->", "only a choice", ""},
		{"$t[a: b ·]", "·", "term after it", ""},
		{"$t[a: 3 × 4]", "×", "is an operator", ""},
		{"x = (\n  t[a: 1]\n)", "t", "used with a `$`", "x = (\n  $t[a: 1]\n)"},
		{"t[a: [1]] = $a[0]", "$a[0]", "takes no arguments", ""},
		{"t[user: 1] = $usr.home.city", "usr", "not an input", ""},
		{`expect $t[a: 1] say "b"`, "say", "an expectation is written", `expect $t[a: 1] says "b"`},
		{"expect $t[a: 1] says b c", "b", "an expectation is written", `expect $t[a: 1] says "b c"`},
		{"expect $t[a: 1] says “b”", "“b”", "straight double quotes", `expect $t[a: 1] says "b"`},
		{`expect $t(a: 1) says "b"`, "(a: 1)", "square brackets", `expect $t[a: 1] says "b"`},
		{`expect t[a: 1] says "b"`, "t", "used with a `$`", `expect $t[a: 1] says "b"`},
	})
}

func TestErrorsInForms(t *testing.T) {
	checkErrors(t, []slip{
		{"if[a](b)", "a", "read with a `$`", "if[$a](b)"},
		{"if [$a](b)", "if [", "remove the space", "if[$a](b)"},
		{"if[$a] b", "if[$a]", "`if` is written", ""},
		{"if[](b)", "if[]", "`if` is written", ""},
		{"if[not $a](b)", "if[not $a]", "`case` compares", ""},
		{"if[$a == 1](b)", "if[$a == 1]", "`case` compares", ""},
		{"if[$a](b, c, d)", ",", "comma as a word", ""},
		{"if[$a]()", "()", "empty", ""},
		{"if[$a](b -> 1)", "->", "only a choice", ""},
		{"if[$a](b | c)", "|", "`or(a, b)`", ""},
		{"if[$a]{d}(b)", "if[$a]{d}", "`if` is written", ""},
		{"if($a, b, c)", "if", "`if` is written", ""},
		{"x = iff[$a](b)", "iff", "not a form", ""},
		{"case($a)(b: c, d: e)", "case", "`case` is written", ""},
		{"case[$a]()", "case[$a]()", "`case` is written", ""},
		{"case[$a](b c)", "b c", "`case` is written", ""},
		{"case[$a](b: c, d)", "d", "comma as a word", ""},
		{"case[$a](b: , c: d)", "b:", "must follow", ""},
		{"case[$a](b -> c)", "->", "followed by `:`", "case[$a](b: c)"},
		{"case[$a](b=>c)", "=>", "followed by `:`", "case[$a](b: c)"},
		{"case[$a](new york: b)", "new york", "goes in quotes", `case[$a]("new york": b)`},
		{"case[$a]($b: c)", "$b: c", "a label is", ""},
		{"case[$a](b: [very] good)", "[very]", "`or(a, eps)`", "case[$a](b: or(very, eps) good)"},
		{"each[v in $a](b)", "each[v in $a]", "`each` is written", ""},
		{"each[$v: $a](b)", "$v", "no `$`", "each[v: $a](b)"},
		{"each[v: $a](b, c)", ",", "comma as a word", ""},
		{"pick[v: a, b](c)", "pick[v: a, b]", "`pick` is written", ""},
		{"list[serial: true](a)", "list[serial: true]", "`list` is written", ""},
		{"list[a\n:b](c)", "list[a\n:b]", "`list` is written", ""},
		{"list[and]{$d}(a)", "$d", "without a `$`", "list[and]{d}(a)"},
		{"list(a, b)", "list", "`list` is written", ""},
		{"join[-](a, b)", "join[-]", "`join` is written", `join["-"](a, b)`},
		{"join['-'](a, b)", "'-'", "straight double quotes", `join["-"](a, b)`},
		{`form["a"](b)`, `form["a"]`, "`form` is written", ""},
	})
}

func TestBrokenTemplateKeepsItsNameAndCostsOnlyItself(t *testing.T) {
	file := parser.Parse("a[x: 1\nb[\n  x: 2,\n] = if[$x](c\n  form[x: 3] = $x\nd[x] = e\nf = $b[x: [\nexpect $b[x: 4] says \"g\"\nh: i")
	want := "a=broken; b=broken; form{x:#3}=@x; d=broken; f=broken; expect:$b[x:#4]:says:<g>; <h:> <i>"
	if got := showFile(file); got != want || len(file.Errors) != 4 {
		t.Errorf("got %s with errors %v", got, file.Errors)
	}
}

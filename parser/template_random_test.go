package parser_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/widl-lang/widl/parser"
)

// templateRules give the spellings of each <rule>. Those that hold no expression come first.
var templateRules = map[string][]string{
	"declaration": {
		"<name>[<inputs>] = <expression>", "t[<inputs>] = <term>", "x = <expression>", "<expression>",
		`expect $t[<arguments>] says "Some  text."`,
	},
	"name":       {"t", "list", "case", "or", "a-rather-long-name-for-a-template"},
	"inputs":     {"v: <literal>", "v: <literal> , <key>?: <literal> ,", "<key>: <literal> , <key>: <literal> , <inputs>"},
	"key":        {"v", "eps", "if", "名前", "a-long-name-for-an-input"},
	"literal":    {`"a: [b"`, "-1.50", "true", "null", "[ ]", "{ }", "[ <literal> , <literal> ]", "{ <key>: <literal> }"},
	"arguments":  {"$v", "<key>: <literal>", "<key>: <expression> ,", "<key>: <expression> , <arguments>"},
	"expression": {"<term>", "<term> <term>", "<term> · <term>", "<term> <term> <expression>"},
	"list":       {"<expression>", "<expression> ,", "<expression> , <list>"},
	"branches":   {"<label> <expression>", "<label> <expression> ,", "<label> <expression> , <branches>"},
	"label":      {"one:", "10:30:", `"a b" :`, "eps:", "or :"},
	"term": {
		"<word>", "<word>", "<word>", "<word>", "$v", "$v.w", "( <expression> )", "or( <list> )", "or( <expression> -> 1 )",
		"$t[ <arguments> ]", "if[ $v ] ( <expression> )", "If[ $v ] ( <expression> , <expression> )", "case[ $v ] ( <branches> )",
		"each[ w: $v ] ( $w.a.b <expression> )", "pick[ eps , w: <expression> ] ( <expression> )", `join[ "" ] ( <list> )`,
		"list[ and <term> , serial: true ] { perms -> 1 } ( <list> )", "list[ or ] { d } ( <list> )", "form[ eps ] ( <expression> )",
	},
	"word": {"a", "10:30", "note:", "if", "case", "says", "eps", "ε", "true", "5", `","`, "a-rather-long-word-that-soon-fills-a-line"},
}

var templateRule = regexp.MustCompile(`<\w+>`)

func randomTemplate(rng *rand.Rand, pattern string, depth int) string {
	return templateRule.ReplaceAllStringFunc(pattern, func(rule string) string {
		spellings := templateRules[strings.Trim(rule, "<>")]
		if depth <= 0 && rule != "<word>" {
			spellings = spellings[:1]
		}
		return randomTemplate(rng, spellings[rng.IntN(len(spellings))], depth-1)
	})
}

// scatter puts comments and line breaks at random spaces within brackets.
func scatter(rng *rand.Rand, source string) string {
	gaps := []string{"\n", "\n", "\n\n", " # note\n", "\n# own line\n", " # widl:ignore weight-sum\n"}
	var text strings.Builder
	depth, quoted, rarity := 0, false, 2+rng.IntN(60)
	for i, r := range source {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case r == ' ' && depth > 0 && source[i+1] != ':' && rng.IntN(rarity) == 0:
			text.WriteString(gaps[rng.IntN(len(gaps))])
		}
		text.WriteRune(r)
	}
	return text.String()
}

func TestFormatKeepsTemplates(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 1000 {
		source := randomTemplate(rng, "<declaration>", 3+i%6)
		text := scatter(rng, source)
		if got, want := showFile(parser.Parse(text)), showFile(parser.Parse(source)); got != want {
			t.Fatalf("line breaks changed the tree of\n%s\nfrom %s\nto   %s", text, want, got)
		}
		for _, notation := range notations {
			if formatted := checkedFormat(t, text, notation); notation == parser.Thesis {
				checkedFormat(t, formatted, parser.ASCII)
			}
		}
	}
}

func TestHalfTypedTemplateCostsOnlyItself(t *testing.T) {
	const above, below = "above[a: 1] = $a\n", "\nbelow[\n  b: [2],\n] = case[$b](c: $b.d.e)\n"
	rng := rand.New(rand.NewPCG(5, 6))
	for range 15 {
		source := []rune(scatter(rng, randomTemplate(rng, "t[<inputs>] = <expression>", 5)))
		for at := range source {
			typed, rest := string(source[:at]), string(source[min(at+1+rng.IntN(4), len(source)):])
			for _, text := range []string{typed, typed + rest, typed + string(`()[]{}:,="$|?`[rng.IntN(13)]) + rest} {
				file := parser.Parse(above + text + below)
				checkSpans(t, file)
				if got := showFile(file); !strings.HasPrefix(got, "above{a:#1}=@a; ") || !strings.HasSuffix(got, "; below{b:[#2]}=case[@b](c→@b.d.e)") {
					t.Fatalf("%q gave %s", text, got)
				}
				if len(file.Errors) == 0 {
					checkedFormat(t, text, notations[at%len(notations)])
				}
			}
		}
	}
}

func BenchmarkTemplates(b *testing.B) {
	for _, count := range []int{5_000, 50_000} {
		for name, text := range map[string]string{
			"inputs":   "t[" + strings.Repeat("a: [{b: 1}], ", count) + "] = c",
			"branches": "case[$a](" + strings.Repeat("b: $t[c: d], ", count) + ")",
			"forms":    "t[a: 1] = " + strings.Repeat("each[v: $a]($v.b.c) ", count),
		} {
			b.Run(fmt.Sprint(name, count), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := parser.Format(parser.Parse(text), parser.FormatOptions{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

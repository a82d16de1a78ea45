package parser_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/parser"
)

var (
	update    = flag.Bool("update", false, "rewrite the golden files")
	notations = []parser.Notation{parser.AsWritten, parser.ASCII, parser.Thesis}
)

// meaning shows each declaration's tree, which settles its derivations, and its documentation. It leaves
// out parentheses around a whole body.
func meaning(file *parser.File) (lines []string) {
	for _, d := range file.Declarations {
		body := d.Body
		if group, ok := body.(*parser.Group); ok {
			body = group.Body
		}
		if d.Name != nil {
			lines = append(lines, showHeading(d))
		}
		lines = append(lines, show(body), fmt.Sprint(len(file.CommentsAbove(d))))
	}
	return lines
}

// comments gives each comment, and whether it has its line to itself.
func comments(file *parser.File) (lines []string) {
	for _, span := range file.Comments {
		before := file.Text[file.Line(file.LineAt(span.Start)).Start:span.Start]
		alone := parser.Normalize(before) == ""
		lines = append(lines, fmt.Sprint(alone, file.Text[span.Start:span.End]))
	}
	return lines
}

// checkedFormat formats sound text, and checks all that holds for any text.
func checkedFormat(t *testing.T, text string, notation parser.Notation) string {
	t.Helper()
	before, options := parser.Parse(text), parser.FormatOptions{Notation: notation}
	once, err := parser.Format(before, options)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	after := parser.Parse(once)
	twice, err := parser.Format(after, options)
	switch {
	case err != nil:
		t.Fatalf("%v after\n%s\nbecame\n%s", err, text, once)
	case !slices.Equal(meaning(before), meaning(after)):
		t.Fatalf("the meaning changed when\n%s\nbecame\n%s", text, once)
	case !slices.Equal(comments(before), comments(after)):
		t.Fatalf("the comments changed when\n%s\nbecame\n%s", text, once)
	case twice != once:
		t.Fatalf("a second pass changed\n%s\nto\n%s\nfrom\n%s", once, twice, text)
	}
	return once
}

func TestFormatGolden(t *testing.T) {
	paths, _ := filepath.Glob("testdata/format/*.widl")
	if len(paths) == 0 {
		t.Fatal("no inputs")
	}
	for _, path := range paths {
		input, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, suffix := range []string{".golden", ".ascii.golden", ".thesis.golden"} {
			got, golden := checkedFormat(t, string(input), notations[i]), strings.TrimSuffix(path, ".widl")+suffix
			if i > 0 && !strings.HasSuffix(path, "notation.widl") {
				continue
			}
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); err != nil || got != string(want) {
				t.Errorf("%s differs (%v); got\n%s", golden, err, got)
			}
		}
	}
}

func TestFormatKeepsHowAFileWasSaved(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "",
		"\n \n":                        "",
		"# alone":                      "# alone\n",
		"\uFEFF\n\nx=a":                "\uFEFFx = a\n",
		"# c\r\n\r\nx=or(a,)\n":        "# c\r\n\r\nx = or(\r\n  a,\r\n)\r\n",
		"a\rb":                         "a\rb\r",
		"x\u00a0=\te\u0301  \"a  b\" ": "x = e\u0301 \"a  b\"\n",
	} {
		if got := checkedFormat(t, text, parser.AsWritten); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFormatAtTheLimitOfNesting(t *testing.T) {
	text := strings.Repeat("or(a, ", parser.MaxNesting) + "b" + strings.Repeat(")", parser.MaxNesting) + strings.Repeat(" word", 50)
	if got := checkedFormat(t, text, parser.AsWritten); len(got) > 40*len(text) {
		t.Errorf("%d bytes became %d", len(text), len(got))
	}
}

var lexeme = regexp.MustCompile(`"[^"]*"|\w+[({]|[(){},]|[^\s(){},"]+`)

// sprinkle puts comments and line breaks at random wherever a bracket allows them.
func sprinkle(rng *rand.Rand, source string) string {
	gaps := []string{"\n", "\n\n", " # note\n", "\n# own line\n", "\n\n# apart\n\n", " # widl:ignore weight-sum\n"}
	var text strings.Builder
	depth, rarity := 0, 2+rng.IntN(60)
	for _, token := range lexeme.FindAllString(source, -1) {
		if depth > 0 && rng.IntN(rarity) == 0 {
			text.WriteString(gaps[rng.IntN(len(gaps))])
		}
		text.WriteString(" " + token)
		depth += strings.Count(token, "(") + strings.Count(token, "{") - strings.Count(token, ")") - strings.Count(token, "}")
	}
	return text.String() + gaps[rng.IntN(len(gaps))]
}

func TestFormatKeepsDerivationsAndComments(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("or import expect perms C# 5 北京 a-rather-long-word-that-soon-fills-a-line")
	for i := range 600 {
		source := brute.Random(rng, brute.Options{Words: words, Columns: 1 + i%3, MaxAtoms: 20}).Source()
		if i%2 == 0 {
			source = "name = " + source
		}
		text, want := sprinkle(rng, source), measured(t, source)
		for _, notation := range notations {
			formatted := checkedFormat(t, text, notation)
			if got := measured(t, formatted); got != want {
				t.Fatalf("%s measures %s, but\n%s measures %s", source, want, formatted, got)
			}
			if notation == parser.Thesis {
				checkedFormat(t, sprinkle(rng, withoutLayout(formatted)), notations[i%3])
			}
		}
	}
}

// measured gives the number and the mass of the derivations, with the other metrics.
func measured(t *testing.T, source string) string {
	t.Helper()
	expr, err := analysis.Compile(source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return fmt.Sprint(expr.Metrics())
}

var comment = regexp.MustCompile(`(^|\s)#.*`)

func withoutLayout(text string) string { return parser.Normalize(comment.ReplaceAllString(text, "")) }

func BenchmarkFormat(b *testing.B) {
	for _, words := range []int{30_000, 300_000} {
		for name, text := range map[string]string{
			"bag":      "interleave(" + strings.Repeat("word, ", words) + "end)",
			"sequence": strings.Repeat("word or(a, b) ", words/3),
		} {
			b.Run(fmt.Sprint(name, words), func(b *testing.B) {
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

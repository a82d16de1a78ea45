package refactor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

func check(text, library string) *analysis.File {
	texts := map[string]string{"main.widl": text, "lib.widl": library}
	file, _ := new(analysis.Checker).Check("main.widl", func(path string) (*parser.File, error) { return parser.Parse(texts[path]), nil })
	return file
}

// meaning spells all that an expression's derivations depend on, with no names and no nested sequences.
func meaning(e *analysis.Expr) string {
	var arguments []string
	for _, argument := range e.Args {
		arguments = append(arguments, meaning(argument))
	}
	switch e.Kind {
	case analysis.Reference, analysis.Sequence:
		return strings.Join(arguments, " ")
	case analysis.Atom:
		return "<" + e.Text + ">"
	}
	merges := e.Merges()
	// Adding 10 keeps a logarithm of 0 from printing with either sign.
	shifted := func(weights analysis.Weights) (all []float64) {
		for column := range min(len(weights), 1) * e.Columns() {
			all = append(all, weights.Column(column)+10)
		}
		return all
	}
	if e.Kind == analysis.Interleave && !slices.ContainsFunc(e.Args, func(a *analysis.Expr) bool { _, most := a.Units(); return most > 1 }) {
		merges.Shuffle = nil
	}
	return fmt.Sprintf("%d%.9f%v%.9f%.9f%t(%s)", e.Kind, e.Weights, merges.Listed, shifted(merges.Other), shifted(merges.Shuffle), merges.Penalized, strings.Join(arguments, ", "))
}

// scatter parts tokens by nothing where it can, and within brackets by comments and line breaks.
func scatter(rng *rand.Rand, source, ending string) string {
	var text strings.Builder
	tokens := lexical.Scan(source, parser.Span{End: len(source)})
	for i, token := range tokens {
		previous := tokens.At(i - 1)
		switch spaced := i > 0 && previous.End < token.Start; {
		case previous.Kind == scanner.Close && token.Kind != scanner.Open && token.Within >= 0 && rng.IntN(6) == 0:
			text.WriteString("# note" + ending)
		case spaced && token.Within >= 0 && rng.IntN(6) == 0:
			text.WriteString(" # note" + ending + "  ")
		case spaced && (previous.Kind != scanner.Close || rng.IntN(2) == 0):
			text.WriteString(" ")
		}
		text.WriteString(token.Text)
	}
	return text.String()
}

func TestRefactoringsKeepTheDerivations(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	tried := map[Kind]int{}
	for range 400 {
		ending := []string{"\n", "\r\n"}[rng.IntN(2)]
		random := func(ending string) string {
			return scatter(rng, brute.Random(rng, brute.Options{Words: []string{"a", "é", "import"}}).Source(), ending)
		}
		library := "far = (" + random("\n") + ") $leaf\nleaf = or(x, y z)\n"
		text := strings.Join([]string{`import "lib.widl"`, "main = $near(" + random(ending) + ") $lib.far", "near = " + random(ending)}, ending)
		before := check(text, library)
		original := before.Lookup("main").Expr
		if original == nil {
			t.Fatalf("%q: %v", text, before.Diagnostics)
		}
		tokens := lexical.Scan(text, parser.Span{End: len(text)})
		for range 8 {
			first := rng.IntN(len(tokens))
			selection := parser.Span{Start: tokens[first].Start, End: max(tokens.At(first+rng.IntN(4)-1).End, tokens[first].Start)}
			for _, change := range At(before, &config.Lint{}, selection) {
				tried[change.Kind]++
				result := lint.Apply(text, change.Edits)
				after := check(result, library)
				changed := after.Lookup("main").Expr
				switch {
				case changed == nil || len(after.Diagnostics) > len(before.Diagnostics) && change.Kind == Weigh:
					t.Fatalf("%s broke\n%s\ninto\n%s\n%v", change.Title, text, result, after.Diagnostics)
				case len(after.Syntax.Comments) < len(before.Syntax.Comments) || strings.Count(result, "\n") != strings.Count(result, ending):
					t.Fatalf("%s lost a comment or a line ending of %q: %q", change.Title, text, result)
				case change.Kind == Lock:
				case meaning(changed) != meaning(original) || changed.Metrics().Size.Cmp(original.Metrics().Size) != 0:
					t.Fatalf("%s changed\n%s\ninto\n%s\n%s\n%s", change.Title, text, result, meaning(original), meaning(changed))
				}
			}
		}
	}
	for kind := range Weigh + 1 {
		if tried[kind] < 30 {
			t.Errorf("refactoring %d was tried only %d times", kind, tried[kind])
		}
	}
}

func TestNoWordBecomesAKeyword(t *testing.T) {
	text := "expect or(a, b)"
	change := At(check(text, ""), &config.Lint{}, parser.Span{Start: 7, End: len(text)})[0]
	if got, want := lint.Apply(text, change.Edits), "expect ($_part)\n_part = or(a, b)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDifference(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", "é", "è", " ", ",", "\n", "\r\n", "\r", "@@ -1\n", "\\", "1\n2\n3\n4\n5\n6\n7\n8\n9\n"}
	for range 5000 {
		var before, after string
		for range rng.IntN(12) {
			piece := pieces[rng.IntN(len(pieces))]
			if rng.IntN(5) > 0 {
				before += piece
			}
			if rng.IntN(5) > 0 {
				after += piece
			}
		}
		edits := Difference(before, after)
		if got := lint.Apply(before, edits); got != after {
			t.Fatalf("%q to %q gave %q", before, after, got)
		}
		for _, edit := range edits {
			for _, at := range []int{edit.Span.Start, edit.Span.End} {
				if !utf8.ValidString(before[:at]+edit.Text) || strings.HasSuffix(before[:at], "\r") && strings.HasPrefix(before[at:], "\n") {
					t.Fatalf("%q to %q splits at %d", before, after, at)
				}
			}
		}
	}
}

package lint

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/realize"
)

func TestSafeFixes(t *testing.T) {
	for text, want := range map[string]string{
		"x = lock(lock(lock(a b)))":                  "x = lock(a b)",
		"x = or(or(interleave(lock(a))))":            "x = a",
		"x = a×(b)c lock(or)(d)lock(e)# f":           "x = a b c or (d) e # f",
		"lock(import) \"x\"":                         "(import) \"x\"",
		"x = or( # why\n  a\n)\n":                    "x = ( # why\n  a\n)\n",
		"x = or(\n  a -> 1,\n)\n":                    "x = a\n",
		"x = or(a, # why\n)":                         "",
		"x = lock(or(a, eps)) or(a b) or(a -> 0.99)": "",
		"// hello, world\n":                          "",
		"_food = a\nx = $_fod\n":                     "",
		"d = {1 -> 1}\nx = a\n":                      "",

		"x = a\n\n# other\n\n# about\n_a = $_b\n\n# about b\n_b = b\n": "x = a\n\n# other\n",
		"_a = or(a, # inner\n  b) # after\nx = a\n":                    "# inner\n# after\n\nx = a\n",
		"# widl:ignore-file zero-weight\n_a = a\nor(a -> 1, b -> 0)\n": "# widl:ignore-file zero-weight\n\nor(a -> 1, b -> 0)\n",
		"# The file.\nimport \"lib.widl\"\nx = a\n":                    "# The file.\n\nx = a\n",
		"\uFEFF_a = a\n_b = b\n\nx = a":                                "\uFEFFx = a",
		"# widl:ignore unused-private\n_a = $_b\n_b = b\n":             "",
	} {
		if want == "" {
			want = text
		}
		for _, ending := range []string{"\n", "\r\n"} {
			text, want := strings.ReplaceAll(text, "\n", ending), strings.ReplaceAll(want, "\n", ending)
			if got := mustFix(t, text, false); got != want {
				t.Errorf("%q\n got %q\nwant %q", text, got, want)
			}
		}
	}
}

func TestUnsafeFixes(t *testing.T) {
	for text, want := range map[string]string{
		"or(a -> 65, b -> 35)":                                      "or(a -> 0.65, b -> 0.35)",
		"or(a -> 0.33, b -> 0.33, c -> 0.33)":                       "or(a -> 1/3, b -> 1/3, c -> 1/3)",
		"or(a -> 50%, b -> 90%, c -> 0)":                            "or(a -> 35.71%, b -> 64.29%, c -> 0)",
		"or(a -> 0.1 0.5, b -> 0.3 0.5)":                            "or(a -> 0.25 0.5, b -> 0.75 0.5)",
		"or(a → 0.6 0.1, b, c)":                                     "or(a → 0.6 0.1, b → 0.2 0.45, c → 0.2 0.45)",
		"or(a -> 0.5, b, c, d)":                                     "or(a -> 0.5, b -> 1/6, c -> 1/6, d -> 1/6)",
		"or{2 -> 70%}(a, b)":                                        "or{2 -> 70%, 1 -> 30%}(a, b)",
		"or(a -> 1, b)":                                             "or(a -> 1, b)",
		"or(1,000, 2,000) // or so, I hear":                         `or("1,000", "2,000") # or so, I hear`,
		"or(\n a b # why\n lock(c) ·\n d\n e\n)":                    "or(\n a b, # why\n c ·\n d,\n e\n)",
		"or(a --> 0.5, b ---> 0.5) or(c: 70%, d:30%)":               "or(a -> 0.5, b -> 0.5) or(c -> 70%, d -> 30%)",
		"x = a\nexpect x best \"a\"\nImport 'lib.widl'\ny = $lib.x": "x = a\nexpect $x best \"a\"\nimport \"lib.widl\"\ny = $lib.x",
		"or(a // b, c)":                                             "or(a // b, c)",
		"or(a, b) # widl:ignore zero-weight":                        "or(a, b)",
		"d = {shuffles -> uniform 1}\nx = ||{d}(a b, or(c, d)) ||{d}(a b, or(c, d))": "d = {shuffles -> proportional 1}\nx = ||{d}(a b, or(c, d)) ||{d}(a b, or(c, d))",
	} {
		if got := mustFix(t, text, true); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestRescaledWeightsSumToExactlyOneAsPrinted(t *testing.T) {
	rng, weight := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`-> ([^,)]+)`)
	for range 300 {
		choices := []string{"a -> 2"}
		for i := range 1 + rng.IntN(20) {
			choices = append(choices, fmt.Sprintf("w%d -> %.3g", i, math.Pow(10, -6*rng.Float64())))
		}
		fixed, sum := mustFix(t, "or("+strings.Join(choices, ", ")+")", true), new(big.Rat)
		for _, match := range weight.FindAllStringSubmatch(fixed, -1) {
			value, _ := new(big.Rat).SetString(match[1])
			if sum.Add(sum, value); value.Sign() <= 0 {
				t.Fatalf("a choice is lost in %s", fixed)
			}
		}
		if sum.RatString() != "1" {
			t.Fatalf("%s sums to %s", fixed, sum)
		}
	}
}

func TestSafeFixesKeepDerivationsAndComments(t *testing.T) {
	rng, gaps := rand.New(rand.NewPCG(5, 6)), regexp.MustCompile(`\(|, `)
	wrappers := []string{"%s", "lock(%s)", "or(%s)", "interleave(%s,)", "×(or(%s -> 1))", "interleave(lock(%s), c)"}
	changed := 0
	for range 500 {
		source := fmt.Sprintf(wrappers[rng.IntN(len(wrappers))], brute.Random(rng, brute.Options{MaxAtoms: 4}).Source())
		notes := 0
		text := []string{"", "x = "}[rng.IntN(2)] + gaps.ReplaceAllStringFunc(source, func(gap string) string {
			if notes++; rng.IntN(6) == 0 {
				return fmt.Sprintf("%s # note %d\n", gap, notes)
			}
			return gap
		}) + "\n_unused = a # kept\n"
		fixed := mustFix(t, text, false)
		before, _ := new(bench).mustLint(t, text)
		after, left := new(bench).mustLint(t, fixed)
		if slices.ContainsFunc(left, func(d analysis.Diagnostic) bool { return Fixable(d, false) || isFatal(d) }) {
			t.Fatalf("%s\nbecame\n%s\nwhich has %v", text, fixed, left)
		}
		if got, want := meaning(t, after), meaning(t, before); !slices.Equal(got, want) {
			t.Fatalf("%s\nbecame\n%s\n got %q\nwant %q", text, fixed, got, want)
		}
		if before.Definitions[0].Text != after.Definitions[0].Text {
			changed++
		}
	}
	if changed < 200 {
		t.Errorf("only %d expressions were changed", changed)
	}
}

// meaning lists the comments, and the first expression's counts and texts. The scores count phrases.
func meaning(t *testing.T, file *analysis.File) []string {
	e := file.Definitions[0].Expr
	least, most := e.Units()
	facts := []string{fmt.Sprintf("%v %.8g %d %d", e.Metrics().Size, e.Metrics().Mass, least, most)}
	for _, comment := range file.Syntax.Comments {
		facts = append(facts, file.Syntax.Text[comment.Start:comment.End])
	}
	if e.Empty() {
		return facts
	}
	result, err := realize.Search(t.Context(), e, realize.Options{K: realize.MaxK, Algorithm: realize.BreadthFirst, Scoring: realize.Scoring{Phrases: 7}})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range result.Realizations {
		facts = append(facts, fmt.Sprintf("%s %.6f", r.Text, r.Score+1000))
	}
	slices.Sort(facts)
	return facts
}

package compose_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

var awkwardWords = []string{
	"rain", "don't", ".", ",", "eps", "ε", "$x", "$5", "#", "C#", "->", "-", "<s>", "</s>", "(", ")", "[", "{", "|",
	`\`, `a\n`, `"`, "=", "or", "lock", "import", "expect", "0.5", "×", "·", "“a”", "//", "e\u0301", "new\u00a0york",
	"\x00", "\x1b", "\xff", "\u202e", "北京", "",
}

type generator struct {
	*rand.Rand
	named []*compose.Node
}

func (g *generator) word() string { return awkwardWords[g.IntN(len(awkwardWords))] }

func (g *generator) node(depth int) *compose.Node {
	if depth == 0 {
		return compose.Phrase([]string{g.word(), g.word()}[:g.IntN(3)]...)
	}
	args := make([]*compose.Node, 1+g.IntN(3))
	for i := range args {
		args[i] = g.node(g.IntN(depth))
	}
	switch g.IntN(7) {
	case 0:
		return compose.Sequence(args...)
	case 1:
		return compose.Lock(args[0])
	case 2:
		return compose.Interleave([]compose.Order{compose.Uniform, compose.MovementPenalty}[g.IntN(2)], args...)
	case 4:
		return compose.Swap(args[0], g.node(0), []float64{1, g.Float64()}, []float64{g.Float64(), g.Float64()})
	case 3:
		g.named = append(g.named, compose.Named([]string{"part", "part-2"}[g.IntN(2)], g.word()+"\r\n"+g.word(), args[0]))
		return g.named[g.IntN(len(g.named))]
	}
	choices := make([]compose.Choice, len(args))
	for i, arg := range args {
		choices[i] = compose.Choice{Node: arg, Weights: []float64{g.Float64() * 1.1, math.Pow(g.Float64(), 20)}}
	}
	return compose.Or(choices...)
}

func scores(t *testing.T, expr *analysis.Expr) map[string]float64 {
	result, err := realize.Search(t.Context(), expr, realize.Options{K: 20, Scoring: realize.Scoring{Words: 0.3, Phrases: -0.7}})
	if err != nil {
		t.Fatal(err)
	}
	byText := map[string]float64{}
	for _, r := range result.Realizations {
		byText[r.Text] = math.Round(r.Score * 1e8)
	}
	return byText
}

func TestSourceMeansWhatWasBuilt(t *testing.T) {
	for seed := range uint64(500) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		root := g.node(3)
		if seed%4 != 0 {
			root = compose.Named("whole", "", root)
		}
		built, err := root.Expr()
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		source, err := compose.Source(g.word(), root)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		parsed, err := analysis.Compile(source)
		if err != nil {
			t.Fatalf("seed %d: %v in\n%s", seed, err, source)
		}
		if got, want := scores(t, parsed), scores(t, built); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: got %v, want %v from\n%s", seed, got, want, source)
		}
		if again, _ := parser.Format(parser.Parse(source), parser.FormatOptions{}); again != source {
			t.Fatalf("seed %d: formatting turns\n%s\ninto\n%s", seed, source, again)
		}
	}
}

func TestSource(t *testing.T) {
	drink := compose.Named("_drink", "widl:ignore this", compose.Or(
		compose.Choice{Node: compose.Phrase("green", "tea"), Weights: []float64{1.0 / 3}},
		compose.Choice{Node: compose.Eps(), Weights: []float64{0.25}},
	))
	got, err := compose.Source("A menu.",
		compose.Named("offer", "", compose.Interleave(compose.MovementPenalty, drink, compose.Words(",", "please"))),
		compose.Named("offer", "Twice.", compose.Sequence(drink, drink)))
	const want = `# A menu.
# widl:ignore-file weight-sum (these weights need not sum to 1)

offer = interleave{perms -> exp_mov_pen 1}($_drink, "," please)

# "widl:ignore this"
_drink = or(lock(green tea) -> 0.3333, eps -> 0.25)

# Twice.
offer-2 = $_drink $_drink
`
	if err != nil || got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestFaultsPassUp(t *testing.T) {
	weighted := func(weights ...float64) *compose.Node {
		return compose.Or(compose.Choice{Node: compose.Atom("a"), Weights: weights})
	}
	huge := compose.Atom("a")
	for range 30 {
		huge = compose.Sequence(huge, huge)
	}
	for want, node := range map[string]*compose.Node{
		"not a name":        compose.Named("1st", "", compose.Eps()),
		"do not fit":        compose.Or(),
		"weight -1":         weighted(-1),
		"weight NaN":        weighted(math.NaN()),
		"number of weights": weighted(),
		"3 columns":         compose.Sequence(weighted(1, 1), weighted(1, 1, 1)),
		"limit":             huge,
	} {
		if _, err := compose.Lock(node).Expr(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestChoicesAndPermutationsAreWrittenAsTheyAreSearched(t *testing.T) {
	var choices compose.Choices
	choices.Add(1, compose.Words("a", "b"))
	choices.Add(1, compose.Atom("c"), nil)
	choices.Add(1, compose.Atom("c"), compose.Eps())
	choices.Add(1, compose.Atom("a"), compose.Atom("b"))
	root := compose.Named("x", "", compose.Permutations([]*compose.Node{choices.Or(), compose.Words("d", "e"), compose.Atom("f")}, [][]int{{0, 1, 2}, {1, 2, 0}}, []float64{3, 1}))
	source, err := compose.Source("", root)
	if want := "x = interleave{1 2 3 -> 0.75, 2 3 1 -> 0.25}(or(a b -> 0.67, c -> 0.33), d e, f)\n"; err != nil || source != want {
		t.Errorf("got %q, %v", source, err)
	}
	expr, _ := root.Expr()
	for text, want := range map[string]float64{"a b d e f": 0.75 * 0.67, "d e f c": 0.25 * 0.33, "d c e f": 0, "c f d e": 0} {
		if v, err := realize.Score(t.Context(), expr, text, realize.Options{}); err != nil || math.Abs(math.Pow(10, v.Log10Probability)-want) > 1e-9 {
			t.Errorf("%q has log10 %g, %v", text, v.Log10Probability, err)
		}
	}
	for _, orders := range [][][]int{{{0, 1}, {0, 1}}, {{0, 1}, {1, 1}}, {{0, 1}, {1, 2}}, {{0, 1}, {0}}, {{0, 1}, {}}} {
		if _, err := compose.Permutations([]*compose.Node{compose.Atom("a"), compose.Atom("b")}, orders, []float64{1, 1}).Expr(); err == nil {
			t.Errorf("%v is taken", orders)
		}
	}
}

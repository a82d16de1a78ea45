package brute

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/parser"
)

func fromNumbers(numbers []parser.Number) (w weights) {
	for _, number := range numbers {
		w = append(w, number.Value)
	}
	return w
}

// fromSyntax reads a sound expression that has no references, and spaces within its permutations.
func fromSyntax(node parser.Node) *Expr {
	switch node := node.(type) {
	case *parser.Atom:
		return &Expr{kind: atom, text: node.Text}
	case *parser.Epsilon:
		return &Expr{kind: epsilon}
	case *parser.Group:
		return fromSyntax(node.Body)
	case *parser.Sequence:
		e := &Expr{kind: sequence}
		for _, term := range node.Terms {
			e.args = append(e.args, fromSyntax(term))
		}
		return e
	}
	operator := node.(*parser.Operator)
	e := &Expr{kind: [...]kind{parser.Lock: lock, parser.Or: choice, parser.Interleave: interleave}[operator.Kind]}
	for _, argument := range operator.Arguments {
		if e.args = append(e.args, fromSyntax(argument.Body)); argument.Weights != nil {
			e.choices = append(e.choices, fromNumbers(argument.Weights))
		}
	}
	if subscript, ok := operator.Subscript.(*parser.Distribution); ok {
		e.readSubscript(subscript)
	}
	return e
}

func (e *Expr) readSubscript(subscript *parser.Distribution) {
	o := &order{}
	for _, entry := range subscript.Entries {
		w, special := fromNumbers(entry.Weights), entry.Function != nil && entry.Function.Text != "uniform"
		switch entry.Kind {
		case parser.OtherPerms:
			o.other, o.penalized = w, special
		case parser.Shuffles:
			o.shuffles, o.proportional = w, special
		case parser.Listed:
			p := permutation{weights: w}
			for _, digits := range entry.Indices {
				number, _ := strconv.Atoi(digits)
				p.arguments = append(p.arguments, number-1)
			}
			o.listed = append(o.listed, p)
		}
	}
	if e.kind == interleave {
		e.order = o
		return
	}
	e.choices = make([]weights, len(e.args))
	for _, p := range o.listed {
		e.choices[p.arguments[0]] = p.weights
	}
}

func readConformance(t *testing.T, name string) string {
	text, err := os.ReadFile("../../../testdata/conformance/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestConformance(t *testing.T) {
	answers := json.NewDecoder(strings.NewReader(readConformance(t, "expected.jsonl")))
	for _, declaration := range parser.Parse(readConformance(t, "cases.widl")).Declarations {
		var want struct {
			Name  string
			Stats struct {
				Shape
				Size int `json:",string"`
				Mass float64
			}
			Distinct int
			Best     []struct {
				Text  string
				Score float64
			} `json:"top_without_model"`
			Sums []struct {
				Text        string
				Probability float64
			} `json:"top_with_model"`
		}
		if err := answers.Decode(&want); err != nil {
			t.Fatal(err)
		}
		e := fromSyntax(declaration.Body)
		derivations, mass, best, sums := e.Derivations(), 0.0, map[string]float64{}, map[string]float64{}
		for _, d := range derivations {
			p := d.Probability[0]
			mass, best[d.Text], sums[d.Text] = mass+p, max(best[d.Text], p), sums[d.Text]+p
		}
		if shape := e.Shape(); shape != want.Stats.Shape || len(derivations) != want.Stats.Size || len(best) != want.Distinct || math.Abs(mass-want.Stats.Mass) > 1e-6 {
			t.Errorf("%s: got %+v, size %d, mass %v, %d texts; want %+v", want.Name, shape, len(derivations), mass, len(best), want)
		}
		for _, r := range want.Best {
			if got := math.Log10(best[r.Text]); math.Abs(got-r.Score) > 1e-5 {
				t.Errorf("%s: %q scores %v, want %v", want.Name, r.Text, got, r.Score)
			}
		}
		for _, r := range want.Sums {
			if got := sums[r.Text]; math.Abs(got/r.Probability-1) > 1e-6 {
				t.Errorf("%s: %q has probability %v, want %v", want.Name, r.Text, got, r.Probability)
			}
		}
	}
	if answers.More() {
		t.Error("there are more answers than cases")
	}
}

func TestColumnsAndCounts(t *testing.T) {
	source := `or("a b" lock(c d) eps -> 0.5 0.25, e -> 0.5 0) or(f -> 0.5)`
	got := fromSyntax(parser.Parse(source).Declarations[0].Body).Derivations()
	if want := []Derivation{{"a b c d f", []float64{0.25, 0.125}, 5, 3}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRandomSourcesMeanTheSameAndCoverTheLanguage(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var sources strings.Builder
	for range 300 {
		e := Random(rng, Options{Words: []string{"a", ",", "eps", "<s>"}, Columns: 2})
		file := parser.Parse(e.Source())
		if len(file.Errors) > 0 || !reflect.DeepEqual(fromSyntax(file.Declarations[0].Body).Derivations(), e.Derivations()) {
			t.Fatalf("%s reads back differently: %v", e.Source(), file.Errors)
		}
		sources.WriteString(e.Source() + "\n")
	}
	for _, construct := range []string{
		`"a a"`, ` eps `, `lock\(`, `or\(or\(`, `or\{`, `interleave\(`, `\{2 1 ->`, `-> 0 `, `-> 0\.\d+,`, `-> 0\.\d+ 0\.`,
		`perms -> uniform`, `exp_mov_pen`, `shuffles -> uniform`, `proportional`,
	} {
		if !regexp.MustCompile(construct).MatchString(sources.String()) {
			t.Errorf("no expression matches %s", construct)
		}
	}
}

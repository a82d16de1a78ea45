package reweight

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// request asks about the first declaration of a source.
func request(t *testing.T, source, text string) Request {
	path := filepath.Join(t.TempDir(), "a.widl")
	files := workspace.New(workspace.Host, nil).Snapshot().With(map[string]string{path: source})
	file, err := files.Check(path)
	if err != nil {
		t.Fatal(err)
	}
	target, _ := locate.Selected(file, parser.Span{})
	return Request{Files: files, File: file, Target: target, Text: text}
}

func TestTheSmallestChange(t *testing.T) {
	for _, c := range []struct{ name, source, text, want string }{
		{"written weights", "or(a -> 0.9, b -> 0.1) or(c -> 0.6, d -> 0.4)", "b c", "or(a -> 0.49, b -> 0.51) or(c -> 0.6, d -> 0.4)"},
		{"a tie", "or(a, b, c)", "B.", "or(a -> 0.33, b -> 0.34, c -> 0.33)"},
		{"percentages", "or(a → 90%, b → 10%, c → 0)", "b", "or(a → 49%, b → 51%, c → 0)"},
		{"no words", "x or(a -> 0.8, eps -> 0.2)", "x", "x or(a -> 0.49, eps -> 0.51)"},
		{"a name", "$x y\nx = or{d}(a, b)\nd = {2 -> 0.3, 1 -> 0.7}", "b y", "$x y\nx = or{d}(a, b)\nd = {2 -> 0.51, 1 -> 0.49}"},
		{"two columns", "or(a -> 0.8 0.5, b -> 0.2 0.5)", "b", "or(a -> 0.66 0.33, b -> 0.34 0.67)"},
		{"an order", "interleave(a, b)", "b a", "interleave{2 1 -> 0.51, other perms -> 0.49}(a, b)"},
		{"the last order", "interleave{1 2 -> 0.9, perms -> 0.1}(a, b)", "b a", "interleave{1 2 -> 0.49, perms -> 0.51}(a, b)"},
		{"shuffles stay", "interleave(a b, c)", "c a b", "interleave{2 1 -> 0.34, other perms -> 0.33, shuffles -> proportional 0.33}(a b, c)"},
		{"a shuffle", "interleave{perms -> 0.9, shuffles -> 0.1}(a b, c)", "a c b", "interleave{perms -> 0.66, shuffles -> 0.34}(a b, c)"},
		{"already", "or(a -> 0.9, b -> 0.1)", "a", ""},
		{"not produced", "or(a, b)", "c", "no weights can, since the expression cannot produce it: `c` cannot come at the start; expected one of `a`, `b`"},
		{"one name twice", "$x $x\nx = or(a, b)", "a b", "Every use of a name shares its weights"},
		{"two shuffles", "interleave(a b c, d)", "a d b c", "no weights can put it above `a b d c`: both break into an argument"},
	} {
		got := ""
		if change, err := MakeBest(t.Context(), request(t, c.source, c.text)); err != nil {
			if got = err.Error(); c.want != "" && strings.Contains(got, c.want) {
				continue
			}
		} else if len(change.Files) > 0 {
			got = change.Files[0].Text
		}
		if got != c.want {
			t.Errorf("%s:\n got: %s\nwant: %s", c.name, got, c.want)
		}
	}
}

func TestAChangeWinsAndKeepsEverySentence(t *testing.T) {
	rng, won := rand.New(rand.NewPCG(5, 6)), 0
	options := realize.Options{K: realize.MaxK, Scoring: realize.Scoring{Models: []realize.WeightedModel{{Model: ngram.English(), Weight: 1}}}}
	search := func(e *analysis.Expr) []realize.Realization {
		found, err := realize.Search(t.Context(), e, options)
		if err != nil {
			t.Fatal(err)
		}
		return found.Realizations
	}
	const trials = 300
	for tried := 0; tried < trials; {
		source := brute.Random(rng, brute.Options{Words: strings.Fields("the rain snow fell came on a town we saw it")}).Source()
		r := request(t, source, "")
		before := search(r.Target.Expr)
		if len(before) < 2 || len(before) > 500 {
			continue
		}
		tried++
		r.Text, r.Options = before[1+rng.IntN(len(before)-1)].Text, options
		change, err := MakeBest(t.Context(), r)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "no weights") {
				t.Errorf("%s, %q: %v", source, r.Text, err)
			}
			continue
		}
		won++
		changed := request(t, change.Files[0].Text, "")
		if after := search(changed.Target.Expr); after[0].Text != r.Text || len(after) != len(before) || len(changed.File.Diagnostics) > len(r.File.Diagnostics) {
			t.Errorf("for %q,\n%s\nbecame\n%s\nwith %d texts of %d, the best %q, and %v", r.Text, source, change.Files[0].Text, len(after), len(before), after[0].Text, changed.File.Diagnostics)
		}
	}
	if won < trials*4/5 {
		t.Errorf("only %d of %d sentences could be made the best", won, trials)
	}
}

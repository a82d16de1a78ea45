package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
)

// oneLiners gives a file with a declaration on each line, which is the worst case for a keystroke.
func oneLiners(lines int) string {
	var text strings.Builder
	text.WriteString("order = {2 1 3 -> 0.2, other perms -> 0.7, shuffles -> 0.1}\nstatus0 = or(EDIT, late)\n")
	for i := 1; i < lines/2; i++ {
		fmt.Fprintf(&text, "status%d = or(has been shipped -> 0.7, is on its way -> 0.2, lock(will arrive soon) -> 0.1)\n", i)
		fmt.Fprintf(&text, "notice%d = interleave{order}(lock(your order), $status%[1]d, or(today, eps)) \".\"\n", i)
	}
	return text.String()
}

// randomFile is the worst case for the parser, since its declarations seldom have the same outline.
func randomFile(size int) string {
	rng := rand.New(rand.NewPCG(4, 1))
	options := brute.Options{Words: strings.Fields("your order has been shipped and should arrive tomorrow"), MaxAtoms: 12}
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintf(&text, "notice%d = %s\n", i, brute.Random(rng, options).Source())
	}
	return text.String()
}

func BenchmarkColdCheck(b *testing.B) {
	for name, text := range map[string]string{"10000 lines": oneLiners(10_000), "5 MB": oneLiners(56_000), "5 MB of random shapes": randomFile(5_000_000)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if file := check(b, text); file.Definitions[len(file.Definitions)-1].Expr == nil {
					b.Fatal("the last declaration is broken")
				}
			}
		})
	}
}

func BenchmarkKeystroke(b *testing.B) {
	text := oneLiners(10_000)
	for name, edit := range map[string][2]string{
		"in a word":                  {"EDIT", "EDITS"},
		"opens a bracket":            {"EDIT", "(EDIT"},
		"in a name that half uses":   {"order =", "orders ="},
		"in a weight that half uses": {"0.2, other", "0.21, other"},
	} {
		b.Run(name, func(b *testing.B) {
			versions := []string{strings.Replace(text, edit[0], edit[1], 1), text}
			files, checker := newFolder("main.widl", text), new(analysis.Checker)
			files.check(b, checker, "main.widl")
			for i := 0; b.Loop(); i++ {
				files.write("main.widl", versions[i%2])
				files.check(b, checker, "main.widl")
			}
		})
	}
}

package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
)

// Most keystrokes change no name, and their check recalls what the last one resolved.
func TestEditsThatKeepTheLayoutGiveWhatAFreshCheckGives(t *testing.T) {
	const library = "x = a b\nodds = {1 -> 0.5, 2 -> 0.5}"
	describe := func(files folder, checker *analysis.Checker) string {
		file := files.check(t, checker, "main.widl")
		var text strings.Builder
		for _, d := range file.Definitions {
			if fmt.Fprintln(&text, d.Used()); d.Expr != nil {
				fmt.Fprintln(&text, d.Expr.Metrics())
			}
		}
		return report(files, file) + text.String()
	}
	rng, names := rand.New(rand.NewPCG(5, 1)), []string{"one", "two", "three", "two"}
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	lines := []string{`import "lib.widl"`, "one = a", "two = b", "three = c", "two = d"}
	files, checker := newFolder("lib.widl", library), new(analysis.Checker)
	for range 2000 {
		reference := pick("one", "two", "three", "lib.x", "lib.odds", "other.x")
		if i := rng.IntN(len(lines)); i == 0 {
			lines[0] = `import "lib.widl"` + pick("", "", " as other")
		} else {
			lines[i] = names[i-1] + " = " + pick("a", "or(a, b c)", "a ,", "{1 -> 0.4, 2 -> 0.6}", "$"+reference, "a $"+reference, "or{"+reference+"}(a, b)")
		}
		text := strings.Join(lines, "\n")
		files.write("main.widl", text)
		if got, want := describe(files, checker), describe(newFolder("lib.widl", library, "main.widl", text), new(analysis.Checker)); got != want {
			t.Fatalf("%s\n--- got\n%s--- want\n%s", text, got, want)
		}
	}
}

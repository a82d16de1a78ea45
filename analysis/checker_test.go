package analysis_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/widl-lang/widl/analysis"
)

// randomLine draws from few names, so that lines often refer to, repeat and break each other.
func randomLine(rng *rand.Rand) string {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	name := func() string { return pick("one", "two", "three", "four", "_five") }
	reference := func() string { return pick("", "", "a.", "b.") + name() }
	if rng.IntN(6) == 0 {
		return pick(`import "a.widl"`, `import "b.widl"`, `import "b.widl" as a`, "# note", "", "expect $"+reference()+` best "x"`)
	}
	return pick(name()+" = ", name()+" = ", name()+" =\n ", "") + pick(
		"x y", "lock(x y) z", "or(x -> 0.5, y z -> 0.6)", "or(x -> 1 1)", "or(\n  x,\n  y,\n)", "{1 -> 0.5, 2 -> 0.5}", "{21 -> 1}",
		"$"+reference(), "interleave(x, $"+reference()+")", "or{"+reference()+"}(x, y)", "interleave{"+reference()+"}(x, y z)")
}

func randomEdit(rng *rand.Rand, text string) string {
	lines := strings.Split(text, "\n")
	at := rng.IntN(len(lines))
	switch column := rng.IntN(len(lines[at]) + 1); {
	case len(lines) > 8:
		lines = slices.Delete(lines, at, at+1)
	case rng.IntN(8) == 0:
		lines[at] = lines[at][:column] + string("()\n#=x\""[rng.IntN(7)]) + lines[at][column:]
	default:
		lines = slices.Insert(lines, at, randomLine(rng))
	}
	return strings.Join(lines, "\n")
}

func TestEditsGiveWhatAFreshCheckGives(t *testing.T) {
	describe := func(files folder, checker *analysis.Checker, path string) string {
		file := files.check(t, checker, path)
		var metrics strings.Builder
		for _, d := range file.Definitions {
			if d.Expr != nil {
				fmt.Fprintln(&metrics, d.Locate(d.Expr.Span), d.Expr.Metrics())
			}
		}
		return report(files, file) + metrics.String()
	}
	rng, paths := rand.New(rand.NewPCG(3, 1)), []string{"main.widl", "a.widl", "b.widl"}
	for range 20 {
		files := newFolder("main.widl", "import \"a.widl\"\nimport \"b.widl\"\n$a.one $b.two", "a.widl", "import \"b.widl\"\none = $b.two", "b.widl", "two = x")
		checker := new(analysis.Checker)
		for range 60 {
			edited, checked := paths[rng.IntN(3)], paths[rng.IntN(3)]
			files.write(edited, randomEdit(rng, files[edited].Text))
			if rng.IntN(20) == 0 {
				checker.Forget(edited)
			}
			fresh := folder{}
			for path, file := range files {
				fresh.write(path, file.Text)
			}
			if got, want := describe(files, checker, checked), describe(fresh, new(analysis.Checker), checked); got != want {
				t.Fatalf("%s:\n%s\n--- got\n%s--- want\n%s", checked, files[checked].Text, got, want)
			}
		}
	}
}

func TestUntouchedDeclarationsKeepTheirExpr(t *testing.T) {
	const text = "import \"lib.widl\"\nedited = a\nuser = $edited\nimporter = $lib.x\nalone = b\n"
	files, checker := newFolder("main.widl", text, "lib.widl", "x = c"), new(analysis.Checker)
	before := files.check(t, checker, "main.widl")
	for _, edit := range []struct{ path, text, rebuilt string }{
		{"main.widl", "# moved\n" + text + "# down", ""},
		{"main.widl", strings.Replace(text, "= a", "= aa", 1), "edited user"},
		{"lib.widl", "x = c\ny = d", ""},
		{"lib.widl", "x = cc", "importer"},
	} {
		files.write(edit.path, edit.text)
		after := files.check(t, checker, "main.widl")
		var rebuilt []string
		for _, d := range after.Definitions[1:] {
			if d.Expr != before.Lookup(d.Name.Text).Expr {
				rebuilt = append(rebuilt, d.Name.Text)
			}
		}
		if got := strings.Join(rebuilt, " "); got != edit.rebuilt {
			t.Errorf("%q rebuilt %q, want %q", edit.text, got, edit.rebuilt)
		}
		before = after
	}
}

func TestConcurrentChecksShareTheirImports(t *testing.T) {
	files, checker := newFolder("lib.widl", "x = interleave(or(a, b c), d)"), new(analysis.Checker)
	for i := range 8 {
		files.write(fmt.Sprint(i), "import \"lib.widl\"\ny = $lib.x")
	}
	shared := make([]*analysis.Expr, 8)
	var group sync.WaitGroup
	for i := range shared {
		group.Go(func() {
			if file, err := checker.Check(fmt.Sprint(i), files.open); err == nil && file.Lookup("y").Expr.Metrics().Size.Int64() == 5 {
				shared[i] = file.Lookup("y").Expr.Args[0]
			}
		})
	}
	group.Wait()
	if shared = slices.Compact(shared); len(shared) != 1 || shared[0] == nil {
		t.Errorf("got the expressions %v, want one of size 5", shared)
	}
}

func TestCheckFailsIfTheFileCannotBeOpened(t *testing.T) {
	if _, err := new(analysis.Checker).Check("absent.widl", folder{}.open); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

package analysis_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// chain declares name0 as first, and each further name as step, in which @ refers to the one before.
func chain(name, first, step string, length int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s0 = %s\n", name, first)
	for i := range length {
		fmt.Fprintf(&text, "%s%d = %s\n", name, i+1, strings.ReplaceAll(step, "@", fmt.Sprint("$", name, i)))
	}
	return text.String()
}

// varied gives terms of one unit or two, which are what makes shuffles costly to count.
func varied(separator string, count int) string { return repeat("or(a, b c)", separator, count) }

func TestRefusedPastALimit(t *testing.T) {
	const tooSlow = "too many derivations to count"
	hundredColumns := repeat("0.5", " ", 100)
	for name, test := range map[string]struct{ text, message string }{
		"forty doublings":  {chain("a", "x", "@ @", 40), "limit of 10000000"},
		"chain of names":   {chain("a", "x", "@", 100_000), "limit of 100000 levels"},
		"nested brackets":  {strings.Repeat("lock(", 100_000) + "x" + strings.Repeat(")", 100_000), "limit of 1000 levels"},
		"doubled chain":    {chain("a", "x", "@", 1000) + chain("b", "$a1000", "@ @", 19), "limit of 10000000 references"},
		"doubled locks":    {chain("a", "x", "lock(@)", 100) + chain("b", "$a100", "@ @", 19), "limit of 10000000 operators"},
		"doubled sentence": {chain("a", `"`+repeat("w", " ", 100)+`"`, "@ @", 19), "limit of 10000000 words"},
		"columns":          {"or(a -> " + repeat("1", " ", 101) + ")", "limit of 100"},

		"long varied arguments":     {"a = " + varied(" ", 3000) + "\ninterleave($a, $a)", tooSlow},
		"shuffles in many columns":  {"interleave{perms -> " + hundredColumns + ", shuffles -> " + hundredColumns + "}(" + varied(",", 2000) + ")", tooSlow},
		"many costly neighbours":    {repeat("interleave($a, $a)", " ", 100) + "\na = " + varied(" ", 500), tooSlow},
		"nested varied interleaves": {chain("a", "interleave("+varied(",", 2000)+")", "interleave(@, x y)", 100), tooSlow},
		"nested long interleaves":   {chain("a", "x", "@ @", 18) + chain("b", "$a18", "interleave(@, x y)", 1000), tooSlow},
		"doubled interleaves":       {chain("a", "x y", "interleave(@, @)", 18), tooSlow},
	} {
		file := check(t, test.text+"\nneighbour = fine")
		if len(file.Diagnostics) != 1 || file.Diagnostics[0].Rule != "limit" || !strings.Contains(file.Diagnostics[0].Message, test.message) {
			t.Errorf("%s: got %.300v, want one error with %q", name, file.Diagnostics, test.message)
			continue
		}
		refused, _ := file.Syntax.DeclarationAt(file.Diagnostics[0].Span.Start)
		if file.Definitions[refused].Expr != nil || file.Lookup("neighbour").Expr == nil {
			t.Errorf("%s: the wrong declarations were refused", name)
		}
	}
}

func TestMeasuredWithinTheLimits(t *testing.T) {
	for name, test := range map[string]struct {
		text            string
		longest, digits int
	}{
		"nineteen doublings": {chain("a", "or(x)", "@ @", 19), 1 << 19, 1},
		"doubled choices":    {chain("a", "or(x, y)", "@ @", 18), 1 << 18, 78914},
		"chain of names":     {chain("a", "x", "@", 9999), 1, 1},
		"nested brackets":    {strings.Repeat("or(x, ", parser.MaxNesting) + "x" + strings.Repeat(")", parser.MaxNesting), 1, 4},
		"nested interleaves": {chain("a", "x", "interleave(@, x)", 999), 1000, 2568},
		"shared choices":     {chain("a", "x", "or(y @, @ y)", 200), 201, 61},
		"shared shuffles":    {chain("a", "x", "or(y @, @)", 200) + "interleave($a200, y z)", 203, 64},
		"large bag":          {"interleave{perms -> exp_mov_pen 1}(" + repeat("w", ",", 10_000) + ")", 10_000, 35660},
		"varied arguments":   {"interleave(" + varied(",", 500) + ")", 1000, 2418},
	} {
		file := check(t, test.text)
		if len(file.Diagnostics) > 0 {
			t.Errorf("%s: %s", name, file.Diagnostics[0].Message)
			continue
		}
		m := file.Definitions[len(file.Definitions)-1].Expr.Metrics()
		if digits := len(m.Size.String()); m.Longest != test.longest || digits != test.digits || !near(m.Mass, 1) {
			t.Errorf("%s: longest %d, a size of %d digits, mass %v", name, m.Longest, digits, m.Mass)
		}
	}
}

func TestLongCycle(t *testing.T) {
	const length = 20_000
	file := check(t, chain("a", fmt.Sprint("$a", length-1), "@", length-1))
	if len(file.Diagnostics) != length || file.Diagnostics[0].Rule != "cycle" || soundNames(file) != "" {
		t.Errorf("got %d diagnostics, want a cycle error for each of %d names", len(file.Diagnostics), length)
	}
}

// A folder that links to itself gives a file endless paths.
func TestEndlessImports(t *testing.T) {
	opened := 0
	file, err := new(analysis.Checker).Check("main.widl", func(string) (*parser.File, error) {
		opened++
		return parser.Parse(fmt.Sprintf("import \"f%d.widl\" as next\nx = $next.x", opened)), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := findings(file); opened != 10_001 || got != `error limit «"f1.widl"»` {
		t.Errorf("opened %d files, and found %s", opened, got)
	}
}

func TestABatchOpensEachFileOnceAndKeepsTheLimit(t *testing.T) {
	const files = 10_002
	opened := 0
	check := new(analysis.Checker).Batch(func(path string) (*parser.File, error) {
		opened++
		if number, _ := strconv.Atoi(path); number < files {
			return parser.Parse(fmt.Sprintf("import \"%d\" as next", number+1)), nil
		}
		return parser.Parse("x = a"), nil
	})
	for _, c := range []struct {
		first int
		want  string
	}{{5000, ""}, {1, `error limit «"2"»`}, {2, `error limit «"3"»`}, {3, ""}, {4, ""}} {
		if file, err := check(strconv.Itoa(c.first)); err != nil || findings(file) != c.want {
			t.Errorf("from file %d on: got %q, %v; want %q", c.first, findings(file), err, c.want)
		}
	}
	if opened != files {
		t.Errorf("opened %d files", opened)
	}
}

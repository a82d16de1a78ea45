package widl_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/widl-lang/widl"
)

func filesOf(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func load(tb testing.TB, files fs.FS) *widl.Library {
	tb.Helper()
	library, err := widl.Load(files)
	if err != nil {
		tb.Fatal(err)
	}
	return library
}

// outcome is the sentence or the error.
func outcome(t *testing.T, library *widl.Library, name string, values any) string {
	text, err := library.Say(t.Context(), name, values)
	if err != nil {
		return "error: " + err.Error()
	}
	return text
}

func TestLoadReportsEveryFault(t *testing.T) {
	_, err := widl.Load(filesOf(
		"a/one.widl", "x = or(a -> 0.5, b -> 0.2)\ny = $z",
		"a/two.widl", "import \"../../outside.widl\"\nunused[n: 1] = warned",
		"b/widl.toml", "[[models]]\npath = \"missing.arpa\"", "b/one.widl", "a", "b/two.widl", "b",
		"c/widl.toml", "langauge = \"de\"", "c/one.widl", "\xff", //nolint:misspell // It is the fault.
		"d/widl.toml", "exclude = [\"drafts\"]\n[rules]\nunknown-word = \"error\"", "d/drafts/bad.widl", "or(",
		"d/fine.widl", "# widl:ignore-file weight-sum\nx = or(zzyzzx -> 0.5, b -> 0.2)",
	))
	var places []string
	for _, fault := range err.(interface{ Unwrap() []error }).Unwrap() {
		placed, _ := errors.AsType[*widl.Error](fault)
		places = append(places, fmt.Sprintf("%s:%d:%d", placed.File, placed.Line, placed.Column))
	}
	if got, want := strings.Join(places, " "), "a/one.widl:1:5 a/one.widl:2:5 a/two.widl:1:8 b/widl.toml:2:1 c/one.widl:1:1 c/widl.toml:1:1"; got != want {
		t.Errorf("got %s, want %s:\n%v", got, want, err)
	}
	for _, empty := range []fs.FS{nil, filesOf("a.txt", ""), os.DirFS("no such folder")} {
		if _, err := widl.Load(empty); err == nil {
			t.Errorf("%v was loaded", empty)
		}
	}
}

func TestNamesAndSettings(t *testing.T) {
	const left = `left[n: 1] = case[$n](one: or(rain, snow) one, other: other) !` + "\n_own = a"
	const snowy = "\\data\\\nngram 1=5\n\n\\1-grams:\n-1 <s>\n-1 </s>\n-1 <unk>\n-3 rain\n-0.5 snow\n\\end\\\n"
	library := load(t, filesOf(
		"m/en/a.widl", left, "m/fr/a.widl", left, "m/only.v2.widl", "x = unique",
		"m/fr/widl.toml", "language = \"fr\"\n[[models]]\npath = \"../snowy.arpa\"", "m/snowy.arpa", snowy,
	))
	for name, want := range map[string]string{
		"en/a.left": "Other!", "m/fr/a.left": "Snow one\u00a0!", "only.v2.x": "Unique",
		"a.left": `as in "m/en/a.left" or "m/fr/a.left"`, "en/a.lefft": `did you mean "en/a.left"?`, "x": `did you mean "m/only.v2.x"?`, "en/a._own": "private",
	} {
		if got := outcome(t, library, name, map[string]int{"n": 0}); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

type (
	colour  int
	decimal struct{ digits string }
	broken  struct{}
	Contact struct{ FirstName string }
	node    struct{ Next *node }
)

func (c colour) String() string   { return [...]string{"red", "green"}[c] }
func (d *decimal) String() string { return d.digits }
func (broken) String() string     { panic("no text") }

func TestValuesOfAnyShape(t *testing.T) {
	library := load(t, filesOf("widl.toml", "models = []", "m.widl",
		`x[first_name: "A", n?: 1, rows?: [{qty: 1, note?: "a"}], any?: null] = $first_name if[$n](n $n) if[$rows](each[r: $rows]($r.qty if[$r.note]($r.note))) if[$any]($any)`))
	type row struct {
		Qty  uint8
		Note *string
	}
	loop := &node{}
	loop.Next = loop
	for _, c := range []struct {
		values any
		want   string
	}{
		{Contact{"Bo"}, "Bo"},
		{&struct {
			*Contact
			N      float32
			hidden chan int
			Extra  func()
		}{Contact: &Contact{"$x or(a"}, N: 0.1}, "$x or(a n 0.1"},
		{struct {
			A string `json:"first_name,omitempty"`
			B colour `json:"b" widl:"n"`
			N int    `json:"-"`
		}{A: "Bo", B: 1}, "Bo n 1"},
		{map[string]any{"first_name": colour(1), "n": &decimal{"1.50"}, "rows": [2]row{{1, new("x")}, {2, nil}}}, "green n 1.50 1 x 2"},
		{map[string]any{"first_name": 7, "n": (*int)(nil), "rows": []row(nil), "first_names": "extra"}, "7"},
		{map[string]any{"first_name": "a", "any": json.Number("2.0")}, "a 2.0"},
		{struct {
			Display   decimal `widl:"first_name"`
			FirstName string
		}{decimal{"tagged"}, "untagged"}, "tagged"},
		{nil, "error: m.x: `first_name` is required, but is missing or empty"},
		{struct{ *Contact }{}, "error: m.x: `first_name` is required, but is missing or empty"},
		{"Bo", "error: m.x: the values must be a struct or a map with string keys, but are a string"},
		{struct{ FirstNam string }{"a"}, "error: m.x: there is no input `FirstNam`; did you mean `first_name`?"},
		{map[string]string{"firstName": "a"}, "error: m.x: there is no input `firstName`; did you mean `first_name`?"},
		{map[string]any{"first_name": "a", "rows": []map[string]any{{"qty": 1, "notes": ""}}}, "error: m.x: there is no input `rows[0].notes`; did you mean `rows[0].note`?"},
		{map[string]any{"first_name": "a", "n": math.Inf(1)}, "error: m.x: `n` must be a number such as 3 or 1.50, but is `+Inf`"},
		{map[string]any{"first_name": make(chan int)}, "error: m.x: `first_name` must be a text, but is a chan int"},
		{map[string]any{"first_name": []byte("a")}, "error: m.x: `first_name` must be a text, but is a list"},
		{map[string]any{"first_name": broken{}}, "error: m.x: panic: no text"},
		{map[string]any{"first_name": "a", "any": loop}, "nests deeper than the limit of 32 levels"},
	} {
		if got := outcome(t, library, "m.x", c.values); got != c.want && (!strings.HasPrefix(got, "error") || !strings.HasSuffix(got, c.want)) {
			t.Errorf("%+v gives %q, want %q", c.values, got, c.want)
		}
	}
	if _, err := library.Top(t.Context(), "m.x", Contact{"a"}, 0); err == nil {
		t.Error("a list of no sentences was given")
	}
	if _, err := (*widl.Library)(nil).Say(t.Context(), "m.x", nil); err == nil {
		t.Error("a nil library said something")
	}
}

const hopeless = "x = interleave(the, of, and, to, in, a, is, that, for, it, as, was, with, be, by, on, not, he, this, are, or, his, from, at, which, but, have, an, they, you, the, of, and, to, in, a, is, that, for, it)"

func TestASearchThatRunsOutSaysTheSameUnderAnyLoad(t *testing.T) {
	library := load(t, filesOf("widl.toml", "[search]\ntimeout = \"5ms\"", "m.widl", hopeless))
	results := make([]widl.Result, 8)
	var all sync.WaitGroup
	for i := range results {
		all.Go(func() { results[i], _ = library.Top(t.Context(), "m.x", nil, 2) })
	}
	all.Wait()
	alone, err := library.Top(t.Context(), "m.x", nil, 2)
	if err != nil || alone.Optimal || slices.ContainsFunc(results, func(r widl.Result) bool { return !reflect.DeepEqual(r, alone) }) {
		t.Errorf("alone it gives %v (%v), and together %v", alone, err, results)
	}
}

func TestTheContextStopsASearch(t *testing.T) {
	library := load(t, filesOf("widl.toml", "[search]\ntimeout = \"1h\"\nmemory = \"4GB\"", "m.widl", hopeless+"\neasy = a"))
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	for _, name := range []string{"m.x", "m.easy"} {
		if _, err := library.Say(ctx, name, nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
}

func TestConcurrentCallsDoNotMix(t *testing.T) {
	library := load(t, os.DirFS("examples/billing"))
	var all sync.WaitGroup
	for days := 2; days < 8; days++ {
		all.Go(func() {
			want := fmt.Sprintf("You have a 3-day trial, which ends in %d days.", days)
			for range 100 {
				if got := outcome(t, library, "notices.trial", struct{ Days, Left int }{3, days}); got != want {
					t.Errorf("got %q, want %q", got, want)
				}
			}
		})
	}
	all.Wait()
}

func TestVaryDiffersBySeedAndRepeats(t *testing.T) {
	library := load(t, filesOf("a.widl", `greet[name: "Ana"] = or(hello, hi) $name "," it or(is, be) or(late, too late)`))
	counts, faulty := map[string]int{}, 0
	for seed := range uint64(200) {
		text, err := library.Vary(t.Context(), "a.greet", map[string]any{"name": "Bo"}, seed)
		if again, _ := library.Vary(t.Context(), "a.greet", map[string]any{"name": "Bo"}, seed); err != nil || again != text {
			t.Fatalf("seed %d gives %q and %q, %v", seed, text, again, err)
		}
		if counts[text]++; !strings.Contains(text, " Bo, it is ") {
			faulty++
		}
	}
	// Without the model, half would have "it be".
	if len(counts) < 3 || faulty > 10 {
		t.Errorf("got %v", counts)
	}
	if _, err := library.Vary(t.Context(), "a.greet", nil, 1); err == nil || !strings.HasPrefix(err.Error(), "a.greet: ") {
		t.Errorf("with no values, got %v", err)
	}
}

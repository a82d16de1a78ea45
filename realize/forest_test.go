package realize

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize/ngram"
)

func firstOf(tb testing.TB, source string) *analysis.Expr {
	file, err := new(analysis.Checker).Check("main.widl", func(string) (*parser.File, error) { return parser.Parse(source), nil })
	if err != nil || len(file.Diagnostics) > 0 {
		tb.Fatalf("%v %v", err, file.Diagnostics)
	}
	return file.Definitions[0].Expr
}

var commonWords = strings.Fields("the of and to in a is that for it was on with he as you at by this had not are but from have " +
	"they which one were all we her she there would their will when who him been has more if no out so said what up its about than into them can only")

func namedLattice(nodes int) string {
	var file strings.Builder
	for i := range nodes {
		fmt.Fprintf(&file, "n%d = or(%s $n%d, %s $n%d)\n", i, commonWords[i*7%len(commonWords)], i+1, commonWords[(i*11+3)%len(commonWords)], i+2)
	}
	return file.String() + fmt.Sprintf("n%d = here\nn%d = today\n", nodes, nodes+1)
}

func bracketings(words int) string {
	var file strings.Builder
	for length := words; length > 0; length-- {
		for from, to := 0, length; to <= words; from, to = from+1, to+1 {
			choices := []string{commonWords[from%len(commonWords)], commonWords[(from*5+17)%len(commonWords)]}
			if length > 1 {
				choices = nil
			}
			for split := from + 1; split < to; split++ {
				choices = append(choices, fmt.Sprintf("$s%d_%d $s%d_%d", from, split, split, to))
			}
			fmt.Fprintf(&file, "s%d_%d = %s\n", from, to, list("or", choices))
		}
	}
	return file.String()
}

func levels(count int) string {
	var file strings.Builder
	for i := count; i > 0; i-- {
		fmt.Fprintf(&file, "a%d = or(the $a%d, $a%[2]d today)\n", i, i-1)
	}
	return file.String() + "a0 = news\n"
}

// nameLists takes the model's own words, so that each is a context of its own.
func nameLists(tb testing.TB, count int, common bool) string {
	var arpa strings.Builder
	if err := ngram.English().WriteARPA(&arpa); err != nil {
		tb.Fatal(err)
	}
	_, unigrams, _ := strings.Cut(arpa.String(), "\\1-grams:\n")
	unigrams, _, _ = strings.Cut(unigrams, "\n\n")
	rows := slices.DeleteFunc(strings.Split(unigrams, "\n"), func(row string) bool { return strings.Contains(row, "<") })
	log10 := func(row string) float64 {
		value, _ := strconv.ParseFloat(strings.Fields(row)[0], 64)
		return value
	}
	slices.SortStableFunc(rows, func(a, b string) int { return cmp.Compare(log10(b), log10(a)) })
	if !common {
		rows = rows[5000:]
	}
	var lists [2][]string
	for i, row := range rows[:2*count] {
		lists[i%2] = append(lists[i%2], strconv.Quote(strings.Fields(row)[1]))
	}
	return "dear " + list("or", lists[0]) + " " + list("or", lists[1]) + " thank you"
}

// grammar shares three word lists among phrases that nest.
func grammar(depth int) string {
	var file strings.Builder
	for i := depth; i > 0; i-- {
		fmt.Fprintf(&file, "s%d = or($np%d $v, $np%[2]d $v $np%[2]d, $s%[2]d and $s%[2]d)\n", i, i-1)
		fmt.Fprintf(&file, "np%d = or($np%d, $np%[2]d or(in, of, on) $np%[2]d, $np%[2]d that $s%[2]d)\n", i, i-1)
	}
	return file.String() + "s0 = or($np0 $v, $np0 $v $np0)\nnp0 = or(the, a, this) or($n, $a $n)\n" +
		"n = or(man, city, year, day, world, time, house, state, group, way)\n" +
		"v = or(said, made, took, saw, found, had, left, gave, got, told)\n" +
		"a = or(new, old, good, small, great, last, other, long, high, big)\n"
}

func TestLargeForestsAreProvedScoredAndSampled(t *testing.T) {
	options := Options{Scoring: under(ngram.English())}
	for name, source := range map[string]string{
		"lattice": namedLattice(300), "bracketings": bracketings(20), "levels": levels(100), "grammar": grammar(4),
		"locked in a bag": "interleave(lock($n0), we, saw, it, there, again, and, then, left, at, once)\n" + namedLattice(100),
	} {
		expr := firstOf(t, source)
		result := mustSearch(t, expr, options)
		if !result.Optimal || len(result.Realizations) != 5 {
			t.Fatalf("%s: got %+v", name, result)
		}
		for _, r := range result.Realizations {
			if verdict, err := Score(t.Context(), expr, r.Text, options); err != nil || !verdict.Accepted || math.Abs(verdict.Score-r.Score) > 1e-6 {
				t.Errorf("%s: %+v scores as %+v, %v", name, r, verdict, err)
			}
		}
		for text := range expr.Samples(t.Context(), analysis.SampleOptions{}) {
			if verdict, err := Score(t.Context(), expr, text, options); err != nil || !verdict.Accepted || verdict.Score > result.Realizations[0].Score+1e-6 {
				t.Errorf("%s: the sample %q scores as %+v, %v", name, text, verdict, err)
			}
			break
		}
	}
}

// The likeliest first word knows the second, and dislikes it. It must not stand in for those that back off.
func TestAWideChoiceIsReadFromContextsThatBackOff(t *testing.T) {
	const arpa = "\\data\\\nngram 1=6\nngram 2=2\n\n\\1-grams:\n-9\t<s>\n-1\t</s>\n-9\t<unk>\n-1\tx\t0\n-2\tz\t0\n-1\ty\n\n" +
		"\\2-grams:\n-8\tx y\n-1\tz x\n\n\\end\\\n"
	model, err := ngram.OpenFS(fstest.MapFS{"m.arpa": {Data: []byte(arpa)}}, "m.arpa")
	if err != nil {
		t.Fatal(err)
	}
	others := strings.Join(commonWords[:40], ", ")
	result := mustSearch(t, firstOf(t, "or(x, z, "+others+") or(y, "+others+")"), Options{K: 1, Scoring: under(model)})
	if got := result.Realizations[0].Text; got != "z y" {
		t.Errorf("the best text is %q", got)
	}
}

func TestWhatMustBeExpandedIsRefusedByName(t *testing.T) {
	shuffled := firstOf(t, "interleave($n0, two words)\n"+namedLattice(60))
	if _, err := Search(t.Context(), shuffled, Options{}); !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "`lock($n0)`") {
		t.Errorf("a shuffled forest gives %v", err)
	}
	if shuffled.Metrics().Size.Sign() <= 0 {
		t.Error("a shuffled forest has no size")
	}
	if _, err := Search(t.Context(), firstOf(t, levels(60)), Options{Algorithm: AStar}); !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "auto") {
		t.Errorf("A* gives %v", err)
	}
}

func BenchmarkForests(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"lattice=1000", namedLattice(1000)}, {"lattice=10000", namedLattice(10_000)}, {"bracketings=30", bracketings(30)}, {"levels=200", levels(200)},
		{"names=3000", nameLists(b, 3000, false)}, {"commonest-words=3000", nameLists(b, 3000, true)},
	} {
		expr := firstOf(b, c.source)
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if result := mustSearch(b, expr, Options{Scoring: under(ngram.English())}); !result.Optimal || len(result.Realizations) != 5 {
					b.Fatalf("got %+v", result)
				}
			}
		})
	}
}

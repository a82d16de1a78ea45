package wordorder

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/frontend/eval"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

func TestInverseOrderIgnoresCase(t *testing.T) {
	if got := strings.Join(orderInversely(strings.Fields("a dog The saw")), " "); got != "The saw dog a" {
		t.Errorf("got %q", got)
	}
}

// "b c" is joined first, and only then does the trigram make "d" a better sequel than "a".
func TestGreedyJoinsSeeWholeSequences(t *testing.T) {
	const arpa = "\\data\\\nngram 1=6\nngram 2=3\nngram 3=1\n\n" +
		"\\1-grams:\n-99 <s> 0\n-1 </s>\n-1 a 0\n-1 b 0\n-1 c 0\n-1 d 0\n\n" +
		"\\2-grams:\n-0.1 b c 0\n-0.3 c a 0\n-0.6 d a 0\n\n\\3-grams:\n-0.2 b c d\n\n\\end\\\n"
	path := filepath.Join(t.TempDir(), "model.arpa")
	if err := os.WriteFile(path, []byte(arpa), 0o644); err != nil {
		t.Fatal(err)
	}
	model, err := ngram.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for bag, want := range map[string]string{"a": "a", "a b c": "b c a", "a b c d": "b c d a", "b b c c": "b c b c"} {
		got := orderGreedily(strings.Fields(bag), []realize.WeightedModel{{Model: model, Weight: 1}})
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", bag, got, want)
		}
	}
}

func TestSearchErrorsCoverOnlyJudgedBags(t *testing.T) {
	table := (&Experiment{Methods: []eval.Method{{Algorithm: realize.Beam}}}).NewTable()
	table.Add(Trial{originalScore: -3, optimum: -1, fullStates: 9, answers: []answer{{score: -2}}})
	table.Add(Trial{originalScore: -1, optimum: -1, fullStates: 9, answers: []answer{{score: -1 - 1e-9}}})
	table.Add(Trial{originalScore: -1, optimum: math.NaN(), answers: []answer{{score: -2}}})
	table.Add(Trial{originalScore: -3, optimum: math.NaN(), answers: []answer{{score: -2}}})
	if r := table.Rows()[0]; table.Judged != 2 || r.SearchErrors != 50 || r.EstimatedSearchErrors != 25 || !math.IsNaN(r.Unfolded) {
		t.Errorf("got %+v, with %d judged", r, table.Judged)
	}
}

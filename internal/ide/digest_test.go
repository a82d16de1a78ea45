package ide

import (
	"testing"

	"github.com/widl-lang/widl/analysis"
)

func TestDigestDependsOnMeaningAlone(t *testing.T) {
	groups := [][]string{
		{"a b", "# note\n\nx =  a · b", "$y\ny = a b"},
		{`"a b"`},
		{"ab"},
		{"lock(a b)"},
		{"a b eps"},
		{"or(a, b)", "∨{1 -> 50%, 2 -> 1/2}(a, b)"},
		{"or(a -> 0.4, b -> 0.6)"},
		{"or(a -> 0.4 0.5, b -> 0.6 0.5)"},
		{"interleave(a, b)"},
		{"interleave{2 1 -> 1}(a, b)", "interleave{d}(a, b)\nd = {21 -> 1}"},
		{"interleave{1 2 -> 1}(a, b)"},
		{"interleave{perms -> 1}(a, b c)"},
		{"interleave{perms -> exp_mov_pen 1}(a, b c)"},
		{"interleave{perms -> 0.5, shuffles -> 0.5}(a, b c)"},
		{"interleave{perms -> 0.5, shuffles -> 0.4}(a, b c)"},
		{"$y c\ny = a", "$z c\nz = a"},
		{"$y c\ny = b"},
	}
	groupOf := map[Digest]int{}
	for i, group := range groups {
		for j, source := range group {
			expr, err := analysis.Compile(source)
			if err != nil {
				t.Fatal(err)
			}
			known, seen := groupOf[DigestOf(expr)]
			if seen && known != i {
				t.Errorf("%q has the digest of %q", source, groups[known][0])
			} else if !seen && j > 0 {
				t.Errorf("%q lacks the digest of %q", source, group[0])
			}
			groupOf[DigestOf(expr)] = i
		}
	}
}

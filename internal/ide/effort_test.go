package ide

import (
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
)

func TestEffort(t *testing.T) {
	bag := func(subscript, argument string, count int) string {
		return "interleave" + subscript + "(" + strings.Repeat(argument+", ", count) + ")"
	}
	for source, want := range map[string]Effort{
		strings.Repeat("or(a, b c) ", 100):       LowEffort,
		bag("", "lock(a b c)", 7):                LowEffort,
		bag("", "a b c", 7):                      ModerateEffort,
		bag("", "a", 20):                         ModerateEffort,
		bag("{perms -> exp_mov_pen 1}", "a", 20): HighEffort,
		bag("", "a", 35):                         HighEffort,
		"lock(" + bag("", "a", 2000) + ")":       VeryHighEffort,
	} {
		expr, err := analysis.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := effortOf(expr); got != want {
			t.Errorf("%.60s: got %s, want %s", source, got, want)
		}
	}
}

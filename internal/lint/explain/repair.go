package explain

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/widl-lang/widl/realize"
)

const (
	mostRepairs = 30
	// repairTimeout bounds the choice between inserting a word and replacing one.
	repairTimeout = 300 * time.Millisecond
)

// repairs puts each of the first expected words into a rejected text, and keeps the rest of that. The word
// replaces the failing one, unless more of the text fits when it goes before it.
func (q Question) repairs(ctx context.Context, v realize.Verdict) []string {
	ctx, cancel := context.WithTimeout(ctx, repairTimeout)
	defer cancel()
	q.Options.Scoring, q.Options.MaxWords = realize.Scoring{}, 0
	unmatched := func(words []string) int {
		verdict, err := realize.Score(ctx, q.Expr, strings.Join(words, " "), q.Options)
		if err == nil && verdict.Accepted {
			return -1
		}
		return len(words) - verdict.Matched
	}
	words, repairs := strings.Fields(v.Text), []string{}
	for _, word := range v.Expected[:min(len(v.Expected), mostRepairs)] {
		repaired := slices.Insert(slices.Clone(words), v.Matched, word)
		if v.Matched < len(words) {
			if replaced := slices.Delete(slices.Clone(repaired), v.Matched+1, v.Matched+2); unmatched(replaced) <= unmatched(repaired) {
				repaired = replaced
			}
		}
		repairs = append(repairs, strings.Join(repaired, " "))
	}
	return repairs
}

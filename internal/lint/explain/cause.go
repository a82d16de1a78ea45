package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/widl-lang/widl/realize"
)

// cause says in plain words what costs a losing text the most.
func cause(text string, c *Comparison) string {
	worst := slices.MinFunc(c.Features, func(a, b Rivalry) int { return cmp.Compare(a.Difference, b.Difference) })
	own, best := strings.Fields(text), strings.Fields(c.BestText)
	for _, account := range c.Models {
		if words := account.Disagreement; words != nil && (worst.Kind == "model" || worst.Difference > c.Score-c.BestScore) {
			return fmt.Sprintf("`%s` and `%s` do not agree, by the model %s, which prefers %s.", words[0], words[1], account.Name, contrast(own, best))
		}
	}
	switch worst.Kind {
	case "column":
		return "The weights in the expression favour " + contrast(own, best) + "."
	case "words", "phrases":
		amount := "more"
		if worst.Weight < 0 {
			amount = "fewer"
		}
		return fmt.Sprintf("The setting weights.%s favours sentences with %s %[1]s.", worst.Kind, amount)
	}
	model := "The language model"
	if len(c.Models) > 1 {
		model = "The model " + worst.Name
	}
	if unknown := unknownWord(c, worst.Name); unknown != "" {
		return fmt.Sprintf("%s does not know the word `%s`, so it finds it very unlikely.", model, unknown)
	}
	line := model + " prefers " + contrast(own, best)
	// A syntax model's score is taken against the words' own costs.
	isSyntax := slices.ContainsFunc(c.Models, func(a Account) bool { return a.Name == worst.Name && a.Kind == "syntax" })
	if len(own) > len(best) && !isSyntax {
		line += "; it favours short sentences, since every word has a cost"
	}
	return line + "."
}

func unknownWord(c *Comparison, model string) string {
	for _, account := range c.Models {
		for _, step := range account.Steps {
			isOwn := !slices.ContainsFunc(account.BestSteps, func(other Step) bool { return other.Word == step.Word })
			if account.Name == model && account.Kind == "" && step.Unknown && isOwn {
				return step.Word
			}
		}
	}
	return ""
}

// contrast quotes the stretch in which the best text differs from one's own, with a word on each side.
func contrast(own, best []string) string {
	shortest, head, tail := min(len(own), len(best)), 0, 0
	for head < shortest && own[head] == best[head] {
		head++
	}
	for head+tail < shortest && own[len(own)-1-tail] == best[len(best)-1-tail] {
		tail++
	}
	stretch := func(words []string) string {
		const mostWords = 12
		from, to := max(head-1, 0), len(words)-max(tail-1, 0)
		shown := slices.Clone(words[from:min(to, from+mostWords)])
		if from+len(shown) < len(words) {
			shown = append(shown, "…")
		}
		if from > 0 {
			shown = slices.Insert(shown, 0, "…")
		}
		if len(shown) == 0 {
			return "no words at all"
		}
		return "`" + strings.Join(shown, " ") + "`"
	}
	order := ""
	if slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(best))) {
		order = "the order "
	}
	return order + stretch(best) + " over " + stretch(own)
}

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

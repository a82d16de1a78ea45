// Package explain answers "why not this sentence?", for the command line and the editor alike.
package explain

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/expect"
	"github.com/widl-lang/widl/realize"
)

// An Outcome says how a text fares.
type Outcome string

// The outcomes. Best and Ties are certain only if the search was proved.
const (
	Rejected Outcome = "rejected"
	Loses    Outcome = "loses"
	Ties     Outcome = "ties"
	Best     Outcome = "best"
)

// An Explanation has a Mismatch if its text is rejected, and otherwise a Comparison.
type Explanation struct {
	Text       string      `json:"text"`
	Outcome    Outcome     `json:"outcome"`
	Summary    string      `json:"summary"`
	Mismatch   *Mismatch   `json:"mismatch"`
	Comparison *Comparison `json:"comparison"`
}

// A Mismatch is the place where a text goes wrong.
type Mismatch struct {
	// Matched counts the words before the place.
	Matched  int      `json:"matched"`
	Expected []string `json:"expected"`
	CouldEnd bool     `json:"couldEnd"`
	// Respelled is a text of the expression that differs only in letter case, apostrophes or spacing.
	Respelled *string `json:"respelled"`
}

// A Question is a text put to an expression.
type Question struct {
	Expr    *analysis.Expr
	Text    string
	Options realize.Options
	// ModelNames has a name for each of Options.Models.
	ModelNames []string
}

// Answer matches the text and, if the expression can produce it, searches for the best. Each has the
// options' limits to itself.
func (q Question) Answer(ctx context.Context) (*Explanation, realize.Verdict, error) {
	verdict, err := realize.Score(ctx, q.Expr, q.Text, q.Options)
	if err != nil {
		return nil, verdict, err
	}
	if !verdict.Accepted {
		return q.rejection(ctx, verdict), verdict, ctx.Err()
	}
	// The second text shows whether the first has a tie.
	q.Options.K = 2
	found, err := realize.Search(ctx, q.Expr, q.Options)
	if err != nil {
		return nil, verdict, err
	}
	outcome, best := standing(verdict.Realization, found.Realizations)
	comparison := q.compare(verdict.Realization, best, found.Optimal)
	return &Explanation{Text: verdict.Text, Outcome: outcome, Summary: summarize(outcome, comparison), Comparison: comparison}, verdict, nil
}

func (q Question) rejection(ctx context.Context, v realize.Verdict) *Explanation {
	mismatch := &Mismatch{Matched: v.Matched, Expected: append([]string{}, v.Expected...), CouldEnd: v.CouldEnd}
	e := &Explanation{Text: v.Text, Outcome: Rejected, Summary: expect.Mismatch(v), Mismatch: mismatch}
	if q.Expr.Empty() {
		e.Summary = "the expression has no realization: every derivation has probability 0"
	} else if v.TooLong {
		return e
	} else if words, found := q.respell(ctx, v.Text); found {
		mismatch.Respelled = new(strings.Join(words, " "))
		e.Summary += fmt.Sprintf("; only %s in the way of `%s`", obstacle(v.Text, *mismatch.Respelled), *mismatch.Respelled)
	}
	return e
}

// standing gives the text to compare with, which is own itself if no other is as good.
func standing(own realize.Realization, found []realize.Realization) (Outcome, realize.Realization) {
	for _, rival := range found {
		// This allows for rounding, as a search's proof does.
		switch lead, rounding := rival.Score-own.Score, 1e-6+1e-11*math.Abs(own.Score); {
		case rival.Text == own.Text:
		case lead > rounding:
			return Loses, rival
		case lead >= -rounding:
			return Ties, rival
		}
	}
	return Best, own
}

func summarize(outcome Outcome, c *Comparison) string {
	switch {
	case outcome == Best && c.Optimal:
		return "it is the best"
	case outcome == Best:
		return "the search found no better text, but did not prove that there is none"
	case outcome == Ties && c.Optimal:
		return fmt.Sprintf("it ties for best with `%s`", c.BestText)
	}
	summary := fmt.Sprintf("it ties with `%s`", c.BestText)
	if outcome == Loses {
		summary = fmt.Sprintf("it loses to `%s` by %s", c.BestText, margin(c.BestScore-c.Score))
	}
	if !c.Optimal {
		summary += "; the search did not prove that text to be the best"
	}
	return summary
}

// margin never rounds a loss to nothing.
func margin(lead float64) string {
	if lead < 0.001 {
		return fmt.Sprintf("%.1g", lead)
	}
	return decimal(lead)
}

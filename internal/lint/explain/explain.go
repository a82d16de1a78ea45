// Package explain answers "why not this sentence?", for the command line and the editor alike.
package explain

import (
	"cmp"
	"context"
	"fmt"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/text/display"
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
	// Cause is set for a text that loses, and says in one plain line what costs it the most.
	Cause *string `json:"cause"`
	// Reading explains a rejected text again, in the expression's spelling, if more of it then fits.
	Reading *Explanation `json:"reading"`
}

// A Mismatch is the place where a text goes wrong.
type Mismatch struct {
	// Matched counts the words before the place.
	Matched  int      `json:"matched"`
	Expected []string `json:"expected"`
	CouldEnd bool     `json:"couldEnd"`
	// Repairs holds the text with each of the first expected words put in.
	Repairs []string `json:"repairs"`
	// TooLong says that only max-words rejects the text.
	TooLong bool `json:"tooLong"`
	// Respelled is a text of the expression that differs only in letter case, apostrophes, spacing or final stop.
	Respelled *string `json:"respelled"`
}

// A Question is a text put to an expression.
type Question struct {
	Expr    *analysis.Expr
	Text    string
	Options realize.Options
	// ModelNames has a name for each of Options.Models.
	ModelNames []string

	// respelled says that Text is already in the expression's spelling.
	respelled bool
}

// Answer matches the text and, if the expression can produce it, searches for the best. Each has the
// options' limits to itself.
func (q Question) Answer(ctx context.Context) (*Explanation, realize.Verdict, error) {
	verdict, err := realize.Score(ctx, q.Expr, q.Text, q.Options)
	if err != nil {
		return nil, verdict, err
	}
	if !verdict.Accepted {
		explanation, err := q.rejection(ctx, verdict)
		return explanation, verdict, err
	}
	// The second text shows whether the first has a tie.
	q.Options.K = 2
	found, err := realize.Search(ctx, q.Expr, q.Options)
	if err != nil {
		return nil, verdict, err
	}
	outcome, best := standing(verdict.Realization, found.Realizations)
	comparison := q.compare(verdict.Realization, best, found)
	e := &Explanation{Text: verdict.Text, Outcome: outcome, Summary: summarize(outcome, comparison), Comparison: comparison}
	if outcome == Loses {
		e.Cause = new(cause(e.Text, comparison))
	}
	return e, verdict, nil
}

func (q Question) rejection(ctx context.Context, v realize.Verdict) (e *Explanation, err error) {
	mismatch := &Mismatch{Matched: v.Matched, Expected: append([]string{}, v.Expected...), CouldEnd: v.CouldEnd, Repairs: q.repairs(ctx, v), TooLong: v.TooLong}
	e = &Explanation{Text: v.Text, Outcome: Rejected, Mismatch: mismatch}
	if q.Expr.Empty() {
		e.Summary = "the expression has no realization: every derivation has probability 0"
		return e, ctx.Err()
	}
	if q.respelled {
		e.Summary = expect.Mismatch(v)
		return e, ctx.Err()
	}
	rejection := expect.Diagnose(ctx, q.Expr, v, q.Options)
	if e.Summary = rejection.Reason; rejection.Whole {
		mismatch.Respelled = &rejection.Respelled
	}
	if rejection.Respelled != "" {
		q.Text, q.respelled = rejection.Respelled, true
		e.Reading, _, err = q.Answer(ctx)
	}
	return e, cmp.Or(err, ctx.Err())
}

// standing gives the text to compare with, which is own itself if no other is as good.
func standing(own realize.Realization, found []realize.Realization) (Outcome, realize.Realization) {
	for _, rival := range found {
		switch {
		case rival.Text == own.Text:
		case expect.Beats(rival.Score, own.Score):
			return Loses, rival
		case !expect.Beats(own.Score, rival.Score):
			return Ties, rival
		}
	}
	return Best, own
}

func summarize(outcome Outcome, c *Comparison) string {
	switch {
	case outcome == Best && c.Optimal:
		return "it is the best"
	case outcome == Best && c.Confidence > 0:
		return "it is the best, " + display.Admissible(c.Confidence)
	case outcome == Best:
		return "the search found no better text, but did not prove that there is none"
	case outcome == Ties && c.Optimal:
		return fmt.Sprintf("it ties for best with `%s`", c.BestText)
	}
	summary := fmt.Sprintf("it ties with `%s`", c.BestText)
	if outcome == Loses {
		summary = fmt.Sprintf("it loses to `%s` by %s", c.BestText, margin(c.BestScore-c.Score))
	}
	if !c.Optimal && (c.Confidence == 0 || outcome == Ties) {
		summary += "; the search did not prove that text to be the best"
	}
	return summary
}

// margin never rounds a loss to nothing.
func margin(lead float64) string {
	if lead < 0.001 {
		return fmt.Sprintf("%.1g", lead)
	}
	return display.Score(lead)
}

package expect

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

func (e Expectation) decideBest(ctx context.Context, expr *analysis.Expr, options realize.Options) (Result, error) {
	options.K = 1
	found, err := realize.Search(ctx, expr, options)
	if err != nil || len(found.Realizations) == 0 {
		return e.withoutText(found, options), err
	}
	rival := found.Realizations[0]
	own := realize.Verdict{Accepted: true, Realization: rival}
	if rival.Text != e.Sentence.Text {
		if own, err = realize.Score(ctx, expr, e.Sentence.Text, options); err != nil {
			return Result{}, err
		}
	}
	switch {
	case !own.Accepted:
		return e.loss(e.rejected(ctx, expr, own, options), rival, found.Settled()), nil
	case Beats(rival.Score, own.Score):
		ownScore, rivalScore := distinct(own.Score, rival.Score)
		message := fmt.Sprintf("%s (%s) loses to %s (%s)", template.Quote(own.Text), ownScore, template.Quote(rival.Text), rivalScore)
		return e.loss(Result{Outcome: Fail, Message: message, Loses: true}, rival, found.Settled()), nil
	case !found.Settled():
		return unproved(options), nil
	case rival.Text != own.Text:
		return Result{Outcome: Pass, Message: fmt.Sprintf("this text ties for best with %s (%.3f%s)", template.Quote(rival.Text), own.Score, caveat(found))}, nil
	}
	return Result{Outcome: Pass, Message: fmt.Sprintf("this text is the best (%.3f%s)", own.Score, caveat(found))}, nil
}

// caveat follows a score that passes with no proof.
func caveat(found realize.Result) string {
	if found.Optimal {
		return ""
	}
	return ", " + display.Admissible(found.Confidence)
}

// withoutText is the result of a search that found nothing.
func (e Expectation) withoutText(found realize.Result, options realize.Options) Result {
	switch {
	case found.TooLong && found.Optimal:
		return Result{Outcome: Fail, Message: fmt.Sprintf("%s has no realization within max-words, which is %d", e.name(), options.MaxWords)}
	case found.TooLong:
		return Result{Message: "undecided: the search found no text within max-words; " + moreRoom}
	}
	return Result{Outcome: Fail, Message: e.name() + " has no realization: every derivation has probability 0"}
}

func unproved(options realize.Options) Result {
	remedy := moreRoom
	if options.Algorithm != "" && options.Algorithm != realize.Auto {
		remedy = "try the search `auto`"
	}
	return Result{Message: "undecided: the search found no better text, but did not prove that there is none; " + remedy}
}

// Beats compares two scores, and allows for rounding as a search's proof does.
func Beats(score, other float64) bool { return score-other > 1e-6+1e-11*math.Abs(score) }

// loss needs no proof, since one better text refutes the expectation. Only its update does.
func (e Expectation) loss(result Result, rival realize.Realization, proved bool) Result {
	if !result.Loses {
		result.Message += fmt.Sprintf(". The search gives %s (%.3f)", template.Quote(rival.Text), rival.Score)
	}
	return e.updated(result, rival.Text, proved)
}

// updated offers a failed line the text that would make it hold.
func (e Expectation) updated(result Result, text string, proved bool) Result {
	if !proved {
		result.Message += ", which is not proved to be the best"
		return result
	}
	result.Update = &parser.Fix{
		Title: "Expect the best sentence, as `widl test --update` does",
		Edits: []parser.Edit{{Span: e.Declaration.Locate(e.Sentence.Span), Text: template.Quote(text)}},
	}
	return result
}

// distinct spells two unequal scores with enough digits to tell them apart.
func distinct(a, b float64) (first, second string) {
	for digits := 3; first == second; digits++ {
		first, second = strconv.FormatFloat(a, 'f', digits, 64), strconv.FormatFloat(b, 'f', digits, 64)
	}
	return first, second
}

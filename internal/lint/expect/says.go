package expect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/realize"
)

// decideSays compares the prose of the first realization, so a tie goes as it does for a program.
func (e Expectation) decideSays(ctx context.Context, expr *analysis.Expr, options realize.Options, tag language.Tag) (Result, error) {
	sentences, found, err := say.Best(ctx, expr, tag, options, 1)
	if err != nil || len(sentences) == 0 {
		return e.withoutText(found, options), err
	}
	best, said, wanted := sentences[0], sentences[0].Prose, e.Sentence.Raw
	switch {
	case said == wanted && found.Settled():
		return Result{Outcome: Pass, Message: fmt.Sprintf("this is the prose of the best text (%.3f%s)", best.Score, caveat(found))}, nil
	case said == wanted:
		return unproved(options), nil
	}
	result := Result{Outcome: Fail, Message: fmt.Sprintf("%s says %s", e.name(), visible(template.Quote(said)))}
	own, err := e.TextOf(ctx, expr, options, tag)
	switch {
	case err != nil:
		return Result{}, err
	case !own.Accepted:
		result.Message += "; " + firstDifference(said, wanted)
	case Beats(best.Score, own.Score):
		ownScore, bestScore := distinct(own.Score, best.Score)
		result.Loses, result.Message = true, result.Message+fmt.Sprintf(" (%s), to which this text loses (%s)", bestScore, ownScore)
	case !found.Settled():
		return unproved(options), nil
	default:
		result.Loses, result.Message = true, result.Message+", which ties with this text and comes first"
	}
	return e.updated(result, said, found.Settled()), nil
}

// TextOf finds the realization that a line is about: for `says`, one whose prose is the line's text.
func (e Expectation) TextOf(ctx context.Context, expr *analysis.Expr, options realize.Options, tag language.Tag) (realize.Verdict, error) {
	verdict, err := realize.Score(ctx, expr, e.Sentence.Text, options)
	if err != nil || e.Verb != "says" {
		return verdict, err
	}
	if rejection := Diagnose(ctx, expr, verdict, options); !verdict.Accepted && rejection.Whole {
		verdict, err = realize.Score(ctx, expr, rejection.Respelled, options)
	}
	if err != nil || !verdict.Accepted {
		return verdict, err
	}
	said, _, err := say.Prose(ctx, expr, verdict.Text, tag, options)
	verdict.Accepted = said == e.Sentence.Raw
	return verdict, err
}

// firstDifference names the words at which two unequal texts part.
func firstDifference(said, wanted string) string {
	got, want := strings.Fields(said), strings.Fields(wanted)
	if slices.Equal(got, want) {
		return "only the spacing differs"
	} else if norm.NFC.String(said) == norm.NFC.String(wanted) {
		return "only the encoding of accents differs"
	}
	for len(got) > 0 && len(want) > 0 && got[0] == want[0] {
		got, want = got[1:], want[1:]
	}
	first := func(words []string) string {
		if len(words) == 0 {
			return "no more"
		}
		return "`" + visible(words[0]) + "`"
	}
	return fmt.Sprintf("it has %s where this line has %s", first(got), first(want))
}

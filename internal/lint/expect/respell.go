package expect

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/realize"
)

const (
	// respellTimeout bounds what is only a hint.
	respellTimeout = time.Second
	// noWord is a noncharacter. A text that ends in it is rejected, with a list of what could stand there.
	noWord = "\uffff"
)

var (
	piecePattern      = regexp.MustCompile(`[\pL\pM\pN]+|\S`)
	apostrophePattern = regexp.MustCompile(`['’]`)
	finalStops        = []string{".", "。", "!", "！", "?", "？"}
)

// A Rejection says why an expression cannot produce a text that may be typed as prose: with other capitals,
// spacing, apostrophes or final stop than the expression's.
type Rejection struct {
	// Reason blames the first word that no spelling would mend, or else names the differences in spelling.
	Reason string
	// Respelled is the text in the expression's spelling as far as that leads, and as typed from there on. It
	// is empty if spelling gets no further than the text did.
	Respelled string
	// Whole says that the expression can produce Respelled.
	Whole bool
}

// Diagnose explains the verdict on a rejected text.
func Diagnose(ctx context.Context, expr *analysis.Expr, verdict realize.Verdict, options realize.Options) Rejection {
	asTyped := Rejection{Reason: Mismatch(verdict)}
	if verdict.TooLong {
		return asTyped
	}
	limited, cancel := context.WithTimeout(ctx, respellTimeout)
	defer cancel()
	options.Scoring, options.MaxWords = realize.Scoring{}, 0
	if options.Timeout > 0 {
		// A step that runs out of time reads as a mismatch, and the editor would keep that from its first, brief run.
		options.Timeout = max(options.Timeout, respellTimeout)
	}
	typed := pieces(verdict.Text)
	fitting := len(pieces(strings.Join(strings.Fields(verdict.Text)[:verdict.Matched], " ")))
	r := respeller{ctx: limited, expr: expr, options: options, left: len(typed) - fitting}
	whole := func(respelled string) Rejection {
		return Rejection{fmt.Sprintf("the expression spells it `%s`; only %s", respelled, differences(verdict.Text, respelled)), respelled, true}
	}
	if words, found := r.extend(nil, typed); found {
		return whole(strings.Join(words, " "))
	}
	if r.furthest == nil {
		return asTyped
	}
	if r.left > 0 {
		r.furthest = append(r.furthest, verdict.Text[piecePattern.FindAllStringIndex(verdict.Text, -1)[len(typed)-r.left][0]:])
	}
	further, err := realize.Score(ctx, expr, strings.Join(r.furthest, " "), options)
	if err != nil {
		return asTyped
	} else if further.Accepted {
		// The time ran out after the last word that had to change.
		return whole(further.Text)
	}
	return Rejection{Reason: Mismatch(further), Respelled: further.Text}
}

// pieces splits a text at spaces and around punctuation, and makes its apostrophes straight.
func pieces(text string) []string {
	return piecePattern.FindAllString(straight(text), -1)
}

func straight(text string) string { return strings.ReplaceAll(text, "’", "'") }

// A respeller looks for a text of the expression that has the same pieces as a typed one, letter case aside.
type respeller struct {
	ctx     context.Context
	expr    *analysis.Expr
	options realize.Options
	// furthest is the start of a text that has left the fewest pieces unmatched, and left is their number.
	furthest []string
	left     int
}

func (r *respeller) after(words []string) realize.Verdict {
	// An error leaves nothing expected, which ends the search.
	next, _ := realize.Score(r.ctx, r.expr, strings.Join(words, " ")+" "+noWord, r.options)
	return next
}

func (r *respeller) extend(words, rest []string) ([]string, bool) {
	if len(rest) < r.left {
		r.furthest, r.left = slices.Clone(words), len(rest)
	}
	next := r.after(words)
	for _, word := range next.Expected {
		if own := pieces(word); len(own) <= len(rest) && slices.EqualFunc(own, rest[:len(own)], strings.EqualFold) {
			if whole, found := r.extend(append(words, word), rest[len(own):]); found {
				return whole, true
			}
		}
	}
	if len(withoutFinalStop(rest)) > 0 {
		return nil, false
	}
	if next.CouldEnd {
		return words, true
	}
	for _, stop := range finalStops {
		if slices.Contains(next.Expected, stop) && r.after(append(words, stop)).CouldEnd {
			return append(words, stop), true
		}
	}
	return nil, false
}

func withoutFinalStop(pieces []string) []string {
	if last := len(pieces) - 1; last >= 0 && slices.Contains(finalStops, pieces[last]) {
		return pieces[:last]
	}
	return pieces
}

func differences(typed, respelled string) string {
	var kinds []string
	stopDiffers := !slices.EqualFunc(pieces(typed), pieces(respelled), strings.EqualFold)
	if stopDiffers {
		trailing := strings.Join(finalStops, "") + " "
		typed, respelled = strings.TrimRight(typed, trailing), strings.TrimRight(respelled, trailing)
	}
	if !slices.Equal(pieces(typed), pieces(respelled)) {
		kinds = append(kinds, "letter case")
	}
	if !strings.EqualFold(straight(typed), straight(respelled)) {
		kinds = append(kinds, "spacing around punctuation")
	}
	if !slices.Equal(apostrophePattern.FindAllString(typed, -1), apostrophePattern.FindAllString(respelled, -1)) {
		kinds = append(kinds, "the shape of an apostrophe")
	}
	if stopDiffers {
		kinds = append(kinds, "the final stop")
	}
	if len(kinds) == 1 {
		return kinds[0] + " differs"
	}
	return strings.Join(kinds, " and ") + " differ"
}

package explain

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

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
)

// pieces splits a text at spaces and around punctuation, and makes its apostrophes straight.
func pieces(text string) []string {
	return piecePattern.FindAllString(straight(text), -1)
}

func straight(text string) string { return strings.ReplaceAll(text, "’", "'") }

// respell looks for a text of the expression that has the same pieces, letter case aside.
func (q Question) respell(ctx context.Context, text string) (words []string, found bool) {
	ctx, cancel := context.WithTimeout(ctx, respellTimeout)
	defer cancel()
	return q.extend(ctx, nil, pieces(text))
}

func (q Question) extend(ctx context.Context, words, rest []string) ([]string, bool) {
	next, err := realize.Score(ctx, q.Expr, strings.Join(words, " ")+" "+noWord, q.Options)
	if err != nil || len(rest) == 0 {
		return words, err == nil && next.CouldEnd
	}
	for _, word := range next.Expected {
		own := pieces(word)
		if len(own) > len(rest) || !slices.EqualFunc(own, rest[:len(own)], strings.EqualFold) {
			continue
		}
		if whole, found := q.extend(ctx, append(words, word), rest[len(own):]); found || ctx.Err() != nil {
			return whole, found
		}
	}
	return nil, false
}

func obstacle(typed, respelled string) string {
	var kinds []string
	if !slices.Equal(pieces(typed), pieces(respelled)) {
		kinds = append(kinds, "letter case")
	}
	if !strings.EqualFold(straight(typed), straight(respelled)) {
		kinds = append(kinds, "spacing around punctuation")
	}
	if !slices.Equal(apostrophePattern.FindAllString(typed, -1), apostrophePattern.FindAllString(respelled, -1)) {
		kinds = append(kinds, "the shape of an apostrophe")
	}
	if len(kinds) == 1 {
		return kinds[0] + " is"
	}
	return strings.Join(kinds, " and ") + " are"
}

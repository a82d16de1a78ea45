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

var piecePattern = regexp.MustCompile(`[\pL\pM\pN]+|\S`)

// pieces splits a text at spaces and around punctuation.
func pieces(text string) []string { return piecePattern.FindAllString(text, -1) }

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
	switch {
	case strings.EqualFold(typed, respelled):
		return "letter case is"
	case slices.Equal(pieces(typed), pieces(respelled)):
		return "spacing around punctuation is"
	}
	return "letter case and spacing around punctuation are"
}

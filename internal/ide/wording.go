package ide

import (
	"context"
	"slices"
	"strconv"

	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/prose"
)

// This file goes between the texts of an inquiry's expression and their prose.

// A Piece is an atom as prose writes it, after the space that prose puts before it. Both are empty if prose drops it.
type Piece struct{ Space, Text string }

// Pieces divides the prose of a derivation among its atoms.
func (q *Inquiry) Pieces(atoms []locate.Site) []Piece {
	var words []prose.Word
	for i, atom := range atoms {
		own := atom.Origin().Words
		if own == nil {
			own = prose.PlainWords(atom.Text)
		}
		for _, word := range own {
			// Prose tells where each named part came out.
			named := slices.Clone(word)
			for j := range named {
				named[j].Name = strconv.Itoa(i)
			}
			words = append(words, named)
		}
	}
	written, spans := prose.Style{Language: q.settings.Language, Fragment: q.Fragment}.Write(words)
	pieces, end := make([]Piece, len(atoms)), 0
	for _, span := range spans {
		i, _ := strconv.Atoi(span.Name)
		if pieces[i] == (Piece{}) {
			pieces[i].Space, end = written[end:span.Start], span.Start
		}
		pieces[i].Text, end = pieces[i].Text+written[end:span.End], span.End
	}
	return pieces
}

// Prose writes a text that the expression can produce.
func (q *Inquiry) Prose(ctx context.Context, text string) (string, error) {
	written, _, err := say.Prose(ctx, q.Expr, text, q.settings.Language, q.Options)
	return written, err
}

// TextBehind gives the text, among the best few, whose prose is a sentence. Prose drops marks and keeps the spacing of
// values, so its words alone may not lead back to the text.
func (q *Inquiry) TextBehind(ctx context.Context, sentence string) (text string, found bool) {
	const few = 20
	if !q.Expr.Origin().Expanded {
		return "", false
	}
	// The quick answer may be a draft, or cut short.
	for _, quick := range []bool{true, false} {
		best, _, _ := q.Search(ctx, few, quick)
		if i := slices.Index(best.Prose, sentence); i >= 0 {
			return best.Realizations[i].Text, true
		}
	}
	return "", false
}

// Package say gives the prose of a realization: the string that a program ships.
package say

import (
	"context"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/realize"
)

// Prose writes a text that an expression can produce, with the spans of the values in it. Where values or quoted texts
// need it, it traces the text's best derivation within the options' limits, and can then fail as [realize.Trace] does.
func Prose(ctx context.Context, expr *analysis.Expr, text string, tag language.Tag, options realize.Options) (string, []prose.Span, error) {
	style := prose.Style{Language: tag, Fragment: options.Fragment}
	if !expr.Origin().HasWords {
		return style.Pretty(text), nil, nil
	}
	paths, err := realize.Trace(ctx, expr, text, options)
	if err != nil {
		return "", nil, err
	}
	var words []prose.Word
	for _, path := range paths {
		atom := expr
		for _, index := range path {
			atom = atom.Args[index]
		}
		if own := atom.Origin().Words; own != nil {
			words = append(words, own...)
		} else {
			words = append(words, prose.PlainWords(atom.Text)...)
		}
	}
	written, spans := style.Write(words)
	return written, spans, nil
}

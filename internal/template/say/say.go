// Package say gives the prose of a realization: the string that a program ships.
package say

import (
	"context"
	"strings"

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
	atoms := make([]*analysis.Expr, len(paths))
	for i, path := range paths {
		atoms[i] = expr
		for _, index := range path {
			atoms[i] = atoms[i].Args[index]
		}
	}
	written, spans := write(atoms, style)
	return written, spans, nil
}

func write(atoms []*analysis.Expr, style prose.Style) (string, []prose.Span) {
	words, parts := make([]prose.Word, 0, len(atoms)+8), make([]prose.Part, len(atoms))
	for i, atom := range atoms {
		switch own := atom.Origin().Words; {
		case own != nil:
			words = append(words, own...)
		case strings.Contains(atom.Text, " "):
			words = append(words, prose.PlainWords(atom.Text)...)
		default:
			parts[i].Text = atom.Text
			words = append(words, parts[i:i+1])
		}
	}
	return style.Write(words)
}

func textOf(atoms []*analysis.Expr) string {
	texts := make([]string, len(atoms))
	for i, atom := range atoms {
		texts[i] = atom.Text
	}
	return strings.Join(texts, " ")
}

package parser

import (
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

var spellings = map[scanner.Kind][Thesis + 1]string{
	scanner.Or:         {ASCII: "or", Thesis: "∨"},
	scanner.Interleave: {ASCII: "interleave", Thesis: "‖"},
	scanner.Lock:       {ASCII: "lock", Thesis: "×"},
	scanner.Arrow:      {ASCII: "->", Thesis: "→"},
}

// respell puts pieces in a notation, and each comma and dot right after the piece before it.
func respell(pieces []piece, notation Notation) []piece {
	if notation == Thesis {
		pieces = withDots(pieces)
	}
	kept := pieces[:0]
	for i := range pieces {
		next := pieces[i]
		switch {
		case next.kind == scanner.Comma || next.kind == tokenTrailingComma || next.kind == scanner.Dot:
			previous := &kept[len(kept)-1]
			if hoist(previous, &next, &pieces[i+1]) && next.kind == scanner.Dot && notation == ASCII {
				previous.after = next.after
				// With no dot after it, this word would be a keyword.
				if following := pieces[i+1].kind; i == 1 &&
					(previous.text == "import" && following == scanner.Quoted || previous.text == "expect" && (following == scanner.Reference || following == tokenUse)) {
					previous.text = `"` + previous.text + `"`
				}
				continue
			}
		case next.kind.IsOperator():
			// A keyword must touch its bracket, so a symbol with a comment after it stays a symbol.
			parted := next.after != "" || len(pieces[i+1].above) > 0
			if next.text = strings.ToLower(next.text); notation == Thesis || notation == ASCII && !parted {
				next.text = spellings[next.kind][notation]
			}
		case next.kind == scanner.Form:
			next.text = strings.ToLower(next.text)
		case notation != ASCII && notation != Thesis, next.isName:
		case next.kind == scanner.Arrow:
			next.text = spellings[next.kind][notation]
		case next.kind == scanner.Word && next.text == "ε" && notation == ASCII:
			next.text = "eps"
		case next.kind == scanner.Word && next.text == "eps" && notation == Thesis:
			next.text = "ε"
		}
		kept = append(kept, next)
	}
	return kept
}

// hoist moves a separator ahead of the comments before it, unless that would part it from one of its own.
func hoist(previous, separator, next *piece) bool {
	if separator.after != "" && (previous.after != "" || len(separator.above) > 0) {
		return false
	}
	if separator.after == "" {
		separator.after, previous.after = previous.after, ""
	}
	if len(separator.above) > 0 {
		next.above, separator.above = append(separator.above, next.above...), nil
	}
	// What followed a separator at the start of a line now starts that line itself.
	next.glued = next.glued && separator.glued
	separator.afterBlank, separator.glued = false, true
	return true
}

func withDots(pieces []piece) []piece {
	dotted := make([]piece, 0, len(pieces)+len(pieces)/2)
	for i, next := range pieces {
		if i > 0 && next.beginsTerm() && endsTerm(pieces[i-1].kind) {
			dotted = append(dotted, piece{text: "·", kind: scanner.Dot, glued: next.glued})
		}
		dotted = append(dotted, next)
	}
	return dotted
}

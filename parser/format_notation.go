package parser

import "strings"

var spellings = map[tokenKind][Thesis + 1]string{
	tokenOr:         {ASCII: "or", Thesis: "∨"},
	tokenInterleave: {ASCII: "interleave", Thesis: "‖"},
	tokenLock:       {ASCII: "lock", Thesis: "×"},
	tokenArrow:      {ASCII: "->", Thesis: "→"},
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
		case next.kind == tokenComma || next.kind == tokenTrailingComma || next.kind == tokenDot:
			previous := &kept[len(kept)-1]
			if hoist(previous, &next, &pieces[i+1]) && next.kind == tokenDot && notation == ASCII {
				previous.after = next.after
				// With no dot after it, this word would be a keyword.
				if following := pieces[i+1].kind; i == 1 &&
					(previous.text == "import" && following == tokenQuoted || previous.text == "expect" && following == tokenReference) {
					previous.text = `"` + previous.text + `"`
				}
				continue
			}
		case next.kind.isOperator():
			// A keyword must touch its bracket, so a symbol with a comment after it stays a symbol.
			parted := next.after != "" || len(pieces[i+1].above) > 0
			if next.text = strings.ToLower(next.text); notation == Thesis || notation == ASCII && !parted {
				next.text = spellings[next.kind][notation]
			}
		case notation != ASCII && notation != Thesis:
		case next.kind == tokenArrow:
			next.text = spellings[next.kind][notation]
		case next.kind == tokenWord && next.text == "ε" && notation == ASCII:
			next.text = "eps"
		case next.kind == tokenWord && next.text == "eps" && notation == Thesis:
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
		beginsTerm := next.kind.isAtom() || next.kind.isOperator() || next.kind == tokenOpen
		if i > 0 && beginsTerm && (pieces[i-1].kind.isAtom() || pieces[i-1].kind == tokenClose) {
			dotted = append(dotted, piece{text: "·", kind: tokenDot, glued: next.glued})
		}
		dotted = append(dotted, next)
	}
	return dotted
}

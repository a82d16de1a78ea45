package scanner

import (
	"slices"
	"strings"
)

// Forms are the keywords of a template's forms.
var Forms = []string{"if", "case", "each", "pick", "list", "join", "form"}

// FormNamed gives the index of a keyword in [Forms], or -1.
func FormNamed(word string) int {
	return slices.IndexFunc(Forms, func(keyword string) bool { return strings.EqualFold(word, keyword) })
}

// templateBrackets follows the brackets of a declaration. A colon is part of a word, as in 10:30, except after the
// first token of an item in square brackets, in a record or in a case. And `$a.b.c` is `$a.b` and a word, until the
// declaration has had a square bracket.
type templateBrackets struct {
	// entered is true from the first square bracket on.
	entered bool
	open    []bracket
	// previous is the last token but for comments, and closed is the last bracket that was closed.
	previous Kind
	closed   bracket
	// afterCase and beforeColon describe the previous token.
	afterCase, beforeColon bool
}

type bracket uint8

const (
	plainBracket bracket = iota
	keyedBracket
	caseHead
	caseBranches
)

// reread corrects what [Next] made of the start of a text.
func (b *templateBrackets) reread(text string, kind Kind, size int, startsLine bool) (Kind, int) {
	if kind == Comment {
		return kind, size
	}
	if startsLine && len(b.open) == 0 && b.previous != Equals {
		*b = templateBrackets{open: b.open}
	}
	startsItem := b.previous.Opens() || b.previous == Comma
	startsValue := b.previous == Colon && b.innermost() != caseBranches || startsItem && b.innermost() == keyedBracket
	switch {
	case b.beforeColon:
		kind, size, b.beforeColon = Colon, 1, false
	case kind == OpenSquare && b.afterCase:
		b.open = append(b.open, caseHead)
	case kind == OpenSquare, kind == OpenBrace && startsValue:
		if b.open = append(b.open, keyedBracket); kind == OpenBrace {
			kind = OpenRecord
		} else if startsValue {
			kind = OpenList
		}
	case kind == Open && b.previous == CloseSquare && b.closed == caseHead:
		b.open = append(b.open, caseBranches)
	case kind.Opens():
		b.open = append(b.open, plainBracket)
	case kind.Closes() && len(b.open) > 0:
		b.closed, b.open = b.innermost(), b.open[:len(b.open)-1]
	case kind.IsAtom():
		if kind == Reference && b.entered {
			size = 1 + pathLength(text[1:])
		}
		if startsItem && b.innermost() != plainBracket {
			kind, size = b.readKey(text, kind, size)
		}
	}
	b.entered = b.entered || kind == OpenSquare
	b.previous, b.afterCase = kind, kind == Form && strings.EqualFold(text[:size], "case")
	return kind, size
}

func (b *templateBrackets) innermost() bracket {
	if len(b.open) == 0 {
		return plainBracket
	}
	return b.open[len(b.open)-1]
}

// readKey ends the first token of an item at its colon, if it has one.
func (b *templateBrackets) readKey(text string, kind Kind, size int) (Kind, int) {
	colonAfter := func(size int) bool { return strings.HasPrefix(text[SkipSpace(text, size):], ":") }
	// A label may hold colons of its own, as 10:30 does.
	switch colon, isLabel := strings.IndexByte(text[:size], ':'), b.innermost() == caseBranches; {
	case kind != Word:
	case isLabel && size > 1 && text[size-1] == ':':
		size--
	case isLabel && colonAfter(size):
	case colon > 0:
		size = colon
	}
	if b.beforeColon = colonAfter(size); b.beforeColon && kind == Word {
		return Key, size
	}
	return kind, size
}

// pathLength measures a name with all its fields.
func pathLength(text string) int {
	size := NameLength(text)
	for size < len(text) && text[size] == '.' && NameLength(text[size+1:]) > 0 {
		size += 1 + NameLength(text[size+1:])
	}
	return size
}

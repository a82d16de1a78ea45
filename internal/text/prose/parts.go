package prose

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Word is one or more parts with nothing between them. Prose puts spaces only between words.
type Word []Part

// A Part is a piece of text, with the kind that says what prose may do to it.
type Part struct {
	Kind PartKind
	Text string
	// Name is that of the input from which a value came, if any.
	Name string
	// Within holds the definitions from which a form took the part, since no reference leads to it any more.
	Within *Use
}

// A Use is some references to definitions, each within the one before: its own if it has a Name, then those of Outer and of Inner.
// So two are put together without a copy.
type Use struct {
	Name string
	// Offset tells references in one declaration apart.
	Offset       int
	Outer, Inner *Use
}

// Around gives these uses, with some more within the innermost.
func (u *Use) Around(inner *Use) *Use {
	if u == nil || inner == nil {
		return cmp.Or(u, inner)
	}
	return &Use{Outer: u, Inner: inner}
}

// Each visits the references, the outermost first.
func (u *Use) Each(visit func(name string, offset int)) {
	for ; u != nil; u = u.Inner {
		if u.Name != "" {
			visit(u.Name, u.Offset)
		}
		u.Outer.Each(visit)
	}
}

// PartKind tells where a part came from.
type PartKind uint8

// The kinds of part.
const (
	// Plain is a word or a mark.
	Plain PartKind = iota
	// Quoted may hold spaces, and keeps all but a first capital.
	Quoted
	// Value is kept byte for byte.
	Value
	// Separator holds spaces of its own, and gets none around it.
	Separator
)

// PlainWords splits a realization's text at its spaces.
func PlainWords(text string) []Word {
	fields := strings.Fields(text)
	words, parts := make([]Word, len(fields)), make([]Part, len(fields))
	for i, field := range fields {
		parts[i].Text, words[i] = field, parts[i:i+1:i+1]
	}
	return words
}

// String gives the word as it is written.
func (w Word) String() string {
	if len(w) == 1 {
		return w[0].Text
	}
	var text strings.Builder
	for _, part := range w {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Respelled gives the word with another text. The part in which the two first differ takes the change.
func (w Word) Respelled(text string) (changed Word) {
	for len(w) > 1 && len(text) > len(w[0].Text) && strings.HasPrefix(text, w[0].Text) {
		changed, text, w = append(changed, w[0]), text[len(w[0].Text):], w[1:]
	}
	kept := len(w)
	for ; kept > 1 && len(text) > len(w[kept-1].Text) && strings.HasSuffix(text, w[kept-1].Text); kept-- {
		text = strings.TrimSuffix(text, w[kept-1].Text)
	}
	part := w[0]
	part.Text = text
	return append(append(changed, part), w[kept:]...)
}

func (w Word) isPlain() bool {
	return !slices.ContainsFunc(w, func(part Part) bool { return part.Kind != Plain })
}

// ownRole is that which follows from the ends of a word that is not plain.
func (w Word) ownRole() (r role) {
	first, last := w[0], w[len(w)-1]
	if first.Kind == Separator || strings.IndexFunc(first.Text, unicode.IsSpace) == 0 ||
		first.Kind == Quoted && strings.Trim(firstField(first.Text), weakMarks+strongMarks+")") == "" {
		r |= closing
	}
	if last.Kind == Separator || strings.TrimRightFunc(last.Text, unicode.IsSpace) != last.Text ||
		last.Kind == Quoted && strings.TrimFunc(lastField(last.Text), isOpeningMark) == "" {
		r |= opening
	}
	return r
}

// Join puts a separator and no space between the texts that have words.
func Join(texts [][]Word, separator string) []Word {
	var joined []Word
	for _, words := range texts {
		switch last := len(joined) - 1; {
		case len(words) == 0:
			continue
		case last < 0:
		case strings.ContainsFunc(separator, unicode.IsSpace):
			joined = append(joined, Word{{Kind: Separator, Text: separator}})
		default:
			// The last word is a copy, so it can grow in place.
			if separator != "" {
				joined[last] = append(joined[last], Part{Text: separator})
			}
			if joined[last], words = append(joined[last], words[0]...), words[1:]; len(words) == 0 {
				continue
			}
		}
		joined = append(joined, words...)
		joined[len(joined)-1] = slices.Clone(joined[len(joined)-1])
	}
	return joined
}

// ModelText gives words as a model reads them: a value is split as training text is.
func ModelText(words []Word) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 && word[0].Kind != Separator && words[i-1][0].Kind != Separator {
			text.WriteByte(' ')
		}
		for _, part := range word {
			if part.Kind == Value {
				part.Text = strings.Join(Words(part.Text), " ")
			}
			text.WriteString(part.Text)
		}
	}
	return text.String()
}

func firstField(text string) string {
	for field := range strings.FieldsSeq(text) {
		return field
	}
	return ""
}

func lastField(text string) string {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	return text[len(strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })):]
}

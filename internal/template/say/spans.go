package say

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/realize"
)

// Spans says where the public definitions and the inputs of a text's best derivation came out, the outer ones first. With a language they
// count in the text's prose, which is given too, and with nil in the text itself.
func Spans(ctx context.Context, expr *analysis.Expr, text string, tag *language.Tag, options realize.Options) (written string, spans []prose.Span, err error) {
	paths, err := realize.Trace(ctx, expr, text, options)
	if err != nil {
		return "", nil, err
	}
	// Each part of a word is named by its index, so that writing tells where it went.
	var words []prose.Word
	var owners [][]owner
	for _, path := range paths {
		atom, around := follow(expr, path)
		own := atom.Origin().Words
		if own == nil || tag == nil && prose.ModelText(own) != plainText(own) {
			own = respelled(own, atom.Text)
		}
		for _, word := range own {
			word = slices.Clone(word)
			for i, part := range word {
				word[i].Name, owners = strconv.Itoa(len(owners)), append(owners, slices.Concat(around, ownersOf(part, path)))
			}
			words = append(words, word)
		}
	}
	written, places := writePlainly(words)
	if tag != nil {
		written, places = prose.Style{Language: *tag}.Write(words)
	}
	// A span ends at the first part of another owner, so one that a shuffle parts gets several.
	var open map[owner]int
	for _, place := range places {
		part, _ := strconv.Atoi(place.Name)
		next := map[owner]int{}
		for _, o := range owners[part] {
			index, isOpen := open[o]
			if !isOpen {
				index, spans = len(spans), append(spans, prose.Span{Name: o.name, Start: place.Start})
			}
			next[o], spans[index].End = index, place.End
		}
		open = next
	}
	slices.SortStableFunc(spans, func(a, b prose.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	return written, spans, nil
}

// An owner is one use of a definition or an input.
type owner struct{ name, key string }

// ownersOf gives those that lie within the atom at a path.
func ownersOf(part prose.Part, path []int) (owners []owner) {
	// The atoms that a pick drew together lie side by side.
	uses := slices.Clone(path[:max(len(path)-1, 0)])
	part.Within.Each(func(name string, offset int) {
		uses = append(uses, offset)
		owners = append(owners, owner{name, keyOf(uses)})
	})
	if part.Name != "" {
		owners = append(owners, owner{part.Name, keyOf(path) + part.Name})
	}
	return owners
}

func keyOf(path []int) string {
	var key []byte
	for _, index := range path {
		key = append(strconv.AppendInt(key, int64(index), 36), ' ')
	}
	return string(key)
}

func follow(e *analysis.Expr, path []int) (atom *analysis.Expr, around []owner) {
	for depth, index := range path {
		// A definition that is the whole expression marks nothing.
		if depth > 0 && e.Kind == analysis.Reference && e.Origin().Owner == nil && !strings.HasPrefix(e.Text, "_") {
			around = append(around, owner{e.Text, keyOf(path[:depth])})
		}
		e = e.Args[index]
	}
	return e, around
}

// respelled gives the words of a text, which all count as the first value among some others.
func respelled(others []prose.Word, text string) []prose.Word {
	words, parts := prose.PlainWords(text), slices.Concat(others...)
	if at := slices.IndexFunc(parts, func(part prose.Part) bool { return part.Name != "" }); at >= 0 {
		for _, word := range words {
			word[0].Name = parts[at].Name
		}
	}
	return words
}

func plainText(words []prose.Word) string {
	text, _ := writePlainly(words)
	return text
}

func writePlainly(words []prose.Word) (string, []prose.Span) {
	var text strings.Builder
	var spans []prose.Span
	for i, word := range words {
		if i > 0 {
			text.WriteByte(' ')
		}
		for _, part := range word {
			spans = append(spans, prose.Span{Name: part.Name, Start: text.Len(), End: text.Len() + len(part.Text)})
			text.WriteString(part.Text)
		}
	}
	return text.String(), spans
}

package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var unknownWord = register(Rule{
	Name:    "unknown-word",
	Level:   Hint,
	Summary: "No language model knows a word.",
	Reason: "A model gives all unknown words the same low score, so it cannot place them well, and often the word is " +
		"misspelled. Only words made of several letters and apostrophes are checked, and known words with punctuation " +
		"attached that the model knows apart, such as `shipped.`. A file shows its first 100. With no model, or one " +
		"that cannot be loaded, the rule does nothing. The embedded model is not asked unless the `language` is English.",
	Fix: "An editor offers the most frequent word that is one letter or one swap away, or a space before the " +
		"punctuation. No command applies it, since the word may be a name, and the text changes.",
	Bad:  "news = your order has been shippd",
	Good: "news = your order has been shipped",

	manual: true,
	atom:   checkWords,
})

func checkWords(p *pass, node *parser.Atom) {
	if len(p.models) == 0 {
		return
	}
	source, from := p.Source(node.Span), 0
	for word := range strings.SplitSeq(node.Text, " ") {
		// Escapes and decomposed accents make the source differ, and the rest of the atom is then marked whole.
		span := node.Span
		if at := strings.Index(source[from:], word); at >= 0 {
			span = parser.Span{Start: node.Start + from + at, End: node.Start + from + at + len(word)}
			from += at + len(word)
		} else {
			from = len(source)
		}
		stem := strings.TrimRight(word, ".,;:?!")
		mark := word[len(stem):]
		if !isSpelled(stem) || p.knows(word) || mark != "" && (!p.knows(stem) || !p.knows(mark)) {
			continue
		}
		found := p.report(span, "the model does not know %s", display.Quote(word))
		plain, models, exact := *found, p.models, p.Source(span) == word || !node.Quoted
		found.spell = sync.OnceValue(func() finding {
			if mark != "" {
				return withMarkApart(plain, stem+" "+mark, exact)
			}
			return withSpellings(plain, word, models, exact)
		})
	}
}

func (p *pass) knows(word string) bool {
	return slices.ContainsFunc(p.models, func(model Vocabulary) bool { return model.Knows(word) })
}

func withMarkApart(found finding, apart string, replaceable bool) finding {
	found.Message += "; it takes punctuation as a word of its own, " + display.Quote(apart)
	if replaceable {
		found.fix(false, "Change to "+display.Quote(apart), parser.Edit{Span: found.Span, Text: apart})
	}
	return found
}

// isSpelled leaves out lone letters, numbers, signs, codes and placeholders.
func isSpelled(word string) bool {
	return utf8.RuneCountInString(word) > 1 && strings.ContainsFunc(word, unicode.IsLetter) &&
		!strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '\'' && r != '’' })
}

func withSpellings(found finding, word string, models []Vocabulary, replaceable bool) finding {
	const most = 3
	if strings.EqualFold(word, "eps") && word != "eps" {
		found.Message += "; for no word, write `eps` in lower case, without quotes"
		return found
	}
	initial, _ := utf8.DecodeRuneInString(word)
	var offers []string
	for _, model := range models {
		for _, near := range model.Nearest(word, most) {
			if first, size := utf8.DecodeRuneInString(near); unicode.IsUpper(initial) {
				near = string(unicode.ToUpper(first)) + near[size:]
			}
			if len(offers) == most || !isSpelled(near) || slices.Contains(offers, display.Quote(near)) {
				continue
			}
			if offers = append(offers, display.Quote(near)); replaceable && found.Fix == nil {
				found.fix(false, "Change to "+display.Quote(near), parser.Edit{Span: found.Span, Text: near})
			}
		}
	}
	if offers != nil {
		found.Message += "; did you mean " + strings.Join(offers, " or ") + "?"
	}
	return found
}

// A wordLimit keeps a text in another language from burying all other findings.
type wordLimit struct {
	run *run
	// last is the index of the last diagnostic admitted.
	seen, last int
}

const maxUnknownWords = 100

func (w *wordLimit) admit() bool {
	if w.seen++; w.seen > maxUnknownWords {
		return false
	}
	w.last = len(w.run.diagnostics)
	return true
}

func (w *wordLimit) tellOfRest() {
	if rest := w.seen - maxUnknownWords; rest > 0 {
		w.run.diagnostics[w.last].Message += fmt.Sprintf(" (this file has %d more, which are not shown)", rest)
	}
}

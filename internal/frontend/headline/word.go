package headline

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
)

// A word is a vertex of a sentence's dependency tree, which comes from CoNLL-U or from the syntax model.
type word struct {
	english.Token
	// head is the index of the word that this one depends on, unless it is omitted or the root.
	head int
	role role
	// These are as Universal Dependencies has them.
	relation, features, lemma string
}

func newWord(text string) word { return word{Token: english.NewToken(text)} }

// is reports whether a word has one of some relations, with any subtype.
func (w *word) is(relations ...string) bool {
	base, _, _ := strings.Cut(w.relation, ":")
	return slices.Contains(relations, base)
}

// none is the index of a word that was not found.
const none = -1

// A role says what becomes of a word, with all that depends on it, in a phrase that has its head.
type role uint8

const (
	omitted role = iota
	root
	subject
	// A needed word is always kept.
	needed
	// A complement is missed if it is left out, and a modifier hardly.
	complement
	modifier
	// An adjunct of the main verb is a topic of its own. Any other is a modifier.
	adjunct
	// An alias is another way to say its head, and can stand in its place.
	alias
)

func (r role) isOptional() bool { return r >= complement }

// nearConjunct is how far from the first the second half of a subject may end, and still be needed.
const nearConjunct = 4

// stem is what the mentions of one topic have in common.
func (w *word) stem() string {
	stem := strings.TrimSuffix(strings.TrimSuffix(w.Lower, "'s"), "'")
	if len(stem) > 3 && !strings.HasSuffix(stem, "ss") {
		return strings.TrimSuffix(stem, "s")
	}
	return stem
}

type sentence []word

// classAt takes what lies outside the sentence for a stop.
func (s sentence) classAt(i int) english.Class {
	if i < 0 || i >= len(s) {
		return english.Stop
	}
	return s[i].Class
}

func (s sentence) lowerAt(i int) string {
	if i < 0 || i >= len(s) {
		return ""
	}
	return s[i].Lower
}

// mainClause gives none for who if the sentence has no main verb with a subject.
func (s sentence) mainClause() (who, verb int) {
	verb = slices.IndexFunc(s, func(w word) bool { return w.role == root })
	return slices.IndexFunc(s, func(w word) bool { return w.role == subject && w.head == verb }), verb
}

// dependents lists, for each word, those that depend on it and are not omitted.
func (s sentence) dependents() [][]int {
	lists := make([][]int, len(s))
	for i, w := range s {
		if w.role > root {
			lists[w.head] = append(lists[w.head], i)
		}
	}
	return lists
}

// telegraphic gives the words as a headline would have them: with no articles and no punctuation.
func (s sentence) telegraphic() []word {
	var words []word
	for _, w := range s {
		if w.Class != english.Article && w.Class < english.Comma {
			words = append(words, w)
		}
	}
	return words
}

func textsOf(words []word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
	}
	return texts
}

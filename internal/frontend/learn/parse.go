package learn

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/english"
)

// A word is a token in its tree.
type word struct {
	token
	conllu.Word
	isFinite bool
}

type tree []word

func isStop(word string) bool { return word == "." || word == "?" || word == "!" }

func isFunctionWord(word string) bool { return !english.ClosedClasses[word].IsContent() }

// parse gives nil for a sentence that has brackets or quotation marks. A value is parsed as one word that stands in for all.
func parse(tokens []token, standIns map[string]string) tree {
	words := textsOf(tokens)
	for i, t := range tokens {
		if t.isCopy {
			words[i] = filled(words[i:i+1], standIns)
		}
	}
	rows := dependency.English().Parse(words)
	var wordOf []int
	count := 0
	for _, row := range rows {
		if wordOf = append(wordOf, count); !row.Fused {
			count++
		}
	}
	if count != len(tokens) {
		return nil
	}
	t := make(tree, count)
	for i, row := range rows {
		w := &t[wordOf[i]]
		if w.token = tokens[wordOf[i]]; row.Head < 0 || wordOf[row.Head] != wordOf[i] {
			if w.Word = row; row.Head >= 0 {
				w.Head = wordOf[row.Head]
			}
		}
		w.isFinite = w.isFinite || !w.isCopy && row.Written != "" && (row.Tag == "AUX" || row.Tag == "VERB") && isFiniteForm(row)
	}
	return t
}

// isFiniteForm leaves out the past tense of a main verb, which the parser often takes "located" or "rated" for.
func isFiniteForm(row conllu.Word) bool {
	return !strings.HasSuffix(row.Form, "ing") && !english.IsPast(row.Form) && row.Form != "be" && row.Form != "been" || row.Form == "had"
}

func (t tree) dominates(head, at int) bool {
	for steps := 0; at >= 0 && at != head && steps < len(t); steps++ {
		at = t[at].Head
	}
	return at == head
}

// extent gives the first and the last word under a head.
func (t tree) extent(head int) (first, last int) {
	for first = 0; !t.dominates(head, first); {
		first++
	}
	for last = len(t) - 1; !t.dominates(head, last); {
		last--
	}
	return first, last
}

// A segment runs from the first to the last word that says some keys.
type segment struct {
	first, last int
	keys        []string
}

// segments merges the keys whose words overlap.
func (t tree) segments(isLeftOut []bool) (all []segment) {
	for i, w := range t {
		if w.key == "" || isLeftOut[i] {
			continue
		}
		at := slices.IndexFunc(all, func(s segment) bool { return slices.Contains(s.keys, w.key) })
		if at < 0 {
			all = append(all, segment{i, i, []string{w.key}})
			continue
		}
		for _, later := range all[at+1:] {
			all[at].keys = append(all[at].keys, later.keys...)
		}
		all[at].last, all = i, all[:at+1]
	}
	return all
}

func isArticle(word string) bool { return english.ClosedClasses[word] == english.Article }

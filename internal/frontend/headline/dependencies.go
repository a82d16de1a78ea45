package headline

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/prose"
	widl "github.com/widl-lang/widl/parser"
)

// This file reads Universal Dependencies as classes and roles.

var classOfTag = map[string]class{
	"PROPN": name, "NUM": number, "VERB": finiteVerb, "AUX": auxiliary, "ADV": adverb, "PRON": pronoun, "DET": determiner,
	"ADP": preposition, "PART": preposition, "CCONJ": conjunction, "SCONJ": subordinator, "PUNCT": comma,
}

// roleOfRelation leaves out what is omitted: punctuation, parataxis, discourse and the like.
var roleOfRelation = map[string]role{
	"root": root, "nsubj": subject, "csubj": subject, "appos": alias, "obl": adjunct, "advcl": adjunct,
	"obj": needed, "iobj": needed, "xcomp": needed, "ccomp": needed, "expl": needed, "cop": needed, "aux": needed,
	"case": needed, "mark": needed, "cc": needed, "fixed": needed, "flat": needed, "goeswith": needed, "clf": needed,
	"compound": complement, "nummod": complement, "det": complement, "conj": complement,
	"nmod": modifier, "amod": modifier, "advmod": modifier, "acl": modifier,
}

// sentenceOf makes a word of each token as it is written, such as "didn't", "du" or "long-term".
func sentenceOf(rows []row) sentence {
	depths, wordOf := depthsOf(rows), make([]int, len(rows))
	var texts []string
	// tops holds, for each word, its row that is nearest the root.
	var tops []int
	for i, r := range rows {
		if i == 0 || !goesOnWord(rows, i) {
			texts, tops = append(texts, ""), append(tops, i)
		}
		last := len(texts) - 1
		if texts[last], wordOf[i] = texts[last]+r.form, last; depths[i] < depths[tops[last]] {
			tops[last] = i
		}
	}
	s := make(sentence, len(texts))
	for i, top := range tops {
		r := rows[top]
		s[i] = newWord(strings.ReplaceAll(widl.Normalize(texts[i]), "’", "'"))
		s[i].class, s[i].role = classOfTag[r.tag], roleOfRelation[r.baseRelation()]
		if r.tag == "VERB" && (strings.Contains(r.features, "Tense=Past") || r.features == "_") && isPast(s[i].lower) {
			s[i].class = pastVerb
		}
		if r.head == none {
			s[i].role = root
		} else if s[i].head = wordOf[r.head]; s[i].role == root {
			s[i].role = omitted
		}
		if len(prose.Words(s[i].text)) == 0 || r.tag != "SYM" && s[i].text != "&" && !strings.ContainsFunc(s[i].text, isAlphanumeric) {
			s[i].class = comma
		}
	}
	dependents := s.dependents()
	for i, top := range tops {
		if s[i].role > root {
			s[i].role = s.refinedRole(i, rows[top], dependents)
		}
	}
	s.promoteQuotation()
	s.toPresent()
	return s
}

func (r row) baseRelation() string {
	base, _, _ := strings.Cut(r.relation, ":")
	return base
}

func depthsOf(rows []row) []int {
	depths := make([]int, len(rows))
	var depthOf func(i int) int
	depthOf = func(i int) int {
		if i == none {
			return 0
		}
		if depths[i] == 0 {
			depths[i] = 1 + depthOf(rows[i].head)
		}
		return depths[i]
	}
	for i := range rows {
		depthOf(i)
	}
	return depths
}

// goesOnWord reports whether a row is written as one word with the row before it.
func goesOnWord(rows []row, i int) bool {
	before, r := rows[i-1], rows[i]
	switch lower := strings.ToLower(strings.ReplaceAll(r.form, "’", "'")); {
	case before.fused, lower == "'s", lower == "n't", lower == "'" && r.relation == "case":
		return true
	case r.form == "-":
		return before.joined && r.joined
	case before.form == "-":
		return before.joined && i > 1 && rows[i-2].joined
	}
	// As in "$5" and "50%".
	return before.joined && (before.tag == "SYM" || r.tag == "SYM") && before.tag != "PUNCT" && r.tag != "PUNCT"
}

// refinedRole looks past a word's relation, to the words around it.
func (s sentence) refinedRole(i int, r row, dependents [][]int) role {
	w := &s[i]
	head, siblings := &s[w.head], dependents[w.head]
	has := func(among []int, test func(*word) bool) bool {
		return slices.ContainsFunc(among, func(i int) bool { return test(&s[i]) })
	}
	isNegation := func(w *word) bool { return negations[w.lower] || strings.HasSuffix(w.lower, "n't") }
	switch relation := r.baseRelation(); {
	case closedClasses[w.lower] == article && relation == "det":
		w.class = article
		return omitted
	case w.class == comma, w.role != subject && w.role != needed && (days[w.lower] || strings.HasSuffix(r.relation, ":tmod")):
		return omitted
	case isNegation(w), strings.Contains(r.features, "=Neg"), qualifiers[w.lower], r.relation == "compound:prt", r.relation == "obl:arg",
		relation == "compound" && w.class == name && head.class == name:
		return needed
	case relation == "conj" && !has(dependents[i], func(w *word) bool { return w.class == conjunction }):
		return omitted // It would need its comma.
	case relation == "conj" && head.role == subject && i-w.head <= nearConjunct:
		return needed
	case relation == "conj" && w.class.isVerb():
		return adjunct
	case relation == "nmod" && has(dependents[i], func(w *word) bool { return w.lower == "of" }):
		if measures[head.stem()] || head.class == number {
			return needed
		}
		return complement
	case relation == "obl" && i > w.head && !slices.ContainsFunc(siblings, func(j int) bool { return w.head < j && j < i && s[j].role != omitted && s[j].class != adverb }):
		return complement // Nothing else follows the verb.
	}
	return w.role
}

// promoteQuotation makes what was said the main clause of "Prices rose, the bank said".
func (s sentence) promoteQuotation() {
	verb := slices.IndexFunc(s, func(w word) bool { return w.role == root })
	for _, w := range s {
		if said := w.head; w.role == subject && said < verb && s[said].role == needed && s[said].head == verb {
			s[verb].role, s[said].role = omitted, root
			return
		}
	}
}

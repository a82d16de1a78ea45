package headline

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/prose"
	widl "github.com/widl-lang/widl/parser"
)

// This file reads Universal Dependencies as classes and roles.

var classOfTag = map[string]english.Class{
	"PROPN": english.Name, "NUM": english.Number, "VERB": english.FiniteVerb, "AUX": english.Auxiliary, "ADV": english.Adverb, "PRON": english.Pronoun, "DET": english.Determiner,
	"ADP": english.Preposition, "PART": english.Preposition, "CCONJ": english.Conjunction, "SCONJ": english.Subordinator, "PUNCT": english.Comma,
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
func sentenceOf(rows []conllu.Word) sentence {
	depths, wordOf := depthsOf(rows), make([]int, len(rows))
	var texts []string
	// tops holds, for each word, its row that is nearest the root.
	var tops []int
	for i, r := range rows {
		if i == 0 || !goesOnWord(rows, i) {
			texts, tops = append(texts, ""), append(tops, i)
		}
		last := len(texts) - 1
		if texts[last], wordOf[i] = texts[last]+r.Written, last; depths[i] < depths[tops[last]] {
			tops[last] = i
		}
	}
	s := make(sentence, len(texts))
	for i, top := range tops {
		r := rows[top]
		s[i] = newWord(strings.ReplaceAll(widl.Normalize(texts[i]), "’", "'"))
		s[i].Class, s[i].role = classOfTag[r.Tag], roleOfRelation[r.BaseRelation()]
		if r.Tag == "VERB" && (strings.Contains(r.Features, "Tense=Past") || r.Features == "_") && english.IsPast(s[i].Lower) {
			s[i].Class = english.PastVerb
		}
		if r.Head == none {
			s[i].role = root
		} else if s[i].head = wordOf[r.Head]; s[i].role == root {
			s[i].role = omitted
		}
		if len(prose.Words(s[i].Text)) == 0 || r.Tag != "SYM" && s[i].Text != "&" && !strings.ContainsFunc(s[i].Text, isAlphanumeric) {
			s[i].Class = english.Comma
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

func depthsOf(rows []conllu.Word) []int {
	depths := make([]int, len(rows))
	var depthOf func(i int) int
	depthOf = func(i int) int {
		if i == none {
			return 0
		}
		if depths[i] == 0 {
			depths[i] = 1 + depthOf(rows[i].Head)
		}
		return depths[i]
	}
	for i := range rows {
		depthOf(i)
	}
	return depths
}

// goesOnWord reports whether a row is written as one word with the row before it.
func goesOnWord(rows []conllu.Word, i int) bool {
	before, r := rows[i-1], rows[i]
	switch lower := strings.ToLower(strings.ReplaceAll(r.Written, "’", "'")); {
	case before.Fused, lower == "'s", lower == "n't", lower == "'" && r.Relation == "case":
		return true
	case r.Written == "-":
		return before.Joined && r.Joined
	case before.Written == "-":
		return before.Joined && i > 1 && rows[i-2].Joined
	}
	// As in "$5" and "50%".
	return before.Joined && (before.Tag == "SYM" || r.Tag == "SYM") && before.Tag != "PUNCT" && r.Tag != "PUNCT"
}

// refinedRole looks past a word's relation, to the words around it.
func (s sentence) refinedRole(i int, r conllu.Word, dependents [][]int) role {
	w := &s[i]
	head, siblings := &s[w.head], dependents[w.head]
	has := func(among []int, test func(*word) bool) bool {
		return slices.ContainsFunc(among, func(i int) bool { return test(&s[i]) })
	}
	isNegation := func(w *word) bool { return negations[w.Lower] || strings.HasSuffix(w.Lower, "n't") }
	switch relation := r.BaseRelation(); {
	case english.ClosedClasses[w.Lower] == english.Article && relation == "det":
		w.Class = english.Article
		return omitted
	case w.Class == english.Comma, w.role != subject && w.role != needed && (days[w.Lower] || strings.HasSuffix(r.Relation, ":tmod")):
		return omitted
	case isNegation(w), strings.Contains(r.Features, "=Neg"), qualifiers[w.Lower], r.Relation == "compound:prt", r.Relation == "obl:arg",
		relation == "compound" && w.Class == english.Name && head.Class == english.Name:
		return needed
	case relation == "conj" && !has(dependents[i], func(w *word) bool { return w.Class == english.Conjunction }):
		return omitted // It would need its comma.
	case relation == "conj" && head.role == subject && i-w.head <= nearConjunct:
		return needed
	case relation == "conj" && w.Class.IsVerb():
		return adjunct
	case relation == "nmod" && has(dependents[i], func(w *word) bool { return w.Lower == "of" }):
		if measures[head.stem()] || head.Class == english.Number {
			return needed
		}
		return complement
	case relation == "obl" && i > w.head && !slices.ContainsFunc(siblings, func(j int) bool { return w.head < j && j < i && s[j].role != omitted && s[j].Class != english.Adverb }):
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

package headline

import (
	"strings"

	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/prose"
	widl "github.com/widl-lang/widl/parser"
)

// This file reads Universal Dependencies as words with classes.

var classOfTag = map[string]english.Class{
	"PROPN": english.Name, "NUM": english.Number, "VERB": english.Verb, "AUX": english.Auxiliary, "ADV": english.Adverb, "PRON": english.Pronoun, "DET": english.Determiner,
	"ADP": english.Preposition, "PART": english.Preposition, "CCONJ": english.Conjunction, "SCONJ": english.Subordinator, "PUNCT": english.Comma,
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
		s[i].relation, s[i].features, s[i].lemma = r.Relation, r.Features, strings.ToLower(r.Lemma)
		if r.Tag == "VERB" && (strings.Contains(r.Features, "Tense=Past") || r.Features == "_") && english.IsPast(s[i].Lower) {
			s[i].Class = english.PastVerb
		}
		if r.Head == none {
			s[i].role = root
		} else if s[i].head = wordOf[r.Head]; s[i].role == root {
			s[i].role = omitted
		}
		if len(prose.Words(s[i].Text)) == 0 || r.Tag != "SYM" && s[i].Text != "&" && !strings.ContainsFunc(s[i].Text, prose.IsAlphanumeric) {
			s[i].Class = english.Comma
		}
	}
	s.refineRoles()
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
	lower := strings.ToLower(strings.ReplaceAll(rows[i].Written, "’", "'"))
	return rows[i-1].Fused || lower == "'s" || lower == "n't" || lower == "'" && rows[i].Relation == "case" || conllu.ContinuesCompound(rows, i)
}

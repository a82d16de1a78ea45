package headline

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
)

// This file says what a headline may leave out of a tree.

// roleOfRelation leaves out what is omitted: punctuation, parataxis, discourse and the like.
var roleOfRelation = map[string]role{
	"root": root, "nsubj": subject, "csubj": subject, "appos": alias, "obl": adjunct, "advcl": adjunct,
	"obj": needed, "iobj": needed, "xcomp": needed, "ccomp": needed, "expl": needed, "cop": needed, "aux": needed,
	"case": needed, "mark": needed, "cc": needed, "fixed": needed, "flat": needed, "goeswith": needed, "clf": needed,
	"compound": complement, "nummod": complement, "det": complement, "conj": complement,
	"nmod": modifier, "amod": modifier, "advmod": modifier, "acl": modifier,
}

// A refiner looks past a word's relation, to the words around it.
type refiner struct {
	sentence
	// below lists the dependents that are not omitted by their relation alone.
	below [][]int
}

func (s sentence) refineRoles() {
	r := refiner{s, s.dependents()}
	for i := range s {
		if s[i].role > root {
			s[i].role = r.roleOf(i)
		}
	}
	s.promoteQuotation()
	r.shortenReport()
	s.partTitles()
}

func (r refiner) has(head int, test func(*word) bool) bool {
	return slices.ContainsFunc(r.below[head], func(i int) bool { return test(&r.sentence[i]) })
}

// lead gives the preposition or the subordinator that leads to a word.
func (r refiner) lead(head int) string {
	if at := slices.IndexFunc(r.below[head], func(i int) bool { return r.sentence[i].is("case", "mark") }); at >= 0 {
		return r.sentence[r.below[head][at]].Lower
	}
	return ""
}

// followsComma reports whether a comma stands before a word's whole phrase.
func (r refiner) followsComma(i int) bool {
	for len(r.below[i]) > 0 && r.below[i][0] < i {
		i = r.below[i][0]
	}
	return i > 0 && r.classAt(i-1) >= english.Comma
}

// isFirstAfter reports whether nothing but adverbs and particles stands between a word's phrase and its head.
func (r refiner) isFirstAfter(i int) bool {
	head := r.sentence[i].head
	return i > head && !slices.ContainsFunc(r.below[head], func(j int) bool {
		return head < j && j < i && r.sentence[j].role != omitted && !r.sentence[j].is("advmod", "compound")
	})
}

func isNegation(w *word) bool {
	return negations[w.Lower] || strings.HasSuffix(w.Lower, "n't") || strings.Contains(w.features, "=Neg")
}

func (r refiner) roleOf(i int) role {
	w := &r.sentence[i]
	head := &r.sentence[w.head]
	switch {
	case english.ClosedClasses[w.Lower] == english.Article && w.is("det"):
		w.Class = english.Article
		return omitted
	case w.Class >= english.Comma, w.role != subject && w.role != needed && !w.is("compound") && (days[w.Lower] || strings.HasSuffix(w.relation, ":tmod")):
		return omitted
	case isNegation(w), qualifiers[w.Lower], w.relation == "compound:prt", w.relation == "obl:arg":
		return needed
	case w.is("aux"):
		return r.auxiliaryRole(i)
	case w.is("advmod") && head.Class.IsVerb() && i < w.head:
		return omitted
	case w.is("advmod") && head.Class.IsVerb() && r.isFirstAfter(i):
		return complement
	case w.is("advmod") && w.Class != english.Adverb:
		return needed // As in "more than ten".
	case w.is("conj"):
		return r.conjunctRole(i)
	case w.is("obl", "advcl"):
		return r.obliqueRole(i)
	case w.is("appos") && (w.Class == english.Name) == (head.Class == english.Name), w.is("appos") && w.Class == english.Number:
		return omitted // As in "Paris, France" and "Brandt, 52".
	case w.is("acl", "nmod") && i > w.head && r.followsComma(i), w.is("acl") && len(r.below[i]) == 0,
		w.relation == "acl:relcl" && !r.has(i, func(d *word) bool { return english.ClosedClasses[d.Lower] == english.Relative }):
		return omitted
	case w.is("nmod") && r.lead(i) == "of":
		if measures[head.stem()] || head.Class == english.Number || head.Class == english.Name && !titles[head.Lower] {
			return needed
		}
		return complement
	case i < w.head && w.is("compound", "amod", "nummod"):
		return r.attributeRole(i)
	}
	return w.role
}

// auxiliaryRole lets a headline do without the auxiliaries of "Mayor (has been) arrested".
func (r refiner) auxiliaryRole(i int) role {
	w, verb := &r.sentence[i], r.sentence[i].head
	isPlain := !r.has(verb, func(d *word) bool {
		return isNegation(d) || d.is("aux") && (d.Lower == "be" || !english.FormsOfBe[d.Lower] && !english.FormsOfHave[d.Lower])
	})
	switch {
	case !isPlain || r.sentence[verb].Class != english.PastVerb:
		return needed
	case english.FormsOfBe[w.Lower] && r.classAt(i-1) != english.Auxiliary && w.Lower != "been":
		return modifier
	case english.FormsOfBe[w.Lower], strings.HasSuffix(r.sentence[verb].Lower, "ed"), english.FormsOfBe[r.lowerAt(verb-1)]:
		return omitted
	}
	return needed
}

func (r refiner) conjunctRole(i int) role {
	w := &r.sentence[i]
	switch {
	case !r.has(i, func(d *word) bool { return d.Class == english.Conjunction }):
		return omitted // It would need its comma.
	case r.sentence[w.head].role == subject && i-w.head <= nearConjunct, r.lead(w.head) == "between":
		return needed
	case w.Class.IsVerb():
		return adjunct
	}
	return complement
}

func (r refiner) obliqueRole(i int) role {
	w, lead := &r.sentence[i], r.lead(i)
	switch isFirst := r.isFirstAfter(i); {
	case lead == "" && i > w.head && w.Class == english.Noun && !isTimeUnit(w.Lower) && !r.followsComma(i) && r.has(i, func(d *word) bool { return d.is("det") }):
		return complement // As in "offered Brandt a contract".
	case lead == "according", i > w.head && !w.Class.IsVerb() && !settings[lead] && !isFirst && r.followsComma(i), w.Class.IsVerb() && english.Reporting[w.lemma], lead == "" && !w.Class.IsVerb() && !isFirst:
		return omitted
	case w.Class.IsVerb() && lead == "to" && i > w.head && (isFirst || compelling[r.sentence[w.head].Lower]):
		return needed
	case isFirst:
		return complement
	}
	return adjunct
}

// attributeRole keeps a name or a term, such as "human rights", whole.
func (r refiner) attributeRole(i int) role {
	w, after := &r.sentence[i], &r.sentence[i+1]
	head := &r.sentence[w.head]
	switch {
	case honorifics[w.Lower]:
		return omitted
	case w.Class == english.Number && (w.head == i+1 || measures[after.stem()] || isTimeUnit(after.stem())), head.Class == english.Number,
		w.head == i+1 && english.IsCollocation(w.Lower, after.Lower):
		return needed
	case w.Class == english.Name && head.Class == english.Name && !titles[head.Lower]:
		return needed
	case w.Class == english.Number, w.is("compound") && w.head == i+1 && w.Class == english.Noun:
		return complement
	}
	return modifier
}

// partTitles makes "Prime Minister" in "Prime Minister Ann Brandt" another way to say the name, and the first name optional.
func (s sentence) partTitles() {
	for title := len(s) - 2; title >= 0; title-- {
		name := s[title].head
		if !titles[s[title].Lower] || !s[title].is("compound") || name < title || s[name].Class != english.Name || titles[s[title+1].Lower] || titles[s[name].Lower] {
			continue
		}
		for s[name].is("compound") && s[name].head > name && s[s[name].head].Class == english.Name {
			name = s[name].head
		}
		s[title].head, s[title].role = name, alias
		for i := range name {
			switch w := &s[i]; {
			case i < title && title < w.head && w.head <= name && w.role != omitted && w.is("compound", "amod", "nmod"):
				if w.head = title; w.role == needed && !qualifiers[w.Lower] && !english.IsCollocation(w.Lower, s[i+1].Lower) {
					w.role = modifier
				}
			case i > title && i == name-1:
				w.role = modifier
			}
		}
	}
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

// shortenReport leaves out the "that" of what was said. Who heard it is not news, so "told reporters that" becomes "said".
func (r refiner) shortenReport() {
	s := r.sentence
	for said, w := range s {
		verb := &s[w.head]
		if !w.is("ccomp") || said < w.head || !english.Reporting[verb.Lower] {
			continue
		}
		for _, i := range r.below[said] {
			if s[i].is("mark") && s[i].Lower == "that" {
				s[i].role = omitted
			}
		}
		isTold := verb.Lower == "told" && !english.FormsOfBe[s.lowerAt(w.head-1)]
		for _, i := range r.below[w.head] {
			if w.head < i && i < said && (isTold || s[i].role.isOptional()) {
				s[i].role = omitted
			}
		}
		if isTold {
			verb.Text, verb.Lower = "said", "said"
		}
	}
}

package tree

import (
	"slices"

	"github.com/widl-lang/widl/internal/text/english"
)

// paraphrases gives other English trees for a phrase, each with one dependent changed.
func paraphrases(head *node) (all []*node) {
	const most = 4
	for i, d := range head.dependents {
		if replacements := reworded(head, d); replacements != nil && len(all) < most {
			rest := *head
			rest.dependents = slices.Concat(head.dependents[:i], head.dependents[i+1:])
			all = append(all, rest.with(replacements...))
		}
	}
	return all
}

// reworded gives the dependents that can stand for one, or nil.
func reworded(head, d *node) []*node {
	isNoun := func(n *node) bool { return n.tag == "NOUN" || n.tag == "PROPN" }
	switch marker := d.dependent("case"); {
	case d.relation == "amod" && head.tag == "NOUN" && d.tag == "ADJ" && d.has("Degree=Pos") && !d.has("NumType=Ord") && !onlyAttributive[d.lemma]:
		// the blue book → the book that is blue
		number := "Number=Sing"
		if head.has("Number=Plur") {
			number = "Number=Plur"
		}
		be := word("be", "AUX", "Mood=Ind|"+number+"|Person=3|Tense=Pres|VerbForm=Fin", "cop")
		return []*node{d.as("acl:relcl", word("that", "PRON", "PronType=Rel", "nsubj"), be)}
	case d.relation == "nmod:poss" && head.tag == "NOUN" && isNoun(d) && marker != nil && head.dependent("det") == nil:
		// the king's garden → the garden of the king
		return []*node{d.as("nmod", word("of", "ADP", blank, "case")), word("the", "DET", "Definite=Def|PronType=Art", "det")}
	case d.relation == "iobj" && head.dependent("obj") != nil && datives[head.lemma] != "":
		// gave him the book → gave the book to him
		return []*node{d.as("obl", word(datives[head.lemma], "ADP", blank, "case"))}
	case d.relation == "obl" && head.dependent("obj") != nil && head.dependent("iobj") == nil && marker != nil && marker.lemma == datives[head.lemma]:
		// and back
		if head.dependent("obj").tag != "PRON" && d.tag != "NOUN" {
			return []*node{d.as("iobj")}
		}
	}
	return nil
}

var (
	onlyAttributive = english.SetOf("other same only own many few several such much more most last next previous former main mere sole entire whole little")
	datives         = map[string]string{
		"give": "to", "send": "to", "show": "to", "tell": "to", "offer": "to", "sell": "to", "lend": "to", "hand": "to", "bring": "to",
		"teach": "to", "owe": "to", "pay": "to", "write": "to", "buy": "for", "make": "for", "find": "for", "get": "for", "build": "for",
	}
)

func word(lemma, tag, features, relation string) *node {
	return (&node{lemma: lemma, tag: tag, features: features, relation: relation}).finish()
}

// as gives a copy in another relation, with other function words in place of its preposition.
func (n node) as(relation string, functionWords ...*node) *node {
	n.relation, n.dependents = relation, slices.DeleteFunc(slices.Clone(n.dependents), func(d *node) bool { return d.is("case") })
	return n.with(functionWords...)
}

package amr

import (
	"slices"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/english"
)

// pronoun gives nil for an edge that is not written as a personal pronoun.
func (w writer) pronoun(e *edge) *english.PersonalPronoun {
	n, name := e.to, "it"
	switch {
	case e.isMention && n == w.speaker && n.concept != "we":
		name = "i"
	case e.isMention && n == w.hearer:
		name = "you"
	case n.class == pronoun && english.Pronouns[n.concept] != nil:
		name = n.concept
	case !e.isMention:
		return nil
	case n.concept == "one":
		return &english.PersonalPronoun{Subject: "one", Object: "one", Possessive: "one's", Reflexive: "oneself"}
	case n.isEvent():
	case n.numbers()[0] == 0:
		name = "they"
	case n.is(male):
		name = "he"
	case n.is(female):
		name = "she"
	case n.is(person), n.parent.is(speech) && n.parent.with("arg0", n.concept) != nil:
		name = "they"
	}
	return english.Pronouns[name]
}

// numbers weighs the singular and the plural. A noun that a pronoun stands for elsewhere has just one, so that they agree.
func (n *node) numbers() [2]float64 {
	singular, several := [2]float64{1, 0}, [2]float64{0, 1}
	switch quantity := n.edge("quant"); {
	case n.class == conjunction && n.concept == "and" && len(n.operands()) > 1, n.is(plural):
		return several
	case n.class != noun && n.class != verb, n.edge("name") != nil, n.is(mass), n.isText, n.concept == "date-entity":
		return singular
	case n.find(func(e *edge) bool {
		return e.to.is(plural) && e.to.class != noun && (e.role == "quant" || e.role == "mod")
	}) != nil:
		return several
	case quantity != nil && quantity.leadingClass() == number && quantity.to.concept != "1":
		return several
	case n.isMentioned, n.edge("ord") != nil, n.find(func(e *edge) bool { return e.to.is(":singular") || e.to.class == number }) != nil:
		return singular
	case n.class == verb:
		return [2]float64{1, 0.1}
	}
	return [2]float64{1, 0.4}
}

type subjectForm struct {
	weight    float64
	agreement english.Agreement
	phrase    *compose.Node
}

var agreements = [2]english.Agreement{english.ThirdSingular, english.Plural}

func (w writer) subjects(e *edge) (forms []subjectForm) {
	n := e.to
	if p := w.pronoun(e); p != nil {
		return []subjectForm{{1, p.Agreement, w.withModifiers(e, p.Subject)}}
	} else if n.concept == unknown && e.role == "arg0" && len(n.edges) == 0 {
		return []subjectForm{{1, english.ThirdSingular, ranked(w.lexicon[unknown][":arg0"]...)}}
	}
	for i, weight := range n.numbers() {
		if weight > 0 && n.class == noun {
			forms = append(forms, subjectForm{weight, agreements[i], w.nounPhrase(n, agreements[i])})
		} else if weight > 0 && forms == nil {
			forms = append(forms, subjectForm{weight, agreements[i], w.anyForm(e, subjectSlot)})
		}
	}
	return forms
}

// withModifiers writes a pronoun, and what follows it where it is given in full.
func (w writer) withModifiers(e *edge, word string) *compose.Node {
	terms := []*compose.Node{words(word)}
	if !e.isMention {
		for _, own := range e.to.edges {
			terms = append(terms, w.afterNoun(e.to, own, w.pronoun(e).Agreement))
		}
	}
	return compose.Join(terms...)
}

// object writes any node as a noun phrase that is no subject.
func (w writer) object(e *edge) *compose.Node {
	switch n, p := e.to, w.pronoun(e); {
	case p != nil:
		return w.withModifiers(e, p.Object)
	case n.class == conjunction:
		return w.coordination(n, nounSlot)
	case n.class == noun, n.class == pronoun:
		return w.nounPhrases(n)
	case !n.isEvent():
		return w.attribute(n, n.class)
	}
	var choices compose.Choices
	if e.to.nouns() != nil && e.to.class != modal {
		choices.Add(4*fit(e, nounSlot), w.nounPhrases(e.to))
	}
	choices.Add(1, w.clause(e.to, gerundSlot))
	if choices.Or() == nil {
		return w.clause(e.to, clauseSlot)
	}
	return choices.Or()
}

// isNominal reports whether an event makes a good noun phrase.
func (n *node) isNominal() bool {
	arguments := slices.DeleteFunc(slices.Clone(n.edges), func(e *edge) bool { return !e.isArgument() })
	return n.class == verb && n.nouns() != nil && n.edge("polarity", "time", "mode", "manner", "condition") == nil &&
		(len(arguments) == 0 || len(arguments) == 1 && !arguments[0].isEvent() && n.edge("mod", "quant", "poss") != nil || n.hasDeterminer())
}

func (n *node) hasDeterminer() bool {
	return n.find(func(e *edge) bool { return e.role == "mod" && e.to.class == determiner }) != nil
}

func (w writer) nounPhrases(n *node) *compose.Node {
	var choices compose.Choices
	for i, weight := range n.numbers() {
		if weight > 0 {
			choices.Add(weight, w.nounPhrase(n, agreements[i]))
		}
	}
	return choices.Or()
}

func (w writer) nounPhrase(n *node, agreement english.Agreement) *compose.Node {
	form := "singular"
	if agreement == english.Plural {
		form = "plural"
	}
	return w.part(n, form, func() *compose.Node {
		if n.concept == "date-entity" {
			return w.date(n)
		}
		var choices compose.Choices
		if name := n.edge("name"); name != nil {
			return w.named(n, name)
		} else if clause := n.edge(relative); clause != nil && clause.to.class == verb && gapOf(clause.to) != nil {
			w.addDerived(&choices, n, clause, agreement)
		}
		choices.Add(1, w.determined(n, n.nouns(), n.edges, agreement))
		return choices.Or()
	})
}

var freeRelatives = map[string]string{"thing": "what", "manner": "how", "location": "where"}

// addDerived offers "hunter" for a person who hunts, "question" for a thing that is questioned, and "what he said".
func (w writer) addDerived(choices *compose.Choices, n *node, clause *edge, agreement english.Agreement) {
	event, gap := clause.to, gapOf(clause.to)
	var nouns []string
	if n.concept == "person" && gap.role == "arg0" {
		nouns = derived(event.wordings(verb)[0], "er", "or")
	} else if n.concept == "thing" && gap.role != "arg0" {
		nouns = event.nouns()
	}
	if nouns != nil && event.edge("polarity") == nil {
		merged := *event
		merged.edges = slices.Concat(n.except(clause), event.except(gap))
		choices.Add(10, w.determined(&merged, nouns, merged.edges, agreement))
	}
	if word := freeRelatives[n.concept]; word != "" && len(n.edges) == 1 && agreement != english.Plural {
		choices.Add(5, w.relativeClause(event, agreement, word))
	}
}

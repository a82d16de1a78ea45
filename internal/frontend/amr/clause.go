package amr

import (
	"slices"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/english"
)

// A wordOrder says where a finite clause has its subject.
type wordOrder uint8

const (
	plainOrder     wordOrder = iota
	auxiliaryFirst           // did the king say
	verbFirst                // said the king
)

// clause writes an event for a slot.
func (w writer) clause(n *node, slot string) *compose.Node {
	switch slot {
	case mainSlot, clauseSlot:
		return w.fullClause(n, slot == mainSlot)
	case infinitiveSlot:
		return w.nonFinite(n, "for", inflection{form: infinitive})
	case objectToSlot:
		return w.nonFinite(n, "", inflection{form: infinitive})
	case bareSlot:
		return w.nonFinite(n, "", inflection{form: small})
	case gerundSlot:
		return w.nonFinite(n, "", inflection{form: gerund})
	}
	return nil
}

// frontWeights are those of putting a role before the subject, where 1 is for leaving it behind.
var frontWeights = map[string]float64{"condition": 3, "time": 1, "concession": 1, "cause": 0.3, "purpose": 0.1, "location": 0.1}

func isOpener(e *edge) bool {
	return e.to.is(opener) && !e.isMention && !e.isArgument() && e.role != content
}

func (w writer) fullClause(n *node, isMain bool) *compose.Node {
	const mostFronted = 2
	var openers []*compose.Node
	for _, e := range n.edges {
		if isOpener(e) {
			openers = append(openers, w.modifier(n, verb, e), ranked("", ","))
		}
	}
	var choices compose.Choices
	if isMain && n.edge("arg0", "domain", content) == nil && n.subject() == nil && !n.hasMode("imperative") && n.nouns() != nil {
		choices.Add(fit(&edge{to: n}, nounSlot), w.nounPhrases(n))
	}
	choices.Add(1, compose.Join(openers...), w.inMood(n, nil, isMain))
	fronted := 0
	n.inChain(func(e *edge) bool {
		if weight := frontWeights[e.role]; weight > 0 && !e.to.is(opener) && !e.to.is(preverb) && n.inChain((*edge).asks) == nil {
			comma := ranked("", ",")
			if e.to.contains((*node).isEvent) {
				comma = words(",")
			}
			choices.Add(weight, compose.Join(openers...), w.modifier(e.to.parent, verb, e), comma, w.inMood(n, e, isMain))
			fronted++
		}
		return fronted == mostFronted
	})
	return choices.Or()
}

// inMood writes a statement, a question or a command, less one edge, which may be nil.
func (w writer) inMood(n *node, gap *edge, isMain bool) *compose.Node {
	order := plainOrder
	if isMain {
		order = auxiliaryFirst
	}
	switch asked := n.inChain((*edge).asks); {
	case isMain && n.hasMode("imperative"):
		return w.command(n, gap)
	case asked != nil && !slices.ContainsFunc(w.voices(n, nil), func(v voice) bool { return v.subject == asked && v.weight >= 1 }):
		first := w.anyForm(asked, mainSlot)
		if !asked.isArgument() {
			first = w.modifier(asked.to.parent, verb, asked)
		}
		return compose.Join(first, w.finite(n, asked, order))
	case asked == nil && n.hasMode("interrogative"):
		return compose.Join(when(!isMain, "whether"), w.finite(n, gap, order))
	}
	return w.finite(n, gap, plainOrder)
}

func (w writer) command(n *node, gap *edge) *compose.Node {
	var choices compose.Choices
	for _, v := range w.voices(n, gap) {
		if v.subject == nil || v.subject.to.concept == "you" || v.subject.to == w.hearer {
			choices.Add(v.weight, v.phrase(inflection{form: imperative}))
		} else {
			choices.Add(v.weight/20, words("let"), w.object(v.subject), v.phrase(inflection{form: bare}))
		}
	}
	return compose.Join(when(n.with("polite", "+") != nil, "please"), choices.Or())
}

// finite writes a subject with a verb that agrees.
func (w writer) finite(n *node, gap *edge, order wordOrder) *compose.Node {
	var choices compose.Choices
	for _, v := range w.voices(n, gap) {
		subjects := []subjectForm{{0.01, english.ThirdSingular, words("one")}}
		if v.subject != nil {
			subjects = w.subjects(v.subject)
		}
		canExist := n.concept == "be-01" && n.edge("arg2") == nil && v.subject != nil && v.subject.leadingClass() == noun && w.pronoun(v.subject) == nil
		for _, s := range subjects {
			i, weight := inflection{agreement: s.agreement, order: order}, v.weight*s.weight
			switch {
			case canExist && order == plainOrder:
				choices.Add(weight, words("there"), v.phrase(inflection{agreement: s.agreement, order: verbFirst, subject: s.phrase}))
			case canExist && gap == nil:
				i.subject = compose.Join(words("there"), s.phrase)
				choices.Add(weight, v.phrase(i))
			}
			switch {
			case canExist && len(n.except(n.edge("mode"), n.edge("polarity"))) == 1:
			case order == plainOrder:
				choices.Add(weight, s.phrase, v.phrase(i))
			default:
				i.subject = s.phrase
				choices.Add(weight, v.phrase(i))
			}
		}
	}
	if n.class == modal && choices.Or() == nil {
		// Its clauses have several subjects.
		choices.Add(1, words("it is"), when(n.with("polarity", "-") != nil, "not"), ranked(n.wordings(adjective)...), w.anyForm(n.edge(content), thatSlot))
	}
	return choices.Or()
}

// nonFinite leaves out a subject that the clause above has too. Any other follows a marker.
func (w writer) nonFinite(n *node, marker string, i inflection) *compose.Node {
	var choices compose.Choices
	for _, v := range w.voices(n, nil) {
		switch {
		case v.subject == nil:
			choices.Add(v.weight, v.phrase(i))
		case n.isControlled(v.subject):
			choices.Add(10*v.weight, v.phrase(i))
		default:
			choices.Add(v.weight/3, words(marker), w.object(v.subject), v.phrase(i))
		}
	}
	return choices.Or()
}

// isControlled reports whether the node above has an argument that is this one's subject.
func (n *node) isControlled(subject *edge) bool {
	above := n.parent
	for above.parent != nil && (above.class == conjunction || above.class == preposition) {
		above = above.parent
	}
	// "He told her to go" is about her, whoever else could be meant.
	if agent := above.edge("arg0"); agent != nil && agent.to == subject.to && above.find(func(e *edge) bool { return e.to == n && e.isArgument() }) != nil &&
		above.find(func(e *edge) bool { return e.isArgument() && e.to != agent.to && e.to.isPerson() }) != nil {
		return false
	}
	return subject.isMention && above.find(func(e *edge) bool { return e.to == subject.to && (e.isArgument() || e.role == "domain") }) != nil
}

func (n *node) lacksOwnSubject() bool {
	inner := n
	for inner.class == modal {
		inner = inner.edge(content).to
	}
	if inner.class == conjunction {
		return !slices.ContainsFunc(inner.operands(), func(e *edge) bool { return e.isEvent() && !e.to.lacksOwnSubject() })
	}
	return inner.subject() == nil || n.isControlled(inner.subject())
}

// gapOf gives the edge by which a relative clause mentions its noun, or nil.
func gapOf(clause *node) *edge {
	return clause.inChain(func(e *edge) bool { return e.isMention && e.to == clause.parent })
}

var relativeAdverbs = map[string]string{"location": "where", "time": "when", "manner": "in which", "cause": "why", "poss": "with"}

// relativeClause follows a noun. The marker is the word that starts it, such as "who".
func (w writer) relativeClause(n *node, agreement english.Agreement, markers ...string) *compose.Node {
	gap := gapOf(n)
	var choices compose.Choices
	for _, v := range w.voices(n, nil) {
		if v.subject != nil && v.subject == gap {
			choices.Add(v.weight, ranked(markers...), v.phrase(inflection{agreement: agreement}))
			if markers[0] != "what" {
				choices.Add(v.weight/2, v.phrase(inflection{form: reduced}))
			}
		}
	}
	if gap == nil || n.subject() != gap && n.subject() != nil || choices.Or() == nil {
		if gap != nil && !gap.isArgument() && markers[0] != "how" && markers[0] != "where" {
			markers = []string{relativeAdverbs[gap.role]}
			if before, _, _ := splitPattern(w.patterns(n, verb, gap.role)[0]); markers[0] == "" {
				markers[0] = before + " which"
			}
		}
		choices.Add(1, ranked(markers...), w.finite(n, gap, plainOrder))
	}
	if written := choices.Or(); written != nil {
		return written
	}
	return compose.Join(words("with"), w.anyForm(&edge{to: n}, nounSlot))
}

// comment writes a node that says something of the clause above it.
func (w writer) comment(n *node) *compose.Node {
	if n.class == adjective || len(n.entry[adverb]) > 0 {
		return w.attribute(n, adverb)
	}
	return w.part(n, "comment", func() *compose.Node {
		return compose.Join(words(","), w.relativeClause(n, english.ThirdSingular, "which"))
	})
}

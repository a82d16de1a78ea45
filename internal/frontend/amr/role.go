package amr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
)

// A pattern is words around one of these slots. english.txt explains them.
const (
	nounSlot, attributeSlot      = "NP", "ADJ"
	clauseSlot, thatSlot         = "S", "THAT"
	infinitiveSlot, objectToSlot = "TO", "OBJ-TO"
	gerundSlot, bareSlot         = "ING", "BARE"
	// These are for the grammar alone: a main clause, an adverb, and a coordination as a subject.
	mainSlot, adverbSlot, subjectSlot = "MAIN", "ADV", "SUBJECT"
)

var slots = []string{nounSlot, attributeSlot, clauseSlot, thatSlot, infinitiveSlot, objectToSlot, gerundSlot, bareSlot}

// splitPattern takes a pattern with no slot for a preposition.
func splitPattern(pattern string) (before, slot, after string) {
	fields := strings.Fields(pattern)
	at := slices.IndexFunc(fields, func(field string) bool { return slices.Contains(slots, field) })
	if at < 0 {
		return pattern, nounSlot, ""
	}
	return strings.Join(fields[:at], " "), fields[at], strings.Join(fields[at+1:], " ")
}

// patterns gives those of a role under a node that is written in some class. An unknown role is its own preposition.
func (w writer) patterns(n *node, class, role string) []string {
	own := n.entry[":"+role]
	if before, _, _ := splitPattern(strings.Join(own[:min(len(own), 1)], "")); class == noun && n.class == verb && before == "" {
		own = nil // A verb's noun takes no bare object.
	}
	for _, patterns := range [][]string{own, w.lexicon["*"+class][":"+role], w.lexicon["*"][":"+role]} {
		if patterns != nil {
			return patterns
		}
	}
	if (&edge{role: role}).isArgument() {
		return w.lexicon["*"][":arg"]
	} else if (&edge{role: role}).isNumbered("op") {
		return []string{nounSlot}
	}
	word := strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(role, "prep-"), "conj-"), "-", " ")
	if strings.HasPrefix(role, "conj-") {
		return []string{word + " " + clauseSlot}
	}
	return []string{word + " " + nounSlot}
}

// leadingClass is that of a node, or of the first thing that it joins.
func (e *edge) leadingClass() string {
	if operands := e.to.operands(); e.isMention {
		return noun
	} else if e.to.class == conjunction && operands != nil {
		return operands[0].leadingClass()
	}
	return e.to.class
}

// modifier writes an edge with the words that its role asks for.
func (w writer) modifier(n *node, class string, e *edge) *compose.Node {
	role, isNegative := strings.CutPrefix(e.role, "not ")
	own, not := e.leadingClass(), when(isNegative, "not")
	switch {
	case role == "mode", role == "polite":
		return nothing
	case role == "polarity" && e.to.isConstant:
		return when(e.to.concept == "-", "not")
	case role == relative:
		return w.comment(e.to)
	case e.to.concept == unknown && len(e.to.edges) == 0 && !e.isArgument() && w.lexicon[unknown][":"+role] != nil:
		return ranked(w.lexicon[unknown][":"+role]...)
	case own == preposition, own == adverb && (!e.isArgument() || role != "arg1"), own == interjection && !e.isArgument():
		return compose.Join(not, w.anyForm(e, adverbSlot))
	case own == adjective && !e.isArgument() && (!e.isEvent() || e.to.isAttributeOf(n)):
		return compose.Join(not, w.anyForm(e, adverbSlot))
	case role == "time" && e.to.concept == "date-entity" && !e.isMention:
		return compose.Join(not, words(prepositionOf(e.to)), w.anyForm(e, nounSlot))
	case role == "compared-to" && n.with("degree", "equal") != nil:
		return w.filled([]string{"as S", "as"}, e)
	case role == "time" && own == noun && e.to.hasDeterminer(), role == "frequency" && (own == template || e.to.concept == "time"), e.to.concept == "relative-position":
		return compose.Join(not, w.anyForm(e, nounSlot))
	case role == "frequency" && own == number:
		return compose.Join(not, w.times(e))
	}
	return compose.Join(not, w.filled(w.patterns(n, class, role), e))
}

// filled gives the patterns that an edge fits, or else the words of the first with any form of it.
func (w writer) filled(patterns []string, e *edge) *compose.Node {
	var choices compose.Choices
	place := 0
	for _, pattern := range patterns {
		before, slot, after := splitPattern(pattern)
		if fit := fit(e, slot); fit > 0 {
			choices.Add(fit/float64(place+1), words(before), w.form(e, slot), words(after))
			place++
		}
	}
	before, _, _ := splitPattern(patterns[0])
	if written := choices.Or(); written != nil {
		return written
	}
	return compose.Join(words(before), w.anyForm(e, nounSlot))
}

// fit weighs a slot for an edge.
func fit(e *edge, slot string) float64 {
	if !e.isEvent() {
		if slot == nounSlot || slot == attributeSlot && e.leadingClass() == adjective {
			return 1
		}
		return 0
	}
	if e.to.isNominal() && e.to.hasDeterminer() && slot != nounSlot {
		return 0
	}
	lacksSubject := e.to.lacksOwnSubject()
	switch slot {
	case clauseSlot, thatSlot:
		switch {
		case e.to.isQuestion():
			return 100
		case len(e.to.edges) == 0:
			return 0.01
		case lacksSubject:
			return 0.4
		}
	case infinitiveSlot, gerundSlot:
		if !lacksSubject {
			return 0.02
		}
	case nounSlot:
		if e.to.isNominal() {
			return 1
		}
		return 0.05
	case attributeSlot:
		return 0
	}
	return 1
}

// form gives nil for a slot that an edge cannot fill.
func (w writer) form(e *edge, slot string) *compose.Node {
	n := e.to
	if e.isMention || w.pronoun(e) != nil && len(n.edges) == 0 {
		return w.object(e)
	}
	return w.part(n, strings.ToLower(slot), func() *compose.Node {
		switch {
		case slot == thatSlot && n.isQuestion():
			return w.form(e, clauseSlot)
		case slot == thatSlot:
			return compose.Join(ranked("that", ""), w.form(e, clauseSlot))
		case n.class == conjunction:
			return w.coordination(n, slot)
		case slot == nounSlot, slot == subjectSlot:
			return w.object(e)
		case slot == adverbSlot && n.class != noun && n.class != verb && n.class != modal:
			return w.attribute(n, adverb)
		case n.isEvent() && slot != adverbSlot:
			return w.clause(n, slot)
		case n.class != noun && n.class != pronoun && (slot == mainSlot || slot == attributeSlot):
			return w.attribute(n, n.class)
		}
		return nil
	})
}

// anyForm never gives nil.
func (w writer) anyForm(e *edge, preferred string) *compose.Node {
	if written := w.form(e, preferred); written != nil {
		return written
	}
	return cmp.Or(w.form(e, nounSlot), ranked(e.to.wordings("")...))
}

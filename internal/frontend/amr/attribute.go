package amr

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/english"
)

// isAttributeOf reports whether an adjective says nothing of its own subject, since that is a node above it.
func (n *node) isAttributeOf(host *node) bool {
	subject := n.subject()
	return n.class == adjective && (subject == nil || subject.isMention && (subject.to == host || host.find(func(e *edge) bool { return e.to == subject.to }) != nil))
}

// precedes reports whether an edge is written before an adjective or an adverb.
func (e *edge) precedes() bool {
	class := e.leadingClass()
	return e.role == "polarity" || e.role == "quant" ||
		(e.role == "degree" || e.role == "mod" || e.role == "manner" || e.role == relative) && (class == adverb || class == adjective || class == determiner || e.to.concept == unknown) &&
			!e.to.is(":follows")
}

// isImplied reports whether an adjective's edge only leads back to what it describes.
func (n *node) isImplied(e *edge) bool { return e.isMention && (e == n.subject() || e.to == n.parent) }

func (n *node) hasComplement() bool {
	return n.find(func(e *edge) bool { return !e.precedes() && !n.isImplied(e) }) != nil
}

// graded writes a word with what precedes it, and gives the edges that it used. It leaves negation to its caller.
func (w writer) graded(n *node, class string, gap *edge) (phrase *compose.Node, used []*edge) {
	wordings := slices.Clone(n.wordings(class))
	switch {
	case class == adverb:
		wordings = slices.Clone(n.adverbs())
	case n.class == number:
		wordings = spellings(n.concept)
	}
	var before []*compose.Node
	for _, e := range n.edges {
		if !e.precedes() || e.role == "polarity" || e == gap || n.class == adjective && n.isEvent() && !n.isAttributeOf(n.parent) && (isOpener(e) || isPreverb(e)) {
			continue
		}
		used = append(used, e)
		if word, exists := english.Graded(wordings[0], e.to.concept == "most"); exists && e.role == "degree" && (e.to.concept == "more" || e.to.concept == "most") {
			wordings = []string{word}
			for _, own := range e.to.edges {
				before = append(before, w.anyForm(own, adverbSlot))
			}
		} else if e.to.concept == unknown {
			before = append(before, words("how"))
		} else {
			before = append(before, w.anyForm(e, adverbSlot))
		}
	}
	return compose.Join(compose.Join(before...), ranked(wordings...)), used
}

// attribute writes a word that takes no article and no tense, with all that it has.
func (w writer) attribute(n *node, class string) *compose.Node {
	return w.part(n, "as "+class, func() *compose.Node {
		switch {
		case n.class == template:
			return w.fromTemplate(n)
		case n.concept == "before" && n.with("op1", "now") != nil && n.edge("quant") != nil && len(n.edges) == 2:
			return compose.Join(w.anyForm(n.edge("quant"), nounSlot), words("ago"))
		}
		head, used := w.graded(n, class, nil)
		negation := n.with("polarity", "-")
		terms := []*compose.Node{when(negation != nil, "not"), head}
		if word := n.wordings(class)[0]; negation != nil && used == nil && n.class == adjective && class == adjective && english.IsWord("un"+word) {
			terms = []*compose.Node{words("un" + word)}
		}
		for i, e := range n.operands() {
			terms = append(terms, when(i > 0, "and"), w.filled(operandPatterns(n), e))
		}
		for _, e := range n.except(slices.Concat(used, n.operands(), []*edge{negation})...) {
			if !n.isImplied(e) {
				terms = append(terms, w.modifier(n, adjective, e))
			}
		}
		return compose.Join(terms...)
	})
}

func operandPatterns(n *node) []string {
	if first, _, _ := strings.Cut(n.wordings(preposition)[0], " "); english.ClosedClasses[first] == english.Subordinator || first == "once" {
		return []string{clauseSlot, nounSlot}
	}
	return []string{nounSlot}
}

package amr

import (
	"slices"

	"github.com/widl-lang/widl/internal/frontend/compose"
)

// coordination joins the operands, each in the same form.
func (w writer) coordination(n *node, slot string) *compose.Node {
	var choices compose.Choices
	operands := n.operands()
	if (slot == mainSlot || slot == clauseSlot) && len(operands) > 1 && w.voices(n, nil) != nil && !n.hasModeInside() {
		choices.Add(3, w.finite(n, nil, plainOrder))
	}
	var items []*compose.Node
	for _, e := range operands {
		if p := w.pronoun(e); p != nil && slot == subjectSlot {
			items = append(items, w.withModifiers(e, p.Subject))
		} else {
			items = append(items, w.anyForm(e, slot))
		}
	}
	var rest []*compose.Node
	for _, e := range n.except(operands...) {
		if !e.isMention || e.to != n.parent {
			rest = append(rest, w.modifier(n, noun, e))
		}
	}
	choices.Add(1, joined(n, items, n.isEvent() && (slot == mainSlot || slot == clauseSlot)), compose.Join(rest...))
	return choices.Or()
}

func (n *node) hasModeInside() bool {
	return slices.ContainsFunc(n.operands(), func(e *edge) bool { return e.to.edge("mode") != nil || e.to.isQuestion() })
}

// joined puts a conjunction before the last item. With one item, it starts the sentence.
func joined(n *node, items []*compose.Node, areClauses bool) *compose.Node {
	link, isMark := ranked(n.wordings(conjunction)...), n.concept == "multi-sentence"
	var terms []*compose.Node
	operands := n.operands()
	for i, item := range items {
		switch isLast := i == len(items)-1; {
		case isMark && i > 0 && stopOf(operands[i-1].to) != ".":
			terms = append(terms, words(stopOf(operands[i-1].to)))
		case isMark && i > 0:
			terms = append(terms, link)
		case isMark:
		case isLast && i > 0 && n.concept == "and" && (operands[i-1].to.class == interjection || operands[i].to.class == conjunction && len(operands[i].to.operands()) == 1):
			terms = append(terms, words(","))
		case isLast && i > 0 && (areClauses || i > 1):
			terms = append(terms, ranked(",", ""), link)
		case isLast:
			terms = append(terms, link)
		case i > 0:
			terms = append(terms, words(","))
		}
		terms = append(terms, item)
	}
	if len(items) == 0 {
		return link
	}
	return compose.Join(terms...)
}

// sharedVoices gives a coordination one voice, if its clauses can have one subject.
func (w writer) sharedVoices(n *node) []voice {
	var all []voice
	for _, e := range n.operands() {
		if !e.isEvent() {
			return nil
		}
		voices := w.voices(e.to, nil)
		at := slices.IndexFunc(voices, func(v voice) bool { return v.subject != nil && (all == nil || v.subject.to == all[0].subject.to) })
		if at < 0 || e.to.find(isOpener) != nil {
			return nil
		}
		all = append(all, voices[at])
	}
	if len(all) < 2 || len(n.edges) > len(all) || n.concept == "multi-sentence" {
		return nil
	}
	return []voice{{1, all[0].subject, func(i inflection) *compose.Node {
		var items []*compose.Node
		for _, v := range all {
			if items = append(items, v.phrase(i)); i.subject != nil {
				i = inflection{form: bare}
			}
		}
		return joined(n, items, false)
	}}}
}

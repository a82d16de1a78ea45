package amr

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
)

// A writer gives the expression of a node in some form, or nil if it has no such form.
type writer struct {
	lexicon Lexicon
	setting
	parts map[partKey]*compose.Node
}

// A setting holds for a whole sentence or quotation, so that its tenses and pronouns agree.
type setting struct {
	isPast bool
	// In a quotation, these are "I" and "you".
	isQuoted        bool
	speaker, hearer *node
}

type partKey struct {
	*node
	form string
	setting
}

func newWriter(l Lexicon) writer { return writer{lexicon: l, parts: map[partKey]*compose.Node{}} }

// part writes a form of a node once, however often it is asked for.
func (w writer) part(n *node, form string, write func() *compose.Node) *compose.Node {
	key := partKey{n, form, w.setting}
	key.isPast = key.isPast && n.contains((*node).isEvent)
	written, known := w.parts[key]
	if !known {
		written = compose.Part(n.wordings("")[0]+" "+form, write())
		w.parts[key] = written
	}
	return written
}

var nothing = compose.Eps()

func words(text string) *compose.Node { return compose.Words(strings.Fields(text)...) }

// rankWeight is that of a wording, by its place in its list.
func rankWeight(place int) float64 { return 1 / float64((place+1)*(place+1)) }

func ranked(wordings ...string) *compose.Node {
	var choices compose.Choices
	for place, wording := range wordings {
		if !slices.Contains(wordings[:place], wording) {
			choices.Add(rankWeight(place), words(wording))
		}
	}
	return choices.Or()
}

func textIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func when(condition bool, text string) *compose.Node { return words(textIf(condition, text)) }

func (w writer) sentence(root *node) *compose.Node {
	var choices compose.Choices
	quoted := w.quotation(root)
	if quoted == nil || !isSpoken(quoteOf(root).to) {
		choices.Add(0.3, w.utterance(root), words(stopOf(root)))
	}
	choices.Add(1, quoted)
	return choices.Or()
}

// isSpoken reports whether a node seems to be someone's own words.
func isSpoken(n *node) bool {
	return !n.isEvent() || n.contains(func(below *node) bool {
		return below.edge("mode") != nil || below.class == interjection || slices.Contains([]string{"you", "i", "we", "now", unknown}, below.concept)
	})
}

// utterance is a sentence with no stop, in either tense.
func (w writer) utterance(n *node) *compose.Node {
	pastWeight := 1.5
	if w.isQuoted || n.contains(func(below *node) bool {
		return below.concept == "you" || below.edge("mode") != nil || below.concept == unknown
	}) {
		pastWeight = 0.15
	}
	past, e := w, &edge{to: n}
	w.isPast, past.isPast = false, true
	var choices compose.Choices
	if choices.Add(1, w.anyForm(e, mainSlot)); n.contains((*node).isEvent) {
		choices.Add(pastWeight, past.anyForm(e, mainSlot))
	}
	return choices.Or()
}

func stopOf(n *node) string {
	if operands := n.operands(); n.class == conjunction && n.isEvent() && !operands[len(operands)-1].isMention {
		return stopOf(operands[len(operands)-1].to)
	}
	switch {
	case n.isQuestion(), n.concept == unknown, n.concept == "amr-choice":
		return "?"
	case n.hasMode("expressive"):
		return "!"
	}
	return "."
}

func (n *node) isQuestion() bool { return n.hasMode("interrogative") || n.inChain((*edge).asks) != nil }

// quoteOf gives what a verb of speech says, or nil.
func quoteOf(n *node) *edge {
	if !n.is(speech) || n.class != verb || n.edge("arg0") == nil || n.edge("polarity", "mode") != nil {
		return nil
	}
	e := n.edge(append(slices.Clip(n.entry[":quote"]), "arg1")...)
	if e == nil || e.isMention || e.to.class == pronoun {
		return nil
	}
	return e
}

// quotation is a whole sentence of direct speech.
func (w writer) quotation(n *node) *compose.Node {
	quote := quoteOf(n)
	if quote == nil {
		return nil
	}
	// In quotation marks, "I" would be the speaker. Only they can keep a command or an exclamation, though.
	hasOtherI := n.edge("arg0").to.concept != "i" && quote.to.contains(func(below *node) bool { return below.concept == "i" })
	if hasOtherI && !quote.to.contains(func(below *node) bool { return below.edge("mode") != nil || below.class == interjection }) {
		return nil
	}
	inner, speaker := w, n.edge("arg0")
	inner.isQuoted, inner.speaker, w.isPast = true, speaker.to, true
	if hearer := n.find(func(e *edge) bool { return e.isArgument() && e != speaker && e != quote }); hearer != nil {
		inner.hearer = hearer.to
	}
	said, mark, stop := compose.Part("quotation", inner.utterance(quote.to)), words(`"`), stopOf(quote.to)
	first := compose.Join(mark, said, words(strings.Replace(stop, ".", ",", 1)), mark)
	var choices compose.Choices
	report := compose.Part("speaker", w.finite(n, quote, plainOrder))
	choices.Add(1, first, report, words("."))
	choices.Add(0.3, report, ranked(":", ","), mark, said, words(stop), mark)
	if w.pronoun(speaker) == nil {
		choices.Add(2, first, w.finite(n, quote, verbFirst), words("."))
	}
	return choices.Or()
}

package amr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
)

type verbForm uint8

const (
	finite verbForm = iota
	bare
	imperative
	infinitive
	gerund
	// These are bare and a gerund, but with no "be": made him happy, the seed blown here.
	small
	reduced
)

type inflection struct {
	form      verbForm
	agreement english.Agreement
	// subject is set if the order puts it inside the verb phrase.
	subject *compose.Node
	order   wordOrder
}

// A voice is a choice of subject, which may be nil, with all that follows it.
type voice struct {
	weight  float64
	subject *edge
	phrase  func(inflection) *compose.Node
}

// A predicate is a verb phrase whose first word is not yet inflected.
type predicate struct {
	weight float64
	verb   string
	rest   *compose.Node
	// isTense marks an auxiliary that only a finite clause has.
	isTense bool
}

// voices leaves out a gap, which may be nil.
func (w writer) voices(n *node, gap *edge) (voices []voice) {
	subject, object := n.subject(), n.edge("arg1")
	switch {
	case n.class == conjunction:
		return w.sharedVoices(n)
	case n.class == modal:
		return w.modalVoices(n, gap)
	case n.class == adjective && subject != nil && subject.isEvent():
		it := &edge{to: w.lexicon.newNode("it")}
		return []voice{w.voice(n, 1, it, gap, w.adjectival(n, subject, gap, w.filled(w.lexicon["*"][":extraposed"], subject)))}
	case n.class == adjective:
		return []voice{w.voice(n, 1, subject, gap, w.adjectival(n, subject, gap, nothing))}
	case n.class != verb:
		return nil
	}
	if subject == nil && object != nil && n.is(ergative) {
		voices = append(voices, w.voice(n, 2, object, gap, w.active(n, object, gap)))
	}
	if subject == nil || subject != gap {
		voices = append(voices, w.voice(n, 1, subject, gap, w.active(n, subject, gap)))
	}
	if object != nil && object != subject && object != gap && !n.is(intransitive) && (subject == nil || !object.isEvent() && object.to != subject.to) {
		weight := 1.0
		if subject != nil {
			weight = 0.01
		}
		voices = append(voices, w.voice(n, weight, object, gap, w.passive(n, object, gap)))
	}
	return voices
}

func isPreverb(e *edge) bool {
	return !e.isMention && !e.isArgument() && e.role != content && e.to.is(preverb) && !e.to.is(opener)
}

// voice adds to some predicates the negation and the adverbs that stand before a verb.
func (w writer) voice(n *node, weight float64, subject, gap *edge, predicates []predicate) voice {
	isNegative, adverbs := n.with("polarity", "-") != nil, []*compose.Node{}
	for _, e := range n.edges {
		if isNegative && e.to.concept == "ever" && isPreverb(e) {
			isNegative, adverbs = false, append(adverbs, words("never"))
		} else if isPreverb(e) && e != gap {
			adverbs = append(adverbs, w.modifier(n, verb, e))
		}
	}
	return voice{weight, subject, func(i inflection) *compose.Node {
		var choices compose.Choices
		for _, p := range predicates {
			choices.Add(p.weight, w.inflected(p, i, isNegative, compose.Join(adverbs...)))
		}
		return choices.Or()
	}}
}

// modalPasts has "" for a modal verb with no past.
var modalPasts = map[string]string{
	"can": "could", "may": "might", "will": "would", "must": "", "could": "could", "might": "might", "should": "should", "ought": "ought", "would": "would",
}

func (w writer) inflected(p predicate, i inflection, isNegative bool, adverbs *compose.Node) *compose.Node {
	past, isModal := modalPasts[p.verb]
	not, subject, form := when(isNegative, "not"), cmp.Or(i.subject, nothing), p.verb
	switch {
	case i.form != finite && (isModal || p.isTense), isModal && w.isPast && past == "", p.isTense && i.order == verbFirst:
		return nil
	case p.verb == "be" && (i.form == small || i.form == reduced):
		return compose.Join(not, adverbs, p.rest)
	case i.form == gerund, i.form == reduced:
		return compose.Join(not, adverbs, words(inflect.Gerund(p.verb)), p.rest)
	case i.form != finite:
		return compose.Join(when(isNegative && i.form == imperative, "do"), not, when(i.form == infinitive, "to"), adverbs, words(p.verb), p.rest)
	case !isModal:
		form = english.Finite(p.verb, i.agreement, w.isPast)
	case w.isPast:
		form = past
	}
	switch {
	case form == "can" && isNegative && i.subject == nil:
		return compose.Join(words("cannot"), adverbs, p.rest)
	case p.verb == "be" && i.order == verbFirst:
		return compose.Join(words(form), not, adverbs, subject, p.rest)
	case isModal, p.isTense, p.verb == "be":
		return compose.Join(words(form), subject, not, adverbs, p.rest)
	case isNegative, i.order == auxiliaryFirst:
		return compose.Join(words(english.Finite("do", i.agreement, w.isPast)), subject, not, adverbs, words(p.verb), p.rest)
	}
	return compose.Join(adverbs, words(form), subject, p.rest)
}

const futureWeight = 0.15

// inTenses gives a predicate with its future.
func (w writer) inTenses(weight float64, verb string, rest *compose.Node) []predicate {
	all := []predicate{{weight, verb, rest, false}}
	if !w.isPast {
		all = append(all, predicate{weight * futureWeight, "will", compose.Join(words(verb), rest), true})
	}
	return all
}

var particles = english.SetOf("up down out off away back on in over")

func (w writer) active(n *node, subject, gap *edge) (all []predicate) {
	const aspectWeight = 0.05
	first, rest := w.complements(n, subject, gap, subject)
	for place, wording := range n.wordings(verb) {
		head, particle, _ := strings.Cut(wording, " ")
		after := compose.Join(words(particle), first, rest)
		if object := n.edge("arg1"); particles[particle] && object != nil && object != subject && w.pronoun(object) != nil {
			after = compose.Join(first, words(particle), rest)
		}
		weight := rankWeight(place)
		if all = append(all, w.inTenses(weight, head, after)...); head != "be" && head != "have" {
			all = append(all,
				predicate{weight * aspectWeight, "be", compose.Join(words(inflect.Gerund(head)), after), true},
				predicate{weight * aspectWeight, "have", compose.Join(words(inflect.Participle(head)), after), true})
		}
	}
	return all
}

func (w writer) passive(n *node, subject, gap *edge) []predicate {
	var participles []string
	stranded := w.prepositionFor(n, subject)
	for _, wording := range n.wordings(verb) {
		head, particle, _ := strings.Cut(wording, " ")
		participles = append(participles, inflect.Participle(head)+" "+particle+" "+stranded)
	}
	first, rest := w.complements(n, subject, gap, subject)
	return w.inTenses(1, "be", compose.Join(ranked(participles...), first, rest))
}

func (w writer) adjectival(n *node, subject, gap *edge, last *compose.Node) []predicate {
	head, used := w.graded(n, adjective, gap)
	first, rest := w.complements(n, subject, gap, append(used, subject)...)
	return w.inTenses(1, "be", compose.Join(head, first, rest, last))
}

// modalVoices are those of the verb below. A modal's entry may say which wordings can be negated, as "may" cannot.
func (w writer) modalVoices(n *node, gap *edge) (voices []voice) {
	wordings, below := n.wordings(modal), n.edge(content)
	switch {
	case n.with("polarity", "-") != nil && n.is(":not"):
		wordings = n.entry[":not"]
	case below.to.with("polarity", "-") != nil && n.is(":before-not"):
		wordings = n.entry[":before-not"]
	case below.to.class == modal && n.is(":before-modal"):
		wordings = n.entry[":before-modal"]
	}
	first, rest := w.complements(n, nil, gap, below)
	var openers []*compose.Node
	for _, e := range below.to.edges {
		if isOpener(e) {
			openers = append(openers, w.modifier(below.to, verb, e))
		}
	}
	for _, v := range w.voices(below.to, gap) {
		after := compose.Part(below.to.wordings("")[0], compose.Join(compose.Join(openers...), v.phrase(inflection{form: bare}), first, rest))
		var predicates []predicate
		for place, wording := range wordings {
			head, more, _ := strings.Cut(wording, " ")
			predicates = append(predicates, predicate{1 / float64(place+1), head, compose.Join(words(more), after), false})
		}
		voices = append(voices, w.voice(n, v.weight, v.subject, gap, predicates))
	}
	return voices
}

// prepositionFor gives the words that stay behind when an argument moves: the thing that he spoke of.
func (w writer) prepositionFor(n *node, e *edge) string {
	if !e.isArgument() || e.to.parent == n && !e.asks() && e.role != "arg1" || n.is(speech) && e == quoteOf(n) {
		return ""
	}
	before, _, _ := splitPattern(w.patterns(n, n.class, e.role)[0])
	return before
}

// complements writes what follows a verb: the first phrase, and the rest.
func (w writer) complements(n *node, subject, gap *edge, used ...*edge) (first, rest *compose.Node) {
	edges := slices.DeleteFunc(n.except(used...), func(e *edge) bool {
		return isOpener(e) || isPreverb(e) || e.role == "polarity" && e.to.isConstant || !e.isEvent() && subject != nil && n.class == adjective && e.to == subject.to
	})
	slices.SortStableFunc(edges, func(a, b *edge) int { return w.place(n, a) - w.place(n, b) })
	var phrases []*compose.Node
	for _, e := range edges {
		switch p := w.pronoun(e); {
		case e == gap:
			phrases = append(phrases, words(w.prepositionFor(n, e)))
		case subject != nil && e.to == subject.to && p != nil:
			before, _, _ := splitPattern(w.patterns(n, n.class, e.role)[0])
			phrases = append(phrases, words(before+" "+p.Reflexive))
		default:
			phrases = append(phrases, w.modifier(n, n.class, e))
		}
	}
	if len(phrases) == 0 {
		return nothing, nothing
	}
	about := n.wordings("")[0]
	return compose.Part(about+" with", phrases[0]), compose.Part(about+" rest", compose.Join(phrases[1:]...))
}

// place orders a verb's complements: objects, adverbs, other phrases, and clauses last.
func (w writer) place(n *node, e *edge) int {
	before, _, _ := splitPattern(w.patterns(n, n.class, e.role)[0])
	switch class := e.leadingClass(); {
	case e.isEvent() && !e.to.isNominal() && !e.to.isAttributeOf(n) && e.isArgument():
		return 7
	case e.isEvent() && !e.to.isNominal() && !e.to.isAttributeOf(n):
		return 8
	case e.isArgument() && before == "" && e.role != "arg1" && class != preposition && class != adverb && class != adjective && n.entry[":"+e.role] != nil:
		return 0
	case e.role == "arg1" && before == "":
		return 1
	case e.role == "direction" && class == adverb:
		return 2
	case e.isArgument():
		return 3
	case e.role == "time", e.role == "frequency", e.role == "duration":
		return 6
	case class == adverb, class == adjective:
		return 4
	}
	return 5
}

package headline

import (
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
)

// predicate reads a verb with its auxiliaries and all that follows it, and gives the verb.
func (p *parser) predicate() int {
	start, verb := p.at, none
	for p.next() == english.Adverb || p.next().IsVerb() {
		if at := p.take(); p.sentence[at].Class != english.Adverb {
			if verb = at; p.sentence[at].Class != english.Auxiliary {
				break
			}
		}
	}
	for i := start; i < p.at; i++ {
		if i != verb {
			p.attach(i, verb, p.helperRole(start, i, verb))
		}
	}
	p.complements(verb)
	return verb
}

// helperRole says whether a headline can do without an auxiliary or an adverb, as in "Mayor (is) arrested".
func (p *parser) helperRole(start, at, verb int) role {
	w, negated := &p.sentence[at], false
	for _, other := range p.sentence[start:p.at] {
		negated = negated || negations[other.Lower] || other.Class == english.Auxiliary && english.TakesInfinitive(other.Lower)
	}
	switch {
	case w.Class == english.Adverb && !negations[w.Lower]:
		return omitted
	case negated || p.sentence[verb].Class != english.PastVerb:
		return needed
	case w.Lower == "be":
		return needed
	case english.FormsOfBe[w.Lower] && at == start:
		return modifier
	case english.FormsOfBe[w.Lower], english.FormsOfHave[w.Lower] && (strings.HasSuffix(p.sentence[verb].Lower, "ed") || english.FormsOfBe[p.sentence[verb-1].Lower]):
		return omitted
	}
	return needed
}

// prepositional reads prepositions and the noun or verb that they lead to, and gives that.
func (p *parser) prepositional() int {
	start := p.take()
	for p.next() == english.Preposition && p.at < start+2 && (p.nextIs("of") || p.nextIs("to")) {
		p.at++
	}
	end := p.at
	for p.next() == english.Adverb && p.classAt(p.at+1).IsVerb() && !negations[p.sentence[p.at].Lower] {
		p.at++
	}
	var head int
	if p.next().IsVerb() {
		head = p.predicate()
	} else if head = p.nominal(); head == none {
		return p.backTo(start)
	}
	for i := start; i < end; i++ {
		p.attach(i, head, needed)
	}
	return head
}

package headline

import "strings"

// predicate reads a verb with its auxiliaries and all that follows it, and gives the verb.
func (p *parser) predicate() int {
	start, verb := p.at, none
	for p.next() == adverb || p.next().isVerb() {
		if at := p.take(); p.sentence[at].class != adverb {
			if verb = at; p.sentence[at].class != auxiliary {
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
		negated = negated || negations[other.lower] || other.class == auxiliary && takesInfinitive(other.lower)
	}
	switch {
	case w.class == adverb && !negations[w.lower]:
		return omitted
	case negated || p.sentence[verb].class != pastVerb:
		return needed
	case w.lower == "be":
		return needed
	case formsOfBe[w.lower] && at == start:
		return modifier
	case formsOfBe[w.lower], formsOfHave[w.lower] && (strings.HasSuffix(p.sentence[verb].lower, "ed") || formsOfBe[p.sentence[verb-1].lower]):
		return omitted
	}
	return needed
}

// prepositional reads prepositions and the noun or verb that they lead to, and gives that.
func (p *parser) prepositional() int {
	start := p.take()
	for p.next() == preposition && p.at < start+2 && (p.nextIs("of") || p.nextIs("to")) {
		p.at++
	}
	end := p.at
	for p.next() == adverb && p.classAt(p.at+1).isVerb() && !negations[p.sentence[p.at].lower] {
		p.at++
	}
	var head int
	if p.next().isVerb() {
		head = p.predicate()
	} else if head = p.nominal(); head == none {
		return p.backTo(start)
	}
	for i := start; i < end; i++ {
		p.attach(i, head, needed)
	}
	return head
}

package headline

// A frame is what has been read after a verb.
type frame struct {
	verb int
	// latest is the head of the last noun phrase, and inPhrase says that a preposition led to it.
	latest   int
	inPhrase bool
	// filled says that the verb has something after it.
	filled bool
}

// firstOr gives a role to a verb's first dependent, and makes any other an adjunct.
func (f *frame) firstOr(first role) role {
	if f.filled {
		return adjunct
	}
	return first
}

func (p *parser) complements(verb int) {
	f := frame{verb: verb, latest: none}
	for p.complement(&f) {
	}
}

// complement reads one more dependent of a verb, and reports whether others may follow.
func (p *parser) complement(f *frame) bool {
	verb := p.sentence[f.verb].lower
	switch class := p.next(); {
	case class >= comma:
		return p.goesOnAfterComma(f)
	case particles[p.sentence[p.at].lower] && !f.inPhrase && (!f.filled || !p.startsNominal(p.at+1)):
		p.attach(p.take(), f.verb, needed)
	case class == adverb:
		if at := p.take(); !f.filled {
			p.attach(at, f.verb, complement)
		}
	case p.startsNominal(p.at):
		return p.object(f)
	case class == preposition, class == subordinator:
		return p.oblique(f)
	case p.nextIs("that") && !p.classAt(p.at+1).isVerb():
		that, role := p.take(), f.firstOr(needed)
		if inner := p.clause(); inner != none && reporting[verb] {
			p.report(f, inner)
		} else if inner != none {
			p.attach(that, inner, needed)
			p.attach(inner, f.verb, role)
		} else if !f.filled {
			p.attach(that, f.verb, needed)
			p.sentence[that].class = stop
		}
		return false
	case p.inSubject:
		return false
	case class == relative && f.latest != none, class == conjunction && p.classAt(p.at+1) == p.sentence[f.verb].class:
		if link := p.take(); p.next().isVerb() {
			inner := p.predicate()
			p.attach(link, inner, needed)
			if class == relative {
				p.attach(inner, f.latest, modifier)
			} else {
				p.attach(inner, f.verb, adjunct)
			}
		}
		return false
	case class == gerund && !f.filled:
		p.attach(p.predicate(), f.verb, needed)
		return false
	case (class == gerund || class == pastVerb) && f.latest != none:
		if inner := p.predicate(); p.at > inner+1 && class == gerund {
			p.attach(inner, f.latest, complement)
		} else if p.at > inner+1 {
			p.attach(inner, f.latest, modifier)
		}
		return false
	default:
		return false
	}
	return true
}

// goesOnAfterComma reads ", killing ten" and ", the capital,", and stops at most else, such as ", police said".
func (p *parser) goesOnAfterComma(f *frame) bool {
	if p.next() == stop || p.inSubject {
		return false
	}
	p.at++
	switch class := p.next(); {
	case class == gerund && !reporting[p.sentence[p.at].lower]:
		p.attach(p.predicate(), f.verb, adjunct)
		return false
	case class == preposition, class == subordinator:
		return settings[p.sentence[p.at].lower] || !f.filled
	case p.startsNominal(p.at) && f.latest != none:
		other := p.nominal()
		if other == none || p.atFiniteVerb() {
			return false
		}
		if p.sentence[other].class == name && p.sentence[f.latest].class == noun {
			p.attach(other, f.latest, alias)
		}
		return true
	}
	return p.next() == comma
}

// report attaches what was said. Who heard it is not news, so "told reporters that" becomes "said".
func (p *parser) report(f *frame, inner int) {
	verb := &p.sentence[f.verb]
	if verb.lower == "told" && !formsOfBe[p.lowerAt(f.verb-1)] {
		verb.text, verb.lower = "said", "said"
		for i := f.verb + 1; i < inner; i++ {
			if p.sentence[i].head == f.verb {
				p.sentence[i].role = omitted
			}
		}
	}
	p.attach(inner, f.verb, needed)
}

func (p *parser) object(f *frame) bool {
	if reporting[p.sentence[f.verb].lower] && !f.inPhrase {
		start := p.at
		if inner := p.clause(); inner != none && (p.sentence[inner].class != pastVerb || p.sentence[f.verb].lower == "said" || p.classAt(inner-1) == auxiliary) {
			p.report(f, inner)
			return false
		}
		p.backTo(start)
	}
	if f.filled {
		// As in "offered Iran a deal", but not "carries 900 cars a day".
		unit := p.lowerAt(p.at + 1)
		if !f.inPhrase && p.next() == article && !periods[unit] && unit != "day" && unit != "hour" && !p.sentence[p.at].apart {
			f.latest = p.nominal()
			p.attach(f.latest, f.verb, needed)
			f.inPhrase = true
			return f.latest != none
		}
		return false
	}
	f.latest, f.filled = p.nominal(), true
	p.attach(f.latest, f.verb, needed)
	return f.latest != none
}

// oblique reads what a preposition or a subordinator leads to.
func (p *parser) oblique(f *frame) bool {
	start, lead := p.at, p.sentence[p.at].lower
	if lead == "according" {
		return false
	}
	if p.next() == subordinator {
		p.at++
		if inner := p.clause(); inner != none {
			p.attach(start, inner, needed)
			p.attach(inner, f.verb, f.firstOr(complement))
			return false
		}
		p.backTo(start)
	}
	phrase := p.prepositional()
	if phrase == none {
		return false
	}
	isVerb := p.sentence[phrase].class.isVerb()
	switch {
	case isVerb && lead == "to" && (!f.filled || compelling[p.sentence[f.verb].lower]):
		p.attach(phrase, f.verb, needed)
	case !f.filled && (!settings[lead] || p.sentence[f.verb].class == auxiliary):
		p.attach(phrase, f.verb, needed)
	case f.inPhrase && !settings[lead] && p.sentence[f.latest].class == noun:
		p.attach(phrase, f.latest, complement)
	case f.inPhrase && !settings[lead]:
		p.attach(phrase, f.latest, modifier)
	default:
		p.attach(phrase, f.verb, f.firstOr(complement))
	}
	f.latest, f.inPhrase, f.filled = phrase, true, true
	return !isVerb
}

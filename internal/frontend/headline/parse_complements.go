package headline

import (
	"github.com/widl-lang/widl/internal/text/english"
)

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
	verb := p.sentence[f.verb].Lower
	switch class := p.next(); {
	case class >= english.Comma:
		return p.goesOnAfterComma(f)
	case particles[p.sentence[p.at].Lower] && !f.inPhrase && (!f.filled || !p.startsNominal(p.at+1)):
		p.attach(p.take(), f.verb, needed)
	case class == english.Adverb:
		if at := p.take(); !f.filled {
			p.attach(at, f.verb, complement)
		}
	case p.startsNominal(p.at):
		return p.object(f)
	case class == english.Preposition, class == english.Subordinator:
		return p.oblique(f)
	case p.nextIs("that") && !p.classAt(p.at+1).IsVerb():
		that, role := p.take(), f.firstOr(needed)
		if inner := p.clause(); inner != none && english.Reporting[verb] {
			p.report(f, inner)
		} else if inner != none {
			p.attach(that, inner, needed)
			p.attach(inner, f.verb, role)
		} else if !f.filled {
			p.attach(that, f.verb, needed)
			p.sentence[that].Class = english.Stop
		}
		return false
	case p.inSubject:
		return false
	case class == english.Relative && f.latest != none, class == english.Conjunction && p.classAt(p.at+1) == p.sentence[f.verb].Class:
		if link := p.take(); p.next().IsVerb() {
			inner := p.predicate()
			p.attach(link, inner, needed)
			if class == english.Relative {
				p.attach(inner, f.latest, modifier)
			} else {
				p.attach(inner, f.verb, adjunct)
			}
		}
		return false
	case class == english.Gerund && !f.filled:
		p.attach(p.predicate(), f.verb, needed)
		return false
	case (class == english.Gerund || class == english.PastVerb) && f.latest != none:
		if inner := p.predicate(); p.at > inner+1 && class == english.Gerund {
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
	if p.next() == english.Stop || p.inSubject {
		return false
	}
	p.at++
	switch class := p.next(); {
	case class == english.Gerund && !english.Reporting[p.sentence[p.at].Lower]:
		p.attach(p.predicate(), f.verb, adjunct)
		return false
	case class == english.Preposition, class == english.Subordinator:
		return settings[p.sentence[p.at].Lower] || !f.filled
	case p.startsNominal(p.at) && f.latest != none:
		other := p.nominal()
		if other == none || p.atFiniteVerb() {
			return false
		}
		if p.sentence[other].Class == english.Name && p.sentence[f.latest].Class == english.Noun {
			p.attach(other, f.latest, alias)
		}
		return true
	}
	return p.next() == english.Comma
}

// report attaches what was said. Who heard it is not news, so "told reporters that" becomes "said".
func (p *parser) report(f *frame, inner int) {
	verb := &p.sentence[f.verb]
	if verb.Lower == "told" && !english.FormsOfBe[p.lowerAt(f.verb-1)] {
		verb.Text, verb.Lower = "said", "said"
		for i := f.verb + 1; i < inner; i++ {
			if p.sentence[i].head == f.verb {
				p.sentence[i].role = omitted
			}
		}
	}
	p.attach(inner, f.verb, needed)
}

func (p *parser) object(f *frame) bool {
	if english.Reporting[p.sentence[f.verb].Lower] && !f.inPhrase {
		start := p.at
		if inner := p.clause(); inner != none && (p.sentence[inner].Class != english.PastVerb || p.sentence[f.verb].Lower == "said" || p.classAt(inner-1) == english.Auxiliary) {
			p.report(f, inner)
			return false
		}
		p.backTo(start)
	}
	if f.filled {
		// As in "offered Iran a deal", but not "carries 900 cars a day".
		unit := p.lowerAt(p.at + 1)
		if !f.inPhrase && p.next() == english.Article && !periods[unit] && unit != "day" && unit != "hour" && !p.sentence[p.at].apart {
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
	start, lead := p.at, p.sentence[p.at].Lower
	if lead == "according" {
		return false
	}
	if p.next() == english.Subordinator {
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
	isVerb := p.sentence[phrase].Class.IsVerb()
	switch {
	case isVerb && lead == "to" && (!f.filled || compelling[p.sentence[f.verb].Lower]):
		p.attach(phrase, f.verb, needed)
	case !f.filled && (!settings[lead] || p.sentence[f.verb].Class == english.Auxiliary):
		p.attach(phrase, f.verb, needed)
	case f.inPhrase && !settings[lead] && p.sentence[f.latest].Class == english.Noun:
		p.attach(phrase, f.latest, complement)
	case f.inPhrase && !settings[lead]:
		p.attach(phrase, f.latest, modifier)
	default:
		p.attach(phrase, f.verb, f.firstOr(complement))
	}
	f.latest, f.inPhrase, f.filled = phrase, true, true
	return !isVerb
}

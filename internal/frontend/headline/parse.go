package headline

import "slices"

const (
	// longestParse is the most words of a sentence that the shallow parser reads.
	longestParse = 100
	// mostRetreats keeps clauses within clauses from taking exponential time.
	mostRetreats = 300
)

// A parser finds the main clause of a tagged English sentence, by descent from left to right. What it
// cannot place stays omitted, so a failure costs words and seldom grammar.
type parser struct {
	sentence
	at int
	// nameStarts holds the words with which the article starts a name somewhere.
	nameStarts map[string]bool
	// inSubject says that a verb is awaited, so that none is taken for a participle.
	inSubject bool
	retreats  int
}

// none is the index of a word that was not found.
const none = -1

func (s sentence) parse(nameStarts map[string]bool) {
	p := parser{sentence: s[:min(len(s), longestParse)], nameStarts: nameStarts}
	// The clause may come after an opening such as "In a statement,".
	for start, w := range p.sentence {
		before := s.classAt(start - 1)
		if before < comma && !w.apart && (w.class != article || !before.isNominal()) {
			continue
		}
		p.at = start
		if verb := p.clause(); verb != none {
			s[verb].role = root
			return
		}
	}
}

func (p *parser) next() class { return p.classAt(p.at) }

func (p *parser) nextIs(lower string) bool { return p.lowerAt(p.at) == lower }

func (p *parser) take() int {
	p.at++
	return p.at - 1
}

func (p *parser) attach(dependent, head int, role role) {
	if dependent != none {
		p.sentence[dependent].head, p.sentence[dependent].role = head, role
	}
}

// backTo forgets all that was read from a word on.
func (p *parser) backTo(start int) int {
	for i := start; i < min(p.at, len(p.sentence)); i++ {
		p.sentence[i].role = omitted
	}
	p.at = start
	p.retreats++
	return none
}

// clause reads a subject and its predicate, and gives the verb.
func (p *parser) clause() int {
	if p.inSubject {
		return none
	}
	start := p.at
	p.inSubject = true
	who := p.subject()
	p.inSubject = false
	if who == none || !p.atFiniteVerb() {
		return p.backTo(start)
	}
	verb := p.predicate()
	isFilled := slices.ContainsFunc(p.sentence[verb:], func(w word) bool { return w.head == verb && w.role > root && w.class != adverb })
	if p.sentence[verb].class == auxiliary && (!isFilled || p.classAt(verb+1) >= comma) {
		return p.backTo(start) // The real verb is yet to come.
	}
	p.attach(who, verb, subject)
	return verb
}

func (p *parser) atFiniteVerb() bool {
	at := p.at
	for p.classAt(at) == adverb {
		at++
	}
	class := p.classAt(at)
	return class == finiteVerb || class == pastVerb || class == auxiliary
}

// subject reads a noun phrase and all that stands between it and its verb.
func (p *parser) subject() int {
	head := p.nominal()
	for latest := head; head != none; {
		switch class := p.next(); {
		case class == pastVerb && p.isParticiple(), class == gerund:
			p.attach(p.predicate(), latest, modifier)
		case p.atFiniteVerb():
			return head
		case class == preposition:
			phrase := p.prepositional()
			if phrase == none {
				return none
			}
			p.attach(phrase, latest, modifier)
			latest = phrase
		case class == conjunction && p.classAt(p.at+1) == preposition:
			p.at++
			p.prepositional()
		case class == relative:
			p.skipRelative()
		case class == comma:
			p.aside(head)
		default:
			return none
		}
	}
	return none
}

// isParticiple tells "a deal reached in May ends" from "a deal ended in May", by whether a verb is to come.
func (p *parser) isParticiple() bool {
	if after := p.classAt(p.at + 1); after != preposition && !after.isVerb() {
		return false
	}
	if after := p.lowerAt(p.at + 1); reporting[p.lowerAt(p.at)] && after != "to" && after != "by" {
		return false
	}
	for i := p.at + 1; p.classAt(i) < conjunction || i == p.at+1; i++ {
		if class := p.classAt(i); class == finiteVerb || class == auxiliary && p.sentence[i-1].lower != "to" ||
			class == pastVerb && p.sentence[p.at+1].lower == "by" {
			return true
		}
	}
	return false
}

// skipRelative passes a relative clause, as far as a comma or the verb after its own.
func (p *parser) skipRelative() {
	for p.next() < comma && !p.atFiniteVerb() {
		p.at++
	}
	for p.next().isVerb() || p.next() == adverb {
		p.at++
	}
	for p.next() < comma && (!p.atFiniteVerb() || p.sentence[p.at-1].lower == "to" || p.classAt(p.at-1) >= auxiliary) {
		p.at++
	}
}

// aside reads what a comma sets off from a subject: another name for it, the rest of a list, or a remark.
func (p *parser) aside(head int) {
	p.at++
	if p.atFiniteVerb() && (p.next() != pastVerb || !p.isRemark()) {
		return
	}
	if other := p.nominal(); other != none && (p.sentence[other].class == name) != (p.sentence[head].class == name) && p.sentence[other].class != number {
		p.attach(other, head, alias)
	} else if other == none && p.next() == relative {
		p.skipRelative()
	} else if other == none && p.next() < comma {
		p.at++
	}
	for p.next() < comma && (!p.atFiniteVerb() || p.next() == pastVerb && p.isRemark()) {
		if p.next() == relative {
			p.skipRelative()
		} else {
			p.at++
		}
	}
}

// isRemark reports whether the words from here on end in a comma that a verb follows.
func (p *parser) isRemark() bool {
	end := p.at
	for p.classAt(end) < comma {
		end++
	}
	return p.classAt(end) == comma && (p.classAt(end+1) == auxiliary || p.classAt(end+1) == pastVerb || p.classAt(end+1) == finiteVerb)
}

package headline

import (
	"slices"

	"github.com/widl-lang/widl/internal/text/english"
)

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
		if before < english.Comma && !w.apart && (w.Class != english.Article || !before.IsNominal()) {
			continue
		}
		p.at = start
		if verb := p.clause(); verb != none {
			s[verb].role = root
			return
		}
	}
}

func (p *parser) next() english.Class { return p.classAt(p.at) }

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
	isFilled := slices.ContainsFunc(p.sentence[verb:], func(w word) bool { return w.head == verb && w.role > root && w.Class != english.Adverb })
	if p.sentence[verb].Class == english.Auxiliary && (!isFilled || p.classAt(verb+1) >= english.Comma) {
		return p.backTo(start) // The real verb is yet to come.
	}
	p.attach(who, verb, subject)
	return verb
}

func (p *parser) atFiniteVerb() bool {
	at := p.at
	for p.classAt(at) == english.Adverb {
		at++
	}
	class := p.classAt(at)
	return class == english.FiniteVerb || class == english.PastVerb || class == english.Auxiliary
}

// subject reads a noun phrase and all that stands between it and its verb.
func (p *parser) subject() int {
	head := p.nominal()
	for latest := head; head != none; {
		switch class := p.next(); {
		case class == english.PastVerb && p.isParticiple(), class == english.Gerund:
			p.attach(p.predicate(), latest, modifier)
		case p.atFiniteVerb():
			return head
		case class == english.Preposition:
			phrase := p.prepositional()
			if phrase == none {
				return none
			}
			p.attach(phrase, latest, modifier)
			latest = phrase
		case class == english.Conjunction && p.classAt(p.at+1) == english.Preposition:
			p.at++
			p.prepositional()
		case class == english.Relative:
			p.skipRelative()
		case class == english.Comma:
			p.aside(head)
		default:
			return none
		}
	}
	return none
}

// isParticiple tells "a deal reached in May ends" from "a deal ended in May", by whether a verb is to come.
func (p *parser) isParticiple() bool {
	if after := p.classAt(p.at + 1); after != english.Preposition && !after.IsVerb() {
		return false
	}
	if after := p.lowerAt(p.at + 1); english.Reporting[p.lowerAt(p.at)] && after != "to" && after != "by" {
		return false
	}
	for i := p.at + 1; p.classAt(i) < english.Conjunction || i == p.at+1; i++ {
		if class := p.classAt(i); class == english.FiniteVerb || class == english.Auxiliary && p.sentence[i-1].Lower != "to" ||
			class == english.PastVerb && p.sentence[p.at+1].Lower == "by" {
			return true
		}
	}
	return false
}

// skipRelative passes a relative clause, as far as a comma or the verb after its own.
func (p *parser) skipRelative() {
	for p.next() < english.Comma && !p.atFiniteVerb() {
		p.at++
	}
	for p.next().IsVerb() || p.next() == english.Adverb {
		p.at++
	}
	for p.next() < english.Comma && (!p.atFiniteVerb() || p.sentence[p.at-1].Lower == "to" || p.classAt(p.at-1) >= english.Auxiliary) {
		p.at++
	}
}

// aside reads what a comma sets off from a subject: another name for it, the rest of a list, or a remark.
func (p *parser) aside(head int) {
	p.at++
	if p.atFiniteVerb() && (p.next() != english.PastVerb || !p.isRemark()) {
		return
	}
	if other := p.nominal(); other != none && (p.sentence[other].Class == english.Name) != (p.sentence[head].Class == english.Name) && p.sentence[other].Class != english.Number {
		p.attach(other, head, alias)
	} else if other == none && p.next() == english.Relative {
		p.skipRelative()
	} else if other == none && p.next() < english.Comma {
		p.at++
	}
	for p.next() < english.Comma && (!p.atFiniteVerb() || p.next() == english.PastVerb && p.isRemark()) {
		if p.next() == english.Relative {
			p.skipRelative()
		} else {
			p.at++
		}
	}
}

// isRemark reports whether the words from here on end in a comma that a verb follows.
func (p *parser) isRemark() bool {
	end := p.at
	for p.classAt(end) < english.Comma {
		end++
	}
	return p.classAt(end) == english.Comma && (p.classAt(end+1) == english.Auxiliary || p.classAt(end+1) == english.PastVerb || p.classAt(end+1) == english.FiniteVerb)
}

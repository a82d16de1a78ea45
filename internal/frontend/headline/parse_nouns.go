package headline

import (
	"github.com/widl-lang/widl/internal/text/english"
)

func (p *parser) startsNominal(at int) bool {
	class := p.classAt(at)
	return class.IsNominal() || english.Pronoun <= class && class <= english.Hedge
}

// nominal reads a noun phrase with its "of" and its "and", and gives its head.
func (p *parser) nominal() int {
	isPair := p.nextIs("both") || p.lowerAt(p.at-1) == "between"
	head := p.nounGroup()
	if head == none {
		return none
	}
	if p.nextIs("of") {
		role := complement
		if w := &p.sentence[head]; measures[w.stem()] || w.Class == english.Number || w.Class == english.Name && !titles[w.Lower] {
			role = needed
		}
		p.attach(p.prepositional(), head, role)
	}
	if p.next() == english.Conjunction && !p.nextIs("but") && p.startsNominal(p.at+1) {
		and := p.take()
		// Outside a subject, a verb after it shows that it starts another clause.
		if other := p.nominal(); other != none && (p.inSubject || !p.atFiniteVerb()) {
			p.attach(and, other, needed)
			role := complement
			if isPair || p.inSubject && other-head <= nearConjunct {
				role = needed
			}
			p.attach(other, head, role)
		} else {
			p.backTo(and)
		}
	}
	return head
}

// nounGroup reads a noun and the words before it.
func (p *parser) nounGroup() int {
	if p.retreats > mostRetreats {
		return none
	}
	if p.next() == english.Pronoun {
		return p.take()
	}
	start := p.at
	for p.next() == english.Article || p.next() == english.Determiner || p.next() == english.Hedge {
		p.at++
	}
	first := p.at
	for p.next().IsNominal() && (p.at == first || !p.sentence[p.at].apart) || p.leadsToAdjective(start) {
		p.at++
	}
	if p.at > first && p.isHeadNoun() {
		p.sentence[p.take()].Class = english.Noun
	}
	if p.at == first {
		if first > start && p.sentence[first-1].Class == english.Determiner && p.nextIs("of") {
			return first - 1
		}
		return p.backTo(start)
	}
	head := p.joinGroup(first, p.at-1)
	for i := start; i < first; i++ {
		switch w := &p.sentence[i]; {
		case w.Class == english.Hedge && p.classAt(i+1) == english.Hedge:
			p.attach(i, i+1, needed)
		case w.Class == english.Hedge && p.classAt(i+1) == english.Number:
			p.attach(i, i+1, complement)
		case qualifiers[w.Lower]:
			p.attach(i, head, needed)
		case w.Class == english.Determiner:
			p.attach(i, head, complement)
		}
	}
	return head
}

// isHeadNoun finds the last word of "attend peace talks", which looks like a verb where none is awaited.
func (p *parser) isHeadNoun() bool {
	lower := p.lowerAt(p.at)
	return !p.inSubject && p.next() == english.FiniteVerb && english.IsPlural(lower) && !english.Reporting[lower] && !p.startsNominal(p.at+1)
}

// leadsToAdjective finds the adverb of "a newly built dam".
func (p *parser) leadsToAdjective(start int) bool {
	return p.next() == english.Adverb && p.classAt(p.at+1) == english.Noun && p.at > start && !p.classAt(p.at-1).IsNominal()
}

// joinGroup makes a tree of a run of nouns, names and numbers, and gives its head. A term, such as "human
// rights", stays whole, and a name loses words only from its start.
func (p *parser) joinGroup(first, last int) int {
	head := last
	for i := last - 1; i >= first; i-- {
		w, after := &p.sentence[i], &p.sentence[i+1]
		switch {
		case honorifics[w.Lower]:
		case titles[w.Lower] && after.Class == english.Name && !titles[after.Lower] && head == last && p.sentence[last].Class == english.Name && !titles[p.sentence[last].Lower]:
			// What comes before the title describes the title.
			p.attach(i, head, alias)
			head = i
		case w.IsPossessive():
			p.attach(i, head, modifier)
			head = i
		case qualifiers[w.Lower]:
			p.attach(i, head, needed)
		case w.Class == english.Name && after.Class == english.Name && titles[after.Lower] && !english.IsCollocation(w.Lower, after.Lower):
			p.attach(i, head, modifier)
		case w.Class == english.Name && after.Class == english.Name && p.nameStarts[after.Lower] && !english.IsCollocation(w.Lower, after.Lower):
			p.attach(i, i+1, modifier)
		case w.Class == after.Class && w.Class != english.Noun, w.Class == english.Adverb, after.Class == english.Number && i+1 == last,
			w.Class == english.Number && (i+1 == last || measures[after.stem()] || periods[after.stem()]), english.IsCollocation(w.Lower, after.Lower):
			p.attach(i, i+1, needed)
		case w.Class == english.Number && english.IsPlural(p.sentence[head].Lower), w.Class == english.Noun && i+1 == head:
			p.attach(i, head, complement)
		default:
			p.attach(i, head, modifier)
		}
	}
	return last
}

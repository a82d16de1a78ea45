package headline

func (p *parser) startsNominal(at int) bool {
	class := p.classAt(at)
	return class.isNominal() || pronoun <= class && class <= hedge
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
		if w := &p.sentence[head]; measures[w.stem()] || w.class == number || w.class == name && !titles[w.lower] {
			role = needed
		}
		p.attach(p.prepositional(), head, role)
	}
	if p.next() == conjunction && !p.nextIs("but") && p.startsNominal(p.at+1) {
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
	if p.next() == pronoun {
		return p.take()
	}
	start := p.at
	for p.next() == article || p.next() == determiner || p.next() == hedge {
		p.at++
	}
	first := p.at
	for p.next().isNominal() && (p.at == first || !p.sentence[p.at].apart) || p.leadsToAdjective(start) {
		p.at++
	}
	if p.at > first && p.isHeadNoun() {
		p.sentence[p.take()].class = noun
	}
	if p.at == first {
		if first > start && p.sentence[first-1].class == determiner && p.nextIs("of") {
			return first - 1
		}
		return p.backTo(start)
	}
	head := p.joinGroup(first, p.at-1)
	for i := start; i < first; i++ {
		switch w := &p.sentence[i]; {
		case w.class == hedge && p.classAt(i+1) == hedge:
			p.attach(i, i+1, needed)
		case w.class == hedge && p.classAt(i+1) == number:
			p.attach(i, i+1, complement)
		case qualifiers[w.lower]:
			p.attach(i, head, needed)
		case w.class == determiner:
			p.attach(i, head, complement)
		}
	}
	return head
}

// isHeadNoun finds the last word of "attend peace talks", which looks like a verb where none is awaited.
func (p *parser) isHeadNoun() bool {
	lower := p.lowerAt(p.at)
	return !p.inSubject && p.next() == finiteVerb && isPlural(lower) && !reporting[lower] && !p.startsNominal(p.at+1)
}

// leadsToAdjective finds the adverb of "a newly built dam".
func (p *parser) leadsToAdjective(start int) bool {
	return p.next() == adverb && p.classAt(p.at+1) == noun && p.at > start && !p.classAt(p.at-1).isNominal()
}

// joinGroup makes a tree of a run of nouns, names and numbers, and gives its head. A term, such as "human
// rights", stays whole, and a name loses words only from its start.
func (p *parser) joinGroup(first, last int) int {
	head := last
	for i := last - 1; i >= first; i-- {
		w, after := &p.sentence[i], &p.sentence[i+1]
		switch {
		case honorifics[w.lower]:
		case titles[w.lower] && after.class == name && !titles[after.lower] && head == last && p.sentence[last].class == name && !titles[p.sentence[last].lower]:
			// What comes before the title describes the title.
			p.attach(i, head, alias)
			head = i
		case w.isPossessive():
			p.attach(i, head, modifier)
			head = i
		case qualifiers[w.lower]:
			p.attach(i, head, needed)
		case w.class == name && after.class == name && titles[after.lower] && !isCollocation(w.lower, after.lower):
			p.attach(i, head, modifier)
		case w.class == name && after.class == name && p.nameStarts[after.lower] && !isCollocation(w.lower, after.lower):
			p.attach(i, i+1, modifier)
		case w.class == after.class && w.class != noun, w.class == adverb, after.class == number && i+1 == last,
			w.class == number && (i+1 == last || measures[after.stem()] || periods[after.stem()]), isCollocation(w.lower, after.lower):
			p.attach(i, i+1, needed)
		case w.class == number && isPlural(p.sentence[head].lower), w.class == noun && i+1 == head:
			p.attach(i, head, complement)
		default:
			p.attach(i, head, modifier)
		}
	}
	return last
}

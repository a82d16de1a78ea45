package headline

import (
	"slices"
	"strings"
)

// tag gives each word a class: first by its spelling, and then, for what may be a verb, by its neighbours.
func (s sentence) tag() {
	for i := range s {
		if s[i].class < comma {
			s[i].class = s.classBySpelling(i)
		}
	}
	for i := range s {
		s.tagHedge(i)
	}
	for i := range s {
		if s[i].class == noun && !s[i].isPossessive() {
			s[i].class = s.classByNeighbours(i)
		}
	}
}

func (s sentence) classBySpelling(i int) class {
	w := &s[i]
	class, isClosed := closedClasses[w.lower]
	isAcronym := len(w.text) > 1 && w.text == strings.ToUpper(w.text)
	switch {
	case isNumeral(w.text):
		return number
	case isClosed && (!w.isCapitalised() || i == 0 && !isAcronym || class == article || w.text == "I" && s.classAt(i-1) != name):
		return class
	case strings.HasSuffix(w.lower, "ly") && !notAdverbs[w.lower] && (!w.isCapitalised() || i == 0 && s.classAt(1) == comma):
		return adverb
	case w.text != w.lower, w.text == "&":
		return name
	}
	return noun
}

func (s sentence) tagHedge(i int) {
	for _, words := range hedges {
		end := i + len(words)
		if s.classAt(end) == number && slices.EqualFunc(s[i:end], words, func(w word, lower string) bool { return w.lower == lower }) {
			for j := i; j < end; j++ {
				s[j].class = hedge
			}
		}
	}
}

func (s sentence) classByNeighbours(i int) class {
	last := i - 1
	for s.classAt(last) == adverb {
		last--
	}
	if last < 0 {
		return noun
	}
	lower, before, after := s[i].lower, &s[last], s.classAt(i+1)
	// An object that starts so shows that the word before it is a verb.
	takesObject := after == article || after == determiner || after == pronoun || after == hedge
	endsPhrase := (before.class.isNominal() || before.class == pronoun) && !before.isPossessive()
	opensClause := before.class == comma || before.class == relative || before.class == conjunction
	switch {
	case before.class == auxiliary && takesInfinitive(before.lower):
		return infinitive
	case before.lower == "to" && !strings.HasSuffix(lower, "ed") && !isGerund(lower) && (takesObject || !isPlural(lower) && s.mayBeInfinitive(last, i)):
		return infinitive
	case isPast(lower), before.class == auxiliary && (lower == "become" || lower == "come" || lower == "run"):
		isAdjective := before.class == number && after == noun && isPlural(s[i+1].lower)
		if before.class == auxiliary || opensClause || endsPhrase && !isAdjective || reporting[lower] && after == relative {
			return pastVerb
		}
	case isGerund(lower):
		leads := before.class == preposition || before.class == subordinator || before.class.isVerb()
		isThing := verbOdds(strings.TrimSuffix(lower, "ing")) < 0 && likelihood("is "+lower) < likelihood("the "+lower)
		if before.class == auxiliary || before.class == comma || (leads || endsPhrase || opensClause) && (takesObject || !isThing && after < comma) {
			return gerund
		}
	case (endsPhrase || opensClause) && after != auxiliary && s.mayAgree(last, i):
		least := 0.3
		if takesObject || after == relative {
			least = -0.7
		}
		if verbOdds(lower) > least && (i+1 == len(s) || s[i+1].lower != "of") {
			return finiteVerb
		}
	}
	return noun
}

func (s sentence) mayBeInfinitive(to, verb int) bool {
	lead := s.lowerAt(to - 1)
	return catenatives[lead] || catenatives[baseOf(lead)] || verbOdds(s[verb].lower) > -0.4
}

// mayAgree reports whether a word has the form of a present tense after some subject.
func (s sentence) mayAgree(subject, verb int) bool {
	return isPlural(s[verb].lower) || isPlural(s[subject].lower) || s[subject].class == pronoun || s[subject].lower == "police" || s[subject].lower == "people"
}

func isPlural(lower string) bool {
	return strings.HasSuffix(lower, "s") && !strings.HasSuffix(lower, "ss") && !strings.HasSuffix(lower, "'s")
}

var formsOfBe, formsOfHave = setOf("is are was were be been being am"), setOf("has have had having")

func takesInfinitive(auxiliary string) bool {
	auxiliary = strings.TrimSuffix(auxiliary, "n't")
	return !formsOfBe[auxiliary] && !formsOfHave[auxiliary]
}

package english

import (
	"slices"
	"strings"
)

// Tag gives each word a class: first by its spelling, and then, for what may be a verb, by its neighbours.
// Signs must have their class already.
func (s Sentence) Tag() {
	for i := range s {
		if s[i].Class < Comma {
			s[i].Class = s.classBySpelling(i)
		}
	}
	for i := range s {
		s.tagHedge(i)
	}
	for i := range s {
		if s[i].Class == Noun && !s[i].IsPossessive() {
			s[i].Class = s.classByNeighbours(i)
		}
	}
}

func (s Sentence) classBySpelling(i int) Class {
	w := &s[i]
	class, isClosed := ClosedClasses[w.Lower]
	isAcronym := len(w.Text) > 1 && w.Text == strings.ToUpper(w.Text)
	switch {
	case IsNumeral(w.Text):
		return Number
	case isClosed && (!w.IsCapitalised() || i == 0 && !isAcronym || class == Article || w.Text == "I" && s.at(i-1).Class != Name):
		return class
	case strings.HasSuffix(w.Lower, "ly") && !notAdverbs[w.Lower] && (!w.IsCapitalised() || i == 0 && s.at(1).Class == Comma):
		return Adverb
	case w.Text != w.Lower, w.Text == "&":
		return Name
	}
	return Noun
}

func (s Sentence) tagHedge(i int) {
	for _, words := range hedges {
		end := i + len(words)
		if s.at(end).Class == Number && slices.EqualFunc(s[i:end], words, func(w Token, lower string) bool { return w.Lower == lower }) {
			for j := i; j < end; j++ {
				s[j].Class = Hedge
			}
		}
	}
}

func (s Sentence) classByNeighbours(i int) Class {
	last := i - 1
	for s.at(last).Class == Adverb {
		last--
	}
	if last < 0 {
		return Noun
	}
	lower, before, after := s[i].Lower, &s[last], s.at(i+1).Class
	// An object that starts so shows that the word before it is a verb.
	takesObject := after == Article || after == Determiner || after == Pronoun || after == Hedge
	endsPhrase := (before.Class.IsNominal() || before.Class == Pronoun) && !before.IsPossessive()
	opensClause := before.Class == Comma || before.Class == Relative || before.Class == Conjunction
	switch {
	case before.Class == Auxiliary && TakesInfinitive(before.Lower):
		return infinitive
	case before.Lower == "to" && !strings.HasSuffix(lower, "ed") && !isGerund(lower) && (takesObject || !IsPlural(lower) && s.mayBeInfinitive(last, i)):
		return infinitive
	case IsPast(lower), before.Class == Auxiliary && (lower == "become" || lower == "come" || lower == "run"):
		isAdjective := before.Class == Number && after == Noun && IsPlural(s[i+1].Lower)
		if before.Class == Auxiliary || opensClause || endsPhrase && !isAdjective || Reporting[lower] && after == Relative {
			return PastVerb
		}
	case isGerund(lower):
		leads := before.Class == Preposition || before.Class == Subordinator || before.Class.IsVerb()
		isThing := verbOdds(strings.TrimSuffix(lower, "ing")) < 0 && Likelihood("is "+lower) < Likelihood("the "+lower)
		if before.Class == Auxiliary || before.Class == Comma || (leads || endsPhrase || opensClause) && (takesObject || !isThing && after < Comma) {
			return Gerund
		}
	case (endsPhrase || opensClause) && after != Auxiliary && s.mayAgree(last, i):
		least := 0.3
		if takesObject || after == Relative {
			least = -0.7
		}
		if verbOdds(lower) > least && (i+1 == len(s) || s[i+1].Lower != "of") {
			return FiniteVerb
		}
	}
	return Noun
}

func (s Sentence) mayBeInfinitive(to, verb int) bool {
	lead := s.at(to - 1).Lower
	return catenatives[lead] || catenatives[BaseOf(lead)] || verbOdds(s[verb].Lower) > -0.4
}

// mayAgree reports whether a word has the form of a present tense after some subject.
func (s Sentence) mayAgree(subject, verb int) bool {
	return IsPlural(s[verb].Lower) || IsPlural(s[subject].Lower) || s[subject].Class == Pronoun || s[subject].Lower == "police" || s[subject].Lower == "people"
}

// All the forms of two verbs.
var (
	FormsOfBe   = SetOf("is are was were be been being am")
	FormsOfHave = SetOf("has have had having")
)

// TakesInfinitive reports whether an auxiliary does, as "will" does and "has" does not.
func TakesInfinitive(auxiliary string) bool {
	auxiliary = strings.TrimSuffix(auxiliary, "n't")
	return !FormsOfBe[auxiliary] && !FormsOfHave[auxiliary]
}

// IsNumeral reports whether a word starts with a digit, or with a currency and a digit.
func IsNumeral(text string) bool {
	digits := strings.TrimLeft(text, "$£€¥")
	return digits != "" && '0' <= digits[0] && digits[0] <= '9'
}

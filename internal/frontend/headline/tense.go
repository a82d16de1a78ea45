package headline

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
)

// toPresent respells an active main verb in the present tense, as headlines have it: "has won" and "won"
// become "wins". Where the verb's voice or the subject's number is in doubt, it does nothing.
func (s sentence) toPresent() {
	who, verb := s.mainClause()
	if who == none || s[verb].Class != english.PastVerb || s.lowerAt(verb+1) == "by" {
		return
	}
	have := none
	for i := range s[:verb] {
		switch w := &s[i]; {
		case w.head != verb:
		case w.is("aux") && (w.Lower == "has" || w.Lower == "have"):
			have = i
		case w.is("aux"), isNegation(w):
			return
		}
	}
	plural, isKnown := s.numberOf(who, s.lowerAt(have))
	if !isKnown || english.BaseOf(s[verb].Lower) == "" {
		return
	}
	if have != none {
		s[have].role = omitted
	}
	for i := verb; i < len(s); i++ {
		isJoined := s[i].head == verb && s[i].Class == english.PastVerb && s.classAt(i-1) == english.Conjunction
		if base := english.BaseOf(s[i].Lower); base != "" && (i == verb || isJoined) {
			if s[i].Text = base; !plural {
				s[i].Text = inflect.Present(base)
			}
		}
	}
}

// numberOf tells a subject's number, unless that depends on which of its words a headline keeps.
func (s sentence) numberOf(who int, have string) (plural, isKnown bool) {
	isName := s[who].Class == english.Number && s.classAt(who-1) == english.Name // As "Apollo 11" is.
	plural = have == "have" || have == "" && !isName && s[who].isMany()
	for _, w := range s {
		switch {
		case w.role == needed && w.Class == english.Conjunction && s[w.head].head == who:
			return true, s[w.head].role == needed && w.Lower != "or"
		case w.role == alias && w.head == who && s[who].Class == english.Name && w.Class == english.Noun && !w.isMany():
			return false, true // As in "Orbis Foods, a baker".
		case w.role == alias && w.head == who && w.isMany() != plural && !w.IsPossessive():
			return false, false
		}
	}
	return plural, true
}

func (w *word) isMany() bool {
	switch {
	case w.Class == english.Number, w.Class == english.Determiner:
		return w.Lower != "one" && w.Lower != "1" && w.Lower != "each"
	case !english.IsPlural(w.Lower):
		return otherPlurals[w.Lower]
	case w.Class == english.Name, slices.ContainsFunc([]string{"us", "is", "ics", "news", "series"}, func(end string) bool { return strings.HasSuffix(w.Lower, end) }):
		// Only usage tells "Democrats" from "Texas".
		return english.Likelihood(w.Lower+" have")+english.Likelihood(w.Lower+" are") > english.Likelihood(w.Lower+" has")+english.Likelihood(w.Lower+" is")
	}
	return true
}

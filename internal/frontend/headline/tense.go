package headline

import (
	"math"
	"slices"
	"strings"
)

// toPresent respells an active main verb in the present tense, as headlines have it: "has won" and "won"
// become "wins". Where the verb's voice or the subject's number is in doubt, it does nothing.
func (s sentence) toPresent() {
	who, verb := s.mainClause()
	if who == none || s[verb].class != pastVerb || s.lowerAt(verb+1) == "by" {
		return
	}
	have := none
	for i := verb - 1; s.classAt(i) == adverb || s.classAt(i) == auxiliary; i-- {
		switch w := &s[i]; {
		case w.lower == "has", w.lower == "have":
			have = i
		case w.class == auxiliary, negations[w.lower]:
			return
		}
	}
	plural, isKnown := s.numberOf(who, s.lowerAt(have))
	if !isKnown || baseOf(s[verb].lower) == "" {
		return
	}
	if have != none {
		s[have].role = omitted
	}
	for i := verb; i < len(s); i++ {
		isJoined := s[i].head == verb && s[i].class == pastVerb && s.classAt(i-1) == conjunction
		if base := baseOf(s[i].lower); base != "" && (i == verb || isJoined) {
			if s[i].text = base; !plural {
				s[i].text = thirdPerson(base)
			}
		}
	}
}

// numberOf tells a subject's number, unless that depends on which of its words a headline keeps.
func (s sentence) numberOf(who int, have string) (plural, isKnown bool) {
	isName := s[who].class == number && s.classAt(who-1) == name // As "Apollo 11" is.
	plural = have == "have" || have == "" && !isName && s[who].isMany()
	for _, w := range s {
		switch {
		case w.role == needed && w.class == conjunction && s[w.head].head == who:
			return true, s[w.head].role == needed && w.lower != "or"
		case w.role == alias && w.head == who && s[who].class == name && w.class == noun && !w.isMany():
			return false, true // As in "Orbis Foods, a baker".
		case w.role == alias && w.head == who && w.isMany() != plural && !w.isPossessive():
			return false, false
		}
	}
	return plural, true
}

func (w *word) isMany() bool {
	switch {
	case w.class == number, w.class == determiner:
		return w.lower != "one" && w.lower != "1" && w.lower != "each"
	case !isPlural(w.lower):
		return otherPlurals[w.lower]
	case w.class == name, slices.ContainsFunc([]string{"us", "is", "ics", "news", "series"}, func(end string) bool { return strings.HasSuffix(w.lower, end) }):
		// Only usage tells "Democrats" from "Texas".
		return likelihood(w.lower+" have")+likelihood(w.lower+" are") > likelihood(w.lower+" has")+likelihood(w.lower+" is")
	}
	return true
}

// baseOf gives the infinitive of a past form, or "" if English has no such verb.
func baseOf(past string) (base string) {
	if base, isIrregular := irregularVerbs[past]; isIrregular {
		return base
	}
	stem, isRegular := strings.CutSuffix(past, "ed")
	if !isRegular || len(stem) < 2 {
		return ""
	}
	if strings.HasSuffix(stem, "is") || strings.HasSuffix(stem, "iz") {
		return stem + "e"
	}
	guesses := []string{stem, stem + "e"}
	if last := len(stem) - 1; stem[last] == 'i' {
		guesses = append(guesses, stem[:last]+"y")
	} else if stem[last] == stem[last-1] {
		guesses = append(guesses, stem[:last])
	}
	best := math.Inf(-1)
	for _, guess := range guesses {
		if fit := likelihood("to "+guess) + likelihood(thirdPerson(guess)) + verbOdds(guess); fit > best && likelihood(guess) > rarest {
			base, best = guess, fit
		}
	}
	return base
}

func thirdPerson(base string) string {
	for _, end := range []string{"s", "sh", "ch", "x", "z", "o"} {
		if strings.HasSuffix(base, end) {
			return base + "es"
		}
	}
	if stem, ok := strings.CutSuffix(base, "y"); ok && strings.TrimRight(stem, "aeou") == stem {
		return stem + "ies"
	}
	return base + "s"
}

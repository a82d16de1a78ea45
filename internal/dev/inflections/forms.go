package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
)

// This file decides the one answer that each word should get. Frequencies are log10 probabilities in the embedded model.

// common is the frequency from which a word is an everyday one.
const common = -5.3

func frequency(word string) float64 { return english.Likelihood(word) }

func isKnown(word string) bool { return frequency(word) > english.Rarest }

// everyday picks the most frequent form. The regular one wins a tie, and then the first.
func everyday(forms []string, regular string) string {
	best := forms[0]
	if slices.Contains(forms, regular) {
		best = regular
	}
	for _, form := range forms {
		if frequency(form) > frequency(best) {
			best = form
		}
	}
	return best
}

func plurals(words []entry, sounds map[string][]sound) map[string]string {
	wanted, names := map[string]string{}, map[string]string{}
	for _, e := range words {
		if e.class != "noun" || e.columns[0] == nil {
			continue
		}
		switch lower := strings.ToLower(e.lemma); {
		case strings.Contains(lower, "-"):
			// Other compounds follow their last part.
			if form := e.columns[0][0]; !strings.HasPrefix(form, lower[:strings.LastIndex(lower, "-")+1]) || strings.Count(lower, "-") > 1 && form != lower {
				wanted[lower] = form
			}
		case lower == e.lemma:
			wanted[lower] = pluralOf(lower, e.columns[0])
		case isKnown(lower):
			names[lower] = pluralOfName(lower, e.columns[0])
		}
	}
	maps.Copy(wanted, chosenPlurals)
	// A plural stays as it is, which is also how a possessive tells menus from bus.
	for _, form := range slices.Collect(maps.Values(wanted)) {
		if wanted[form] == "" && !strings.Contains(form, "-") && (strings.HasSuffix(form, "s") || isKnown(form)) {
			wanted[form] = form
		}
	}
	for word, ways := range sounds {
		// A plural after a vowel ends in the sound of z, so Lucas and Carlos are singular.
		if (strings.HasSuffix(word, "as") || strings.HasSuffix(word, "os")) && ways[0][len(ways[0])-1] == "S" && isKnown(word) && names[word] == "" {
			names[word] = word + "es"
		}
	}
	for name, form := range names {
		if wanted[name] == "" {
			wanted[name] = form
		}
	}
	return wanted
}

// pluralOf prefers a form that differs. The lexicon gives a noun as its own plural if any sense of it is uncountable,
// but whoever asks for a plural means a sense that can be counted.
func pluralOf(lemma string, forms []string) string {
	regular := inflect.Plural(lemma)
	changed := slices.DeleteFunc(slices.Clone(forms), func(form string) bool { return form == lemma })
	switch {
	case strings.HasSuffix(lemma, "itis"): // Only physicians write -itides.
		return regular
	case len(changed) > 0:
		return everyday(changed, regular)
	case strings.HasSuffix(lemma, "s") && !strings.HasSuffix(lemma, "ss") && !strings.HasSuffix(lemma, "us"):
		return lemma
	}
	return regular
}

// pluralOfName keeps a name's spelling: Kennedys, Germans.
func pluralOfName(lower string, forms []string) string {
	for _, form := range forms {
		if form != lower {
			return form
		}
	}
	switch {
	case strings.HasSuffix(lower, "ese"):
		return lower
	case strings.HasSuffix(lower, "s"):
		return lower + "es"
	case strings.HasSuffix(lower, "y"):
		return lower + "s"
	}
	return inflect.Plural(lower)
}

func verbForms(words []entry, column int, rule func(string) string, chosen map[string]string) map[string]string {
	wanted := map[string]string{}
	for _, e := range words {
		if e.class != "verb" || strings.Contains(e.lemma, "-") || strings.ToLower(e.lemma) != e.lemma {
			continue
		}
		forms, regular := e.columns[column], rule(e.lemma)
		if column == participleColumn && forms == nil {
			forms = e.columns[pastColumn]
		} else if past := e.columns[pastColumn]; column == participleColumn && slices.Contains(past, forms[0]) && slices.Contains(past, regular) {
			forms = append(forms, regular) // The column has only spelt, where the past has spelled too.
		}
		if forms == nil {
			continue
		}
		best := everyday(forms, regular)
		// Where a verb in l or s has a choice, American spelling takes the regular form: traveled, spelled, focusing.
		// The lexicon also lists slips, such as a single l for control, which are far rarer than the right form.
		if strings.ContainsAny(e.lemma[len(e.lemma)-1:], "ls") && slices.Contains(forms, regular) && frequency(best)-frequency(regular) < 1 {
			best = regular
		}
		wanted[e.lemma] = best
	}
	maps.Copy(wanted, chosen)
	return wanted
}

// articles leaves to the rules a word that can be said both ways, and a rare one that they get wrong: many of those
// are slips in the dictionary.
func articles(sounds map[string][]sound) map[string]string {
	wanted := map[string]string{}
	for word, ways := range sounds {
		article := ways[0].article()
		isSettled := !slices.ContainsFunc(ways, func(s sound) bool { return s.article() != article })
		if isSettled && (isKnown(word) || article == inflect.Article(word)) {
			wanted[word] = article
		}
	}
	maps.Copy(wanted, chosenArticles)
	return wanted
}

// capitals lists the short words that the rules would spell out when they are in capitals.
func capitals(words []entry, sounds map[string][]sound) []string {
	wanted := map[string]string{}
	for _, e := range words {
		if ways := sounds[e.lemma]; ways != nil && (len(e.lemma) == 3 || len(e.lemma) == 4 && e.lemma[0] == 'u') && frequency(e.lemma) > common {
			wanted[strings.ToUpper(e.lemma)] = ways[0].article()
		}
	}
	maps.DeleteFunc(wanted, func(word, article string) bool { return inflect.Article(word) == article })
	maps.Copy(wanted, chosenCapitals)
	var lines []string
	for word, article := range wanted {
		lines = append(lines, word+" "+article)
	}
	return lines
}

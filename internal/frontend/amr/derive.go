package amr

import (
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
)

// This file asks the embedded models about the words that the lexicon lacks.

func usesOf(word string) map[string]float64 { return dependency.English().Uses(strings.ToLower(word)) }

func guessClass(n *node, hasArguments bool) string {
	words := strings.Fields(n.wordings("")[0])
	if len(words) == 0 {
		return noun
	}
	uses, closed := usesOf(words[0]), english.ClosedClasses[words[0]]
	if hasArguments {
		asVerb := uses["VERB"] + usesOf(inflect.Past(words[0]))["VERB"]
		if n.edge("arg0", "agent") != nil {
			asVerb *= 20
		}
		if uses["ADJ"] > max(asVerb, uses["NOUN"]/2) {
			return adjective
		}
		return verb
	}
	switch {
	case n.edge("op1") != nil && n.concept != "name":
		return preposition
	case closed == english.Preposition, closed == english.Adverb, closed == english.Subordinator:
		return adverb
	}
	uses = usesOf(words[len(words)-1])
	asNoun := uses["NOUN"] + uses["PROPN"]
	if n.edge("mod", "poss", "quant", "name") != nil && n.edge("degree") == nil {
		asNoun *= 5
	}
	switch max(asNoun, uses["ADJ"], uses["ADV"]) {
	case asNoun:
		return noun
	case uses["ADJ"]:
		return adjective
	}
	return adverb
}

// adverbs gives those of an adjective.
func (n *node) adverbs() (adverbs []string) {
	if n.class != adjective || len(n.entry[adverb]) > 0 {
		return n.wordings(adverb)
	}
	for _, word := range n.wordings(adjective) {
		switch uses := usesOf(word); {
		case uses["ADV"] > uses["ADJ"]/4 || strings.HasSuffix(word, "ly") || strings.Contains(word, " "):
		case strings.HasSuffix(word, "ic") && word != "public":
			word += "ally"
		case strings.HasSuffix(word, "y") && len(word) > 3:
			word = strings.TrimSuffix(word, "y") + "ily"
		case strings.HasSuffix(word, "le") && len(word) > 3 && !strings.ContainsAny(word[len(word)-3:len(word)-2], "aeiou"):
			word = strings.TrimSuffix(word, "e") + "y"
		default:
			word += "ly"
		}
		adverbs = append(adverbs, word)
	}
	return adverbs
}

// nouns may be empty for a verb or an adjective.
func (n *node) nouns() (nouns []string) {
	if n.class == pronoun {
		return n.wordings(pronoun)
	} else if n.class != verb && n.class != adjective && n.class != modal || n.is(noun) {
		return n.wordings(noun)
	}
	for _, word := range n.wordings(n.class) {
		if uses := usesOf(word); uses["NOUN"] > max(2, (uses["VERB"]+uses["ADJ"])/8) {
			nouns = append(nouns, word)
		} else if n.class == adjective {
			nouns = append(nouns, derived(word, "ity", "ness")...)
		} else {
			nouns = append(nouns, derived(word, "ation", "ion", "ment", "ance", "ence", "ure", "al")...)
		}
	}
	return nouns
}

// massWeight weighs a singular with no article. A noun that follows "of" more readily than "a" seldom needs one.
func massWeight(word string) float64 {
	odds := english.Likelihood("of "+word) - english.Likelihood(inflect.Article(word)+" "+word)
	return min(0.25*math.Pow(10, odds), 1.5)
}

// derived gives the first known noun that a word makes with one of some suffixes, or nothing.
func derived(word string, suffixes ...string) []string {
	for _, suffix := range suffixes {
		candidates := []string{word + suffix}
		for _, stem := range english.Stems(word) {
			candidates = append(candidates, stem+suffix)
		}
		isNoun := func(candidate string) bool {
			return english.IsWord(candidate) && usesOf(candidate)["NOUN"] > usesOf(candidate)["ADJ"]
		}
		if i := slices.IndexFunc(candidates, isNoun); i >= 0 && len(word) > 3 {
			return candidates[i : i+1]
		}
	}
	return nil
}

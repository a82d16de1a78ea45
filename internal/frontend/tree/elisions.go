package tree

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// initialOf leaves out any accent.
func initialOf(word string) string {
	first, _ := utf8.DecodeRuneInString(norm.NFD.String(strings.ToLower(word)))
	return string(first)
}

// An elisionCounter has, for each tag and lemma, and then for each set of features, the forms before each letter.
type elisionCounter map[string]map[string]counts

func (c elisionCounter) add(n *node, text, next string) {
	word := n.tag + " " + n.lemma
	if c[word] == nil {
		c[word] = map[string]counts{}
	}
	if c[word][n.features] == nil {
		c[word][n.features] = counts{}
	}
	c[word][n.features].add(initialOf(next), text, 1)
}

// elisions finds the forms that all but never come before some letter, where a shorter one with an apostrophe does. That one may have
// fewer features, as "l'" has no gender.
func (c elisionCounter) elisions() map[string]string {
	const leastCount = 4
	instead := counts{}
	for _, byFeatures := range c {
		for features, own := range byFeatures {
			forms := map[string]bool{}
			for _, seen := range own {
				for text := range seen {
					forms[text] = true
				}
			}
			for fewer, byLetter := range byFeatures {
				if !slices.ContainsFunc(strings.Split(fewer, "|"), func(feature string) bool { return !strings.Contains(features, feature) }) {
					instead.addUnder(slices.Collect(maps.Keys(forms)), byLetter)
				}
			}
		}
	}
	elisions := map[string]string{}
	for context, seen := range instead.likeliest() {
		isOwn := func(f form) bool { return strings.HasPrefix(context, f.Text+" ") }
		stem := strings.TrimRight(seen[0].Text, "'’")
		if stem != seen[0].Text && strings.HasPrefix(context, stem) && seen[0].Weight >= leastCount && !slices.ContainsFunc(seen, isOwn) {
			elisions[context] = seen[0].Text
		}
	}
	return elisions
}

// addUnder adds other counts once for each prefix of their keys.
func (c counts) addUnder(prefixes []string, other counts) {
	for _, prefix := range prefixes {
		for key, texts := range other {
			for text, count := range texts {
				c.add(prefix+" "+key, text, count)
			}
		}
	}
}

package learn

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/text/english"
)

var malePronouns, femalePronouns = english.SetOf("he he's him his himself"), english.SetOf("she she's her hers herself")

// findStrays marks the names, numbers and pronouns that change from text to text, and that no value gives: "March 18" for a date
// written otherwise, or "Norway" after a city. They would be false of other values.
func (c *corpus) findStrays() {
	const leastShare = 0.8
	// A word counts among the samples of its kind that have its key, or among all those of its kind.
	type group struct{ kind, key string }
	sizes, counts := map[group]float64{}, map[group]counter[string]{}
	hasMale, hasFemale := false, false
	for _, s := range c.samples {
		var names []string
		for _, word := range s.plainWords() {
			if hasMale, hasFemale = hasMale || malePronouns[word], hasFemale || femalePronouns[word]; c.isNameOrNumber(word) {
				names = append(names, word)
			}
		}
		for _, path := range append(sortedKeys(s.facts), "") {
			sizes[group{s.kind, path}]++
			for _, name := range names {
				counterAt(counts, group{s.kind, path})[name]++
			}
		}
	}
	c.strays = counter[string]{}
	for _, s := range c.samples {
		for i, t := range s.tokens {
			g, isCopied := group{s.kind, t.key}, slices.ContainsFunc(s.tokens, func(other token) bool { return other.isCopy && other.key == t.key })
			// Words that stand for a value are kept for that value alone.
			if t.isCopy || !t.isClean() || t.key != "" && !isCopied && !s.fusesValues(t.text) {
				continue
			}
			if hasMale && hasFemale && (malePronouns[t.text] || femalePronouns[t.text]) || c.isNameOrNumber(t.text) && counts[g][t.text] < leastShare*sizes[g] {
				s.tokens[i].isStray = true
				c.strays[c.spelling(t.text)]++
			}
		}
	}
}

// fusesValues reports whether a word is made of several numbers that are all values, as a score of "2-1" is.
func (s *sample) fusesValues(word string) bool {
	numbers, values := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune("-–:/x×", r) }), slices.Collect(maps.Values(s.facts))
	return len(numbers) > 1 && !slices.ContainsFunc(numbers, func(number string) bool { return !isNumeral(number) || !slices.Contains(values, number) })
}

func (c *corpus) isNameOrNumber(word string) bool {
	return isNumeral(word) || strings.IndexFunc(c.spelling(word), unicode.IsUpper) == 0 && word != "i" && !strings.HasPrefix(word, "i'")
}

// findSilentValues finds such as false, where the texts speak of a flag only if it is true.
func (c *corpus) findSilentValues() {
	const leastCount, mostShare = 8, 0.1
	said := map[string]counter[string]{}
	for _, s := range c.samples {
		for _, path := range keysOf(s.tokens) {
			counterAt(said, path)[s.facts[path]]++
		}
	}
	for path, k := range c.keys {
		k.silent = map[string]bool{}
		for value, count := range k.values {
			k.silent[value] = !k.isCopied && len(said[path]) > 0 && count >= leastCount && said[path][value] <= mostShare*count
		}
	}
}

package learn

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/prose"
)

// A cue is a fact that a word all but always comes with: a key, or one value of it. A word of a key's own name is a cue of strength 0.
type cue struct {
	key, value string
	strength   float64
}

func (u cue) holds(facts map[string]string) bool {
	return facts[u.key] != "" && (u.value == "" || facts[u.key] == u.value)
}

// findCues compares how often a word comes without a fact with how often it would by chance, in samples of the same kinds. Some of
// those times are allowed, since examples are noisy.
func (c *corpus) findCues() {
	const leastExpected, mostShare, noise = 2.5, 0.2, 0.04
	type tally struct{ expected, observed float64 }
	tallies := map[string]map[cue]*tally{}
	for _, kind := range sortedKeys(c.kinds) {
		samples, withWord := c.kinds[kind], map[string]map[cue]float64{}
		for _, s := range samples {
			facts := []cue{{}}
			for path, value := range s.facts {
				if k := c.keys[path]; path == c.selector {
					continue
				} else if facts = append(facts, cue{key: path}); k.isClosed() && k.values[value] > 1 || !k.copies(value) {
					facts = append(facts, cue{key: path, value: value})
				}
			}
			for _, word := range append(s.plainWords(), "") {
				if withWord[word] == nil {
					withWord[word] = map[cue]float64{}
				}
				for _, fact := range facts {
					withWord[word][fact]++
				}
			}
		}
		holders := withWord[""]
		for word, with := range withWord {
			if tallies[word] == nil {
				tallies[word] = map[cue]*tally{}
			}
			for fact, count := range holders {
				if tallies[word][fact] == nil {
					tallies[word][fact] = &tally{}
				}
				tallies[word][fact].expected += with[cue{}] * (1 - count/float64(len(samples)))
				tallies[word][fact].observed += with[cue{}] - with[fact]
			}
		}
	}
	c.cues = map[string][]cue{}
	for word, all := range tallies {
		for fact, t := range all {
			switch {
			case t.expected >= leastExpected && t.observed <= mostShare*t.expected:
				// This is the log of the ratio of the two Poisson likelihoods.
				fact.strength = (1-noise)*t.expected + t.observed*math.Log(noise)
			case fact.value != "" || !isInName(word, fact.key):
				continue
			}
			c.cues[word] = append(c.cues[word], fact)
		}
		slices.SortFunc(c.cues[word], func(a, b cue) int {
			return cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(a.key, b.key), cmp.Compare(a.value, b.value))
		})
	}
}

// plainWords gives each word of a sample once, with no copy or mark of punctuation.
func (s *sample) plainWords() (words []string) {
	for _, t := range s.tokens {
		if !t.isCopy && strings.ContainsFunc(t.text, prose.IsAlphanumeric) && !slices.Contains(words, t.text) {
			words = append(words, t.text)
		}
	}
	return words
}

var nameWord = regexp.MustCompile(`\p{Lu}+\p{Ll}*|[\p{Ll}\p{Lo}]+|\pN+`)

// nameWords splits the last name of a path: "priceRange" is "price" and "range".
func nameWords(path string) []string {
	words := nameWord.FindAllString(lastName(path), -1)
	return strings.Fields(strings.ToLower(strings.Join(words, " ")))
}

func isInName(word, path string) bool {
	return len(word) > 3 && slices.Contains(nameWords(path), word) && !isFunctionWord(word)
}

// align gives each word the key of its strongest cue that the sample has. A much stronger cue that it lacks makes the word foreign.
func (c *corpus) align(s *sample) {
	for i, t := range s.tokens {
		cues := c.cues[t.text]
		if t.key != "" || t.isStray || cues == nil {
			continue
		}
		own := slices.IndexFunc(cues, func(u cue) bool { return u.holds(s.facts) })
		if own >= 0 && (cues[own].strength >= cues[0].strength/2 || cues[own].key == cues[0].key || cues[own].value != "") {
			s.tokens[i].key = cues[own].key
		} else {
			s.tokens[i].isForeign = cues[0].strength > 0 && slices.Contains(c.keysOfKind[s.kind], cues[0].key)
		}
	}
}

package learn

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/template"
)

// votes has, for each meaning element, the probability of each trigram given that element. A copied value stands for its key.
type votes struct {
	*corpus
	table map[string]counter[string]
}

const boundary = "\x01"

func (v votes) elements(facts map[string]string) (elements []string) {
	for _, path := range sortedKeys(facts) {
		if k := v.keys[path]; k != nil && k.copies(facts[path]) {
			elements = append(elements, path)
		} else {
			elements = append(elements, path+"="+facts[path])
		}
	}
	return elements
}

func (c *corpus) countVotes() votes {
	v := votes{c, map[string]counter[string]{}}
	for _, s := range c.samples {
		words := slices.Concat([]string{boundary}, textsOf(s.tokens), []string{boundary})
		for _, element := range v.elements(s.facts) {
			for end := 3; end <= len(words); end++ {
				counterAt(v.table, element)[strings.Join(words[end-3:end], " ")]++
			}
		}
	}
	for _, counts := range v.table {
		total := counts.total()
		for trigram := range counts {
			counts[trigram] /= total
		}
	}
	return v
}

// vote gives the best path through the 30 trigrams with most votes, less the slots that the facts cannot fill.
func (v votes) vote(facts map[string]string) (best []string) {
	const candidates, mostPaths = 30, 100_000
	weights := counter[string]{}
	for _, element := range v.elements(facts) {
		for trigram, probability := range v.table[element] {
			weights[trigram] += probability
		}
	}
	top := weights.ranked()[:min(len(weights), candidates)]
	trigrams, isUsed := make([][]string, len(top)), make([]bool, len(top))
	for i, trigram := range top {
		trigrams[i] = strings.Fields(trigram)
	}
	bestWeight, paths := math.Inf(-1), 0
	var extend func(words []string, logs float64)
	extend = func(words []string, logs float64) {
		if n := float64(len(words) - 2); logs/n+n/10 > bestWeight {
			best, bestWeight = slices.Clone(words), logs/n+n/10
		}
		for i, next := range trigrams {
			if !isUsed[i] && paths < mostPaths && slices.Equal(next[:2], words[len(words)-2:]) {
				isUsed[i], paths = true, paths+1
				extend(append(words, next[2]), logs+math.Log10(weights[top[i]]))
				isUsed[i] = false
			}
		}
	}
	for i, first := range trigrams {
		isUsed[i] = true
		extend(slices.Clone(first), math.Log10(weights[top[i]]))
		isUsed[i] = false
	}
	return slices.DeleteFunc(best, func(word string) bool {
		path, _, isSlot := splitSlot(word)
		return word == boundary || isSlot && (facts[path] == "" || !v.keys[path].copies(facts[path]))
	})
}

// voted writes the text that is voted for each combination of facts that some samples have, by asking after one key at a time.
func (w *writer) voted(v votes, samples []*sample, keys []string) string {
	if len(samples) == 0 {
		return nothing
	} else if len(keys) == 0 {
		return cmp.Or(w.spell(strings.Join(v.vote(samples[0].facts), " "), inFrame, ""), nothing)
	}
	k, byValue := w.keys[keys[0]], map[string][]*sample{}
	var absent, copied []*sample
	for _, s := range samples {
		if value := s.facts[k.path]; value == "" {
			absent = append(absent, s)
		} else if k.copies(value) {
			copied = append(copied, s)
		} else {
			byValue[value] = append(byValue[value], s)
		}
	}
	var branches []string
	for _, value := range k.values.ranked() {
		if !k.copies(value) && value != otherLabel && (byValue[value] != nil || copied != nil) {
			branches = append(branches, template.SpellLabel(value)+": "+w.voted(v, byValue[value], keys[1:]))
		}
	}
	text := w.voted(v, copied, keys[1:])
	if branches != nil {
		text = fmt.Sprintf("case[$%s](%s, other: %s)", k.path, strings.Join(branches, ", "), text)
	}
	if w.isRequired(k.path) {
		return text
	}
	return fmt.Sprintf("if[$%s](%s, %s)", k.path, text, w.voted(v, absent, keys[1:]))
}

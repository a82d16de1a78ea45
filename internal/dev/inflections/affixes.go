package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// This file turns exceptions into affixes, which make a table smaller and also serve words that the sources lack.

const (
	// An affix that is not itself an exception needs this many letters, and must put this many words right.
	shortestAffix, leastSupport = 3, 5
	// shortestStem is the length from which one exception is enough for its compounds: send serves for resend.
	shortestStem = 4
	// An affix must put right this many words for each that it puts wrong.
	leastRatio = 3
)

// A change cuts letters from a word's end and adds a text. The zero value leaves the word to the rule.
type change struct {
	cut    int
	add    string
	isMade bool
}

// An example is a word, spelled from the end at which its affixes lie.
type example struct {
	key       string
	change    change
	isRegular bool
}

func (e example) accepts(c change) bool { return c == e.change || !c.isMade && e.isRegular }

// learn visits the examples that share their first depth letters, and emits the keys that they need beyond the change
// that a shorter affix already makes.
func learn(examples []example, depth int, current change, emit func(key string, isAffix bool, c change)) {
	if !slices.ContainsFunc(examples, func(e example) bool { return !e.accepts(current) }) {
		return
	}
	if better, ok := bestChange(examples, depth, current); ok {
		current = better
		emit(examples[0].key[:depth], true, current)
	}
	if first := examples[0]; len(first.key) == depth {
		if !first.accepts(current) {
			emit(first.key, false, first.needs())
		}
		examples = examples[1:]
	}
	for len(examples) > 0 {
		end := 1
		for end < len(examples) && examples[end].key[depth] == examples[0].key[depth] {
			end++
		}
		learn(examples[:end], depth+1, current, emit)
		examples = examples[end:]
	}
}

func (e example) needs() change {
	if e.isRegular {
		return change{}
	}
	return e.change
}

func bestChange(examples []example, depth int, current change) (best change, ok bool) {
	if depth < shortestAffix {
		return best, false
	}
	mostGain, tried := 0, map[change]bool{}
	for _, candidate := range examples {
		c := candidate.needs()
		if candidate.accepts(current) || c.cut > depth || tried[c] {
			continue
		}
		tried[c] = true
		fixed, broken, branches := 0, 0, map[string]bool{}
		for _, e := range examples {
			if e.accepts(c) && !e.accepts(current) {
				fixed++
				branches[e.key[:min(len(e.key), depth+1)]] = true
			} else if !e.accepts(c) && e.accepts(current) {
				broken++
			}
		}
		isStem := len(candidate.key) == depth && (fixed > 1 || depth >= shortestStem && !c.isSlight())
		// With one branch, a longer affix does as much at less risk: write, and not rite.
		isPattern := fixed >= leastSupport && len(branches) > 1 && !c.isSlight()
		if (isStem || isPattern) && fixed >= leastRatio*broken && fixed-broken > mostGain {
			best, mostGain = c, fixed-broken
		}
	}
	return best, mostGain > 0
}

// isSlight reports a change such as those of sheep, Kennedys and Joneses. It comes from what the word means, so it says
// little about others that end alike.
func (c change) isSlight() bool {
	return c.isMade && c.cut == 0 && (c.add == "" || c.add == "s" || c.add == "es")
}

func sorted(examples []example) []example {
	slices.SortFunc(examples, func(a, b example) int { return cmp.Compare(a.key, b.key) })
	return examples
}

func reversed(word string) string {
	letters := []byte(word)
	slices.Reverse(letters)
	return string(letters)
}

func suffixTable(wanted map[string]string, rule func(string) string) (lines []string) {
	var examples []example
	for _, word := range slices.Sorted(maps.Keys(wanted)) {
		form, shared := wanted[word], 0
		for shared < min(len(word), len(form)) && word[shared] == form[shared] {
			shared++
		}
		if !strings.Contains(word, "-") {
			examples = append(examples, example{reversed(word), change{len(word) - shared, form[shared:], true}, rule(word) == form})
		} else if rule(word) != form {
			lines = append(lines, word+" "+form)
		}
	}
	learn(sorted(examples), 0, change{}, func(key string, isAffix bool, c change) {
		if key = reversed(key); isAffix {
			key = "-" + key
		}
		if c.isMade {
			lines = append(lines, key+" "+key[:len(key)-c.cut]+c.add)
		} else {
			lines = append(lines, key+" =")
		}
	})
	return lines
}

func prefixTable(wanted map[string]string, rule func(string) string) (lines []string) {
	var examples []example
	for word, article := range wanted {
		examples = append(examples, example{word, change{0, article, true}, rule(word) == article})
	}
	learn(sorted(examples), 0, change{}, func(key string, isAffix bool, c change) {
		if isAffix {
			key += "-"
		}
		lines = append(lines, key+" "+cmp.Or(c.add, "="))
	})
	return lines
}

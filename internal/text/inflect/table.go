package inflect

import (
	"strings"
	"sync"
)

// A table holds the exceptions to one rule. Each line of its file has a key and a value:
//
//	ox oxen       a whole word
//	-man -men     any word that ends so
//	hour- an      any word that starts so
//	-human =      words that follow the rule after all
//
// A whole word comes first, and then the longest affix. The keys are in lower case, but for those of words whose
// article differs in capitals.
type table map[string]string

const (
	byRule = "="
	// longestAffix bounds the work on a very long word.
	longestAffix = 24
)

var (
	articles    = load("article")
	plurals     = load("plural")
	presents    = load("present")
	pasts       = load("past")
	participles = load("participle")
	gerunds     = load("gerund")
)

func load(name string) func() table {
	return sync.OnceValue(func() table {
		t := table{}
		for line := range strings.Lines(tableText(name)) {
			if key, value, _ := strings.Cut(strings.TrimSpace(line), " "); key != "#" {
				t[key] = value
			}
		}
		return t
	})
}

func (t table) formOf(lower string, rule func(string) string) string {
	stem, value := "", t[lower]
	for i := max(0, len(lower)-longestAffix); value == "" && i < len(lower); i++ {
		stem, value = lower[:i], t["-"+lower[i:]]
	}
	if value == "" || value == byRule {
		return rule(lower)
	}
	return stem + strings.TrimPrefix(value, "-")
}

// byStart gives "" for a word that follows the rule.
func (t table) byStart(lower string) string {
	value := t[lower]
	for i := min(len(lower), longestAffix); value == "" && i > 0; i-- {
		value = t[lower[:i]+"-"]
	}
	if value == byRule {
		return ""
	}
	return value
}

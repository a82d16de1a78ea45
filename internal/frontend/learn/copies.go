package learn

import (
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/inflect"
)

var wordForms = []struct {
	name  string
	apply func(string) string
}{{"", func(word string) string { return word }}, {"plural", inflect.Plural}, {"possessive", inflect.Possessive}}

// affixed parts a number from its sign or unit, as in "$5" and "15°C".
var affixed = regexp.MustCompile(`^([\p{Sc}#]?)(-?\d+(?:[.,]\d+)*)([^\d.,:][^\d:]*)?$`)

// affixMark stands for the value in a form such as "$5", whose name is then "$" and this.
const affixMark = "\x01"

// matchAt gives the number of words, at the start of some, that spell a value in some form. They may have a comma before "and" or "or".
func matchAt(words, value []string) (length int, form string) {
	if len(value) == 1 && len(words) > 0 && words[0] != value[0] && strings.Contains(words[0], value[0]) {
		// The ending of an ordinal changes with the number.
		if parts := affixed.FindStringSubmatch(words[0]); parts != nil && parts[2] == value[0] && !slices.Contains([]string{"st", "nd", "rd", "th", "s", "'s"}, parts[3]) {
			return 1, parts[1] + affixMark + parts[3]
		}
	}
	for i, wanted := range value {
		if (wanted == "and" || wanted == "or") && length < len(words) && words[length] == "," {
			length++
		}
		if length++; length > len(words) || i < len(value)-1 && words[length-1] != wanted {
			return 0, ""
		}
	}
	for _, f := range wordForms {
		if length > 0 && words[length-1][0] == value[len(value)-1][0] && words[length-1] == f.apply(value[len(value)-1]) {
			return length, f.name
		}
	}
	return 0, ""
}

// findCopies makes a sample's tokens. The longest value wins, and one that two keys share is stray unless it is marked.
func (c *corpus) findCopies(s *sample) {
	s.kind = s.facts[c.selector]
	values := map[string][]string{}
	for path, value := range s.facts {
		if k := c.keys[path]; k != nil && k.copies(value) {
			values[path] = lowerWords(value)
		}
	}
	for at := 0; at < len(s.words); {
		plain := token{text: s.words[at], key: s.marked[at]}
		best, longest := plain, 0
		for path, value := range values {
			switch length, form := matchAt(s.words[at:], value); {
			case plain.key != "" && plain.key != path:
			case length > longest:
				best, longest = token{text: slot(path, form), key: path, isCopy: true}, length
			case length == longest:
				best = plain
			}
		}
		if best.isCopy || longest == 0 {
			s.tokens = append(s.tokens, best)
		} else {
			for _, word := range s.words[at : at+longest] {
				s.tokens = append(s.tokens, token{text: word, isStray: true})
			}
		}
		at += max(longest, 1)
	}
}

// slot spells a copy in a wording. No word holds its first character.
func slot(path, form string) string { return "\x00" + form + ":" + path }

func splitSlot(word string) (path, form string, isSlot bool) {
	rest, isSlot := strings.CutPrefix(word, "\x00")
	form, path, _ = strings.Cut(rest, ":")
	return path, form, isSlot
}

// filled gives some words with each slot's value in its place, or with none for a value that is absent.
func filled(words []string, facts map[string]string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if path, form, isSlot := splitSlot(word); isSlot {
			value := strings.Fields(facts[path])
			for _, f := range wordForms {
				if last := len(value) - 1; f.name == form && last >= 0 {
					value[last] = f.apply(value[last])
				}
			}
			if words[i] = strings.Join(value, " "); strings.Contains(form, affixMark) && words[i] != "" {
				words[i] = strings.Replace(form, affixMark, words[i], 1)
			}
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func textsOf(tokens []token) (texts []string) {
	for _, t := range tokens {
		texts = append(texts, t.text)
	}
	return texts
}

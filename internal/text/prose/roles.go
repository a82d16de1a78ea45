package prose

import (
	"strings"
	"unicode"
)

// This file decides on which side of a mark the space goes.

// A role says on which sides a word has no space: a closing one before it, and an opening one after.
type role int

const (
	closing role = 1 << iota
	opening
)

type quotation struct {
	// open holds the marks that would close the open quotes, innermost last.
	open []string
	// ahead counts the words that are still to come.
	ahead map[string]int
}

// closingQuotes has both directions of guillemets, and the German low quotes that “ and ‘ close.
var closingQuotes = map[string]string{
	`"`: `"`, "'": "'", "“": "”", "‘": "’", "„": "“", "‚": "‘", "«": "»", "»": "«", "‹": "›", "``": "''",
}

func (q *quotation) roleOf(word string, isLast bool) role {
	if word == "," || word == "." {
		return closing // These are most of the marks.
	}
	q.ahead[word]--
	if last := len(q.open) - 1; last >= 0 && closes(q.open[last], word) {
		q.open = q.open[:last]
		return closing
	}
	// With no partner, these are an apostrophe and the end of a quotation that began earlier.
	lone := (word == "'" || word == "»") && q.ahead[closingQuotes[word]] == 0
	if end, opens := closingQuotes[word]; opens && !lone && !isLast {
		q.open = append(q.open, end)
		return opening
	}
	straight := strings.ToLower(respelled(word))
	switch suffix, elided := strings.CutPrefix(straight, "'"); {
	case straight == "n't", elided && suffixes[suffix]:
		return closing
	case strings.Trim(word, "。、，；：！？") == "":
		return closing | opening
	case strings.TrimFunc(word, isOpeningMark) == "":
		return opening
	case strings.TrimFunc(word, isClosingMark) == "":
		return closing
	}
	return 0
}

var elisions = setOf("c d j l m n o s t qu jusqu lorsqu puisqu quoiqu quelqu un all dall dell nell sull quest quell")

// apostropheRole is 0 unless a word is, or ends in, an apostrophe that cannot be a quotation mark.
func apostropheRole(words []string, i int, q *quotation) (r role) {
	at := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return strings.ToLower(respelled(words[i]))
	}
	// A possessive follows a plural and comes before a noun: "the dogs ' bowls".
	isPossessive := func(i int) bool {
		return strings.HasSuffix(at(i-1), "s") && strings.IndexFunc(at(i+1), IsAlphanumeric) == 0
	}
	stem, elided := strings.CutSuffix(at(i), "'")
	switch inQuotes := len(q.open) > 0 && closes(q.open[len(q.open)-1], words[i]); {
	case !elided:
		return 0
	case stem != "":
		if elisions[stem] && at(i+1) != "" {
			r = opening
		}
		return r
	case i > 0 && (suffixes[at(i+1)] || at(i+1) == "t"), elisions[at(i-1)] && at(i-1) != "all" && !inQuotes && at(i+1) != "":
		r = closing | opening
	case !isPossessive(i):
		return 0
	default:
		// It opens or closes a quotation if the marks that must be quotation marks would otherwise lack a partner.
		marks := 0
		for later := i + 1; later < min(len(words), i+longestQuotation); later++ {
			if words[later] == words[i] && !isPossessive(later) {
				marks++
			}
		}
		if (marks%2 == 1) != inQuotes {
			return 0
		}
		r = closing
	}
	q.ahead[words[i]]--
	return r
}

// longestQuotation is how many words ahead a quotation's end is looked for.
const longestQuotation = 100

// closes allows for the other marks that end a quotation in some language, or on some keyboard.
func closes(expected, word string) bool {
	return word == expected || expected == "’" && word == "'" || expected == "“" && word == "”"
}

var suffixes = setOf("s d m re ve ll")

func isOpeningMark(r rune) bool { return unicode.Is(unicode.Ps, r) || r == '¿' || r == '¡' }

func isClosingMark(r rune) bool {
	return unicode.In(r, unicode.Pe, unicode.Pf, unicode.Terminal_Punctuation) || strings.ContainsRune(`…%"'`, r)
}

// IsAlphanumeric tells the characters of a word from signs.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func endsSentence(word string) bool {
	stem, dotted := strings.CutSuffix(word, ".")
	if !dotted {
		return strings.HasSuffix(word, "?") || strings.HasSuffix(word, "!")
	}
	return !strings.HasSuffix(stem, ".") && !isAbbreviation(stem) && !isInitial(stem)
}

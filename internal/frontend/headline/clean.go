package headline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/prose"
)

// longestLabel is the most words in a dateline, or in a label that has run into the first sentence.
const longestLabel = 8

var abbreviations = strings.NewReplacer(
	"United States of America", "US", "United States'", "US", "United States", "US",
	"United Kingdom", "UK", "United Nations'", "UN", "United Nations", "UN", "European Union", "EU",
)

// cleanWords splits a sentence, and takes out what no headline wants: brackets and what is in them,
// quotation marks, markup, a dateline, and times and dates.
func cleanWords(text string) sentence {
	var s sentence
	depth := 0
	for _, piece := range prose.Words(abbreviations.Replace(text)) {
		w := newWord(piece)
		switch {
		case piece == "(" || piece == "[":
			depth++
		case piece == ")" || piece == "]":
			depth = max(depth-1, 0)
		case depth > 0, strings.Trim(piece, "\"'“”‘’«»„`") == "", isDebris(piece):
		case len(s) > 0 && isEndingOf(&s[len(s)-1], piece):
			s[len(s)-1] = newWord(s[len(s)-1].Text + piece)
		case strings.ContainsFunc(piece, prose.IsAlphanumeric), piece == "&":
			s = append(s, w)
		case strings.Trim(piece, ",-–—") == "":
			w.Class = english.Comma
			s = append(s, w)
		default:
			w.Class = english.Stop
			s = append(s, w)
		}
	}
	s = withoutTimes(s[afterLabel(s):])
	// Keywords need only to tell the words that name no topic, so most sentences are never parsed.
	for i, w := range s {
		if class, isClosed := english.ClosedClasses[w.Lower]; isClosed && (w.Text == w.Lower || class == english.Article || i == 0 && w.Text[1:] == w.Lower[1:]) {
			s[i].Class = class
		}
	}
	return s
}

// isDebris knows what is left of markup and links, such as __TOC__ or an address.
func isDebris(piece string) bool {
	return strings.HasPrefix(piece, "__") || strings.Contains(piece, "://")
}

// isEndingOf finds the ends of "Egypt ian" and "US -led", which is what taking the links out of a page leaves.
func isEndingOf(before *word, piece string) bool {
	if rest, ok := strings.CutPrefix(piece, "-"); ok && before.IsCapitalised() {
		return english.IsPast(rest)
	}
	return endings[piece] && before.IsCapitalised() && isOpen(before) && len(before.Text) > 3 && english.Likelihood(before.Lower+piece) > english.Rarest
}

// afterLabel finds where a sentence starts in "PARIS, May 3 - Police…" or in "World news The police…".
func afterLabel(s sentence) (start int) {
	allNames := true
	for i, w := range s[:min(len(s), longestLabel+1)] {
		class, isClosed := english.ClosedClasses[w.Lower]
		switch {
		case w.Class >= english.Comma:
			if w.Text != "," && allNames && s.classAt(i+1) < english.Comma && !unicode.IsLower([]rune(s[i+1].Text)[0]) {
				start = i + 1
			}
		case i > 0 && allNames && w.IsCapitalised() && len(s[i-1].Text) > 3 && strings.HasPrefix(w.Text, s[i-1].Text):
			start = i // As in "Canada Canadian police…".
		case class == english.Auxiliary && !w.IsCapitalised(), !w.IsCapitalised() && english.IsPast(w.Lower):
			return start
		case i > start && isClosed && class != english.Auxiliary && w.Lower != "one" && w.Lower != "i" && w.IsCapitalised() && w.Text[1:] == w.Lower[1:]:
			if _, follows := english.ClosedClasses[s[i-1].Lower]; !follows && s[i-1].Class != english.Comma {
				start = i
			}
		}
		allNames = allNames && !unicode.IsLower([]rune(w.Text)[0])
	}
	return start
}

// withoutTimes takes out "on Monday", "late last week" and "at 10:30 UTC", with the words that lead to them.
func withoutTimes(s sentence) sentence {
	var kept sentence
	for i := 0; i < len(s); i++ {
		length := timeAt(s[i:])
		if length == 0 || s.isInName(i) {
			kept = append(kept, s[i])
			continue
		}
		i += length - 1
		// In "the May 3 election" the phrase goes on.
		if last := len(kept) - 1; last >= 0 && english.ClosedClasses[kept[last].Lower] == english.Article && i+1 < len(s) && isOpen(&s[i+1]) {
			continue
		}
		for len(kept) > 0 && timeLeads[kept[len(kept)-1].Lower] {
			kept = kept[:len(kept)-1]
		}
	}
	return kept
}

// isInName finds the days of "USA Today" and "the Sunday Times".
func (s sentence) isInName(i int) bool {
	return s[i].Text == "Today" && s.classAt(i-1) < english.Comma ||
		days[s[i].Lower] && s.lowerAt(i-1) == "the" && i+1 < len(s) && s[i+1].IsCapitalised()
}

func isOpen(w *word) bool {
	_, isClosed := english.ClosedClasses[w.Lower]
	return !isClosed && w.Class < english.Comma
}

// timeAt counts the words of the time or date that a sentence starts with.
func timeAt(s sentence) int {
	lower := s.lowerAt
	isMonth := func(i int) bool { return months[lower(i)] && s[i].IsCapitalised() }
	var length int
	switch first := s[0].Lower; {
	case days[first], english.IsNumeral(first) && clockWords[lower(1)]:
		length = 1
	case slices.Contains([]string{"last", "this", "next"}, first) && (periods[lower(1)] || isMonth(1)), first == "local" && lower(1) == "time":
		length = 2
	case isMonth(0) && english.IsNumeral(lower(1)), english.IsNumeral(first) && isMonth(1), timeLeads[first] && isMonth(1) && !english.IsNumeral(lower(2)):
		if length = 2; lower(2) == "," && isYear(lower(3)) {
			length = 4
		}
	default:
		return 0
	}
	for periods[lower(length)] || clockWords[lower(length)] || isYear(lower(length)) {
		length++
	}
	return length
}

func isYear(text string) bool { return len(text) == 4 && strings.Trim(text, "0123456789") == "" }

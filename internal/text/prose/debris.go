package prose

import (
	"strings"
	"unicode/utf8"
)

// A weak mark parts a sentence, and a strong one ends it.
const (
	commas      = ",、，،"
	weakMarks   = commas + ";:；："
	stops       = ".。"
	strongMarks = stops + "!?！？؟"
)

// markOf gives the word if it is a single character that the writer typed, or else 0.
func markOf(word Word) rune {
	if r, size := utf8.DecodeRuneInString(word[0].Text); len(word) == 1 && word[0].Kind == Plain && size == len(word[0].Text) {
		return r
	}
	return 0
}

// withoutDebris drops the marks that are left with nothing to part or end when an optional part is missing. ends holds
// the indices of the words whose own last character serves as a full stop too, as that of "Inc." can.
func withoutDebris(words []Word, fragment bool) (kept []Word, ends map[int]bool) {
	kept, ends = make([]Word, 0, len(words)), map[int]bool{}
	straightQuotes := 0
	for _, word := range words {
		mark := markOf(word)
		if mark == 0 {
			// Two separators meet where all between them was debris.
			if word[0].Kind != Separator || len(kept) > 0 && kept[len(kept)-1][0].Kind != Separator {
				kept = append(kept, word)
			}
			continue
		}
		if mark == '"' {
			straightQuotes++
		}
		weak, strong := strings.ContainsRune(weakMarks, mark), strings.ContainsRune(strongMarks, mark)
		kept = givingWay(kept, mark, weak, strong)
		switch last := len(kept) - 1; {
		case last >= 0 && emptyPairs[[2]rune{markOf(kept[last]), mark}] && (mark != '"' || straightQuotes%2 == 0):
			kept = kept[:last]
		case !weak && !strong, last < 0 && fragment, last >= 0 && !ends[last] && mayFollow(kept[last], mark):
			kept = append(kept, word)
		case strong:
			ends[last] = true
		}
	}
	if last := len(kept) - 1; last >= 0 && kept[last][0].Kind == Separator {
		kept = kept[:last]
	}
	return kept, ends
}

var emptyPairs = map[[2]rune]bool{
	{'(', ')'}: true, {'（', '）'}: true, {'"', '"'}: true, {'“', '”'}: true, {'„', '“'}: true, {'„', '”'}: true, {'«', '»'}: true, {'「', '」'}: true,
}

// givingWay removes a weak mark from the end of some words, if a stronger one or a closing parenthesis comes next.
func givingWay(words []Word, next rune, weak, strong bool) []Word {
	last, closes := len(words)-1, next == ')' || next == '）'
	if last < 0 || !weak && !strong && !closes {
		return words
	}
	word := words[last]
	end, size := utf8.DecodeLastRuneInString(word[len(word)-1].Text)
	switch isComma := strings.ContainsRune(commas, end); {
	case markOf(word) != 0:
		if isComma || strings.ContainsRune(weakMarks, end) && (strong || closes && end != ':') {
			return words[:last]
		}
	case isComma && word[len(word)-1].Kind != Value && len(word.String()) > size:
		words[last] = word.Respelled(strings.TrimSuffix(word.String(), string(end)))
	}
	return words
}

// mayFollow reports whether a weak or strong mark has a use after a word.
func mayFollow(word Word, mark rune) bool {
	before := markOf(word)
	end, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(word.String()))
	switch {
	case word[0].Kind == Separator && strings.Contains(word[0].Text, "\n"):
		return false
	case strings.ContainsRune(stops, mark):
		return !strings.ContainsRune(strongMarks, end)
	case strings.ContainsRune(strongMarks, mark):
		return !strings.ContainsRune(stops, before)
	}
	return end != mark && !strings.ContainsRune(weakMarks+strongMarks+"(", before)
}

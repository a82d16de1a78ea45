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
	for _, word := range words {
		mark := markOf(word)
		if mark == 0 {
			kept = append(kept, word)
			continue
		}
		weak, strong := strings.ContainsRune(weakMarks, mark), strings.ContainsRune(strongMarks, mark)
		if last := len(kept) - 1; last >= 0 {
			before := markOf(kept[last])
			if strings.ContainsRune(weakMarks, before) && strong || strings.ContainsRune(commas, before) && (weak || mark == ')') {
				kept = kept[:last]
			}
		}
		switch last := len(kept) - 1; {
		case last >= 0 && mark == ')' && markOf(kept[last]) == '(':
			kept = kept[:last]
		case !weak && !strong, last < 0 && fragment, last >= 0 && !ends[last] && mayFollow(kept[last], mark):
			kept = append(kept, word)
		case strong:
			ends[last] = true
		}
	}
	return kept, ends
}

// mayFollow reports whether a weak or strong mark has a use after a word.
func mayFollow(word Word, mark rune) bool {
	before := markOf(word)
	end, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(word.String()))
	switch {
	case strings.ContainsRune(stops, mark):
		return !strings.ContainsRune(strongMarks, end)
	case strings.ContainsRune(strongMarks, mark):
		return !strings.ContainsRune(stops, before)
	}
	return end != mark && !strings.ContainsRune(weakMarks+strongMarks+"(", before)
}

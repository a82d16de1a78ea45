package ngram

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Nearest gives up to most of the model's words that differ from a word, in lower case, by one letter or by
// a swap of two, the most frequent first. Its time does not depend on the model's size.
func (m *Model) Nearest(word string, most int) []string {
	const longest = 40
	letters := []rune(canonical(strings.ToLower(word)))
	if len(letters) > longest {
		return nil
	}
	var ids []uint32
	try := func(spelling string) {
		if id := m.vocabulary.find(spelling); id != none && id != m.unknown && id != m.begin && id != m.end {
			ids = append(ids, id)
		}
	}
	alphabet := m.vocabulary.commonLetters()
	for i := range len(letters) + 1 {
		before, from, after := string(letters[:i]), string(letters[i:]), string(letters[min(i+1, len(letters)):])
		try(before + after)
		if i+1 < len(letters) {
			try(before + string(letters[i+1]) + string(letters[i]) + string(letters[i+2:]))
		}
		for _, letter := range alphabet {
			try(before + letter + from)
			try(before + letter + after)
		}
	}
	slices.SortFunc(ids, func(a, b uint32) int { return cmp.Or(cmp.Compare(m.unigram(b), m.unigram(a)), cmp.Compare(a, b)) })
	ids = slices.Compact(ids)
	words := make([]string, min(max(most, 0), len(ids)))
	for i := range words {
		words[i] = string(m.vocabulary.spelling(ids[i]))
	}
	return words
}

// commonLetters samples only the first words of the vocabulary. They are in hash order, so the sample is unbiased.
func (v *vocabulary) commonLetters() []string {
	const sample, most = 4 << 10, 64
	var seen []rune
	var letters []string
	for _, r := range string(v.text[:min(len(v.text), sample)]) {
		if len(seen) < most && !slices.Contains(seen, r) && (unicode.IsLetter(r) || r == '\'') {
			seen, letters = append(seen, r), append(letters, string(r))
		}
	}
	return letters
}

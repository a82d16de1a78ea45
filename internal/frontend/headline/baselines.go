package headline

import "strings"

// baselineWords is the length of the thesis's baselines (4.3).
const baselineWords = 10

// Lead10 gives the article's first ten pieces between white space.
func (a *Article) Lead10() string {
	var words []string
	for word := range strings.FieldsSeq(a.text) {
		if words = append(words, word); len(words) == baselineWords {
			break
		}
	}
	return strings.Join(words, " ")
}

// Keywords10 gives the ten weightiest keywords, in that order. The article must have been realized.
func (a *Article) Keywords10() string {
	var words []string
	for _, k := range a.draft.keywords.ranked() {
		words = append(words, k.text)
	}
	return strings.Join(words[:min(len(words), baselineWords)], " ")
}

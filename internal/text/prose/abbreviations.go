package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Neither list has an entry that is also a common word, since its full stop may end a sentence.
var (
	// titles stand before something, so no sentence ends with one.
	titles = setOf("mr mrs ms messrs dr prof st mt rev sen gov lt sgt capt vs cf approx e.g i.e mme mlle bzw vgl nr z.b ул")
	// closers may stand last.
	closers = setOf("etc jr sr inc ltd co corp bros dept ave blvd feb aug sept oct nov dec usw др гг руб")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// isAbbreviation reports whether a full stop after word belongs to it.
func isAbbreviation(word string) bool {
	word = strings.ToLower(word)
	if titles[word] || closers[word] || word == "ph.d" {
		return true
	}
	for part := range strings.SplitSeq(word, ".") {
		if !isInitial(part) {
			return false
		}
	}
	return strings.Contains(word, ".")
}

// isInitial reports whether word is one letter of a script that has capitals.
func isInitial(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && (unicode.IsUpper(r) || unicode.IsLower(r))
}

package ngram

import "github.com/widl-lang/widl/internal/text/numeral"

// findNumber gives the id of the word that stands for a number's kind, or none.
func (v *vocabulary) findNumber(word string) uint32 {
	kind, ok := numeral.Kind(word)
	if !ok {
		return none
	}
	return v.find(kind)
}

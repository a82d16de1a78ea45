package ngram

import (
	"slices"
	"testing"
)

func TestComplete(t *testing.T) {
	all := English().Complete("Th", 1000)
	if all[0] != "the" || !slices.Equal(English().Complete("th", 5), all[:5]) {
		t.Errorf("the words start with %q", all[:5])
	}
	if words := English().Complete("<unk", 5); len(words) > 0 {
		t.Errorf("got %q, which are not words", words)
	}
}

package ngram

import (
	"os"
	"testing"
)

// paddedBinary is small.arpa with some bytes of text after its words.
func paddedBinary(padding int) string {
	m := must(parse(edited()))
	words := m.vocabulary
	words.text = append(words.text, make([]byte, padding)...)
	return binaryOf(pack(&words, m.unpack(), exactBits))
}

func TestAModelOutlivesWhateverBefallsItsFile(t *testing.T) {
	whole := paddedBinary(20 << 20)
	for change, befall := range map[string]func(path string) error{
		"renamed over": func(path string) error { return os.Rename(savedAs(t, "new", "other"), path) },
		"cut short":    func(path string) error { return os.WriteFile(path, []byte(whole[:100]), 0o600) },
		"removed":      os.Remove,
	} {
		path := savedAs(t, "model", whole)
		m := must(Open(path))
		if err := befall(path); err != nil {
			t.Errorf("the file cannot be %s: %v", change, err)
		}
		checkSmallScores(t, m)
	}
}

package ngram

import "testing"

func TestNumbersFallBackToTheirKind(t *testing.T) {
	m := must(parse("\\data\\\nngram 1=3\n\\1-grams:\n-1 47\n-2 <#number>\n-4 <unk>\n\\end\\\n"))
	for word, want := range map[string]float64{"47": -1, "48": -2, "1,234.5": -2, "2031": -4, "b52": -4} {
		if got := m.Score(word); !near(got, want) {
			t.Errorf("%q scores %v, want %v", word, got, want)
		}
	}
}

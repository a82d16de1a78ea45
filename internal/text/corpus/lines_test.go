package corpus

import (
	"fmt"
	"slices"
	"testing"
)

func TestSavedFormsGiveTheSameSentences(t *testing.T) {
	for _, text := range []string{
		"a café\n\nb c\n",
		"\ufeffa café\r\n\r\nb c",
		"a café\r\rb c\r",
		" a\u00a0cafe\u0301 \n \t\nb\t c\n",
		"<s> a café </s>\n<s> </s>\n<s> b c </s>\n",
	} {
		sentences, err := Lines("t", text)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(slices.Collect(sentences)); got != "[{1 [a café]} {2 []} {3 [b c]}]" {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for text, line := range map[string]int{"a\ncaf\xe9": 2, "\xff\xfea\x00": 1, "a\x00b\x00": 1} {
		if _, err := Lines("t", text); fmt.Sprint(err) != fmt.Sprintf("t:%d: the file is not UTF-8 text", line) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

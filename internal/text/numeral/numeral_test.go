package numeral

import (
	"fmt"
	"strings"
	"testing"
)

func TestKind(t *testing.T) {
	for want, words := range map[string]string{
		Number:  "0 47 1,234 3.75 .5 -5 −5 1/2 10-12 1499 2100 20310 #42",
		Year:    "1500 1984 2031",
		Ordinal: "1st 22nd 3RD 1,000th",
		Money:   "$5 £1,200.50 €3m -$4 9,99€",
		Percent: "50% -0.5%",
		Time:    "9:05 23:59:59 7pm 10:30AM",
		"":      "five . $ % b52 3d 5. 1,,2 1:2 5th5",
	} {
		for word := range strings.FieldsSeq(words) {
			if got, ok := Kind(word); got != want || ok != (want != "") {
				t.Errorf("Kind(%q) = %q, %v, want %q", word, got, ok, want)
			}
		}
	}
}

func TestWords(t *testing.T) {
	for value, want := range map[int]string{
		0: "[zero] [null] [零] []", 15: "[fifteen] [fünfzehn] [十五] []", 21: "[twenty-one twenty one] [einundzwanzig] [二十一] []",
		101: "[one hundred one] [einhunderteins] [一百零一] []", 310: "[three hundred ten] [dreihundertzehn] [三百一十] []", 1000: "[] [] [] []",
	} {
		if got := fmt.Sprint(Words(value, "en-GB"), Words(value, "de"), Words(value, "zh-CN"), Words(value, "fr")); got != want {
			t.Errorf("%d gives %s", value, got)
		}
	}
}

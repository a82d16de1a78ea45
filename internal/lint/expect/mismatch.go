package expect

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/realize"
)

// Mismatch says where a rejected text goes wrong, and what could come there.
func Mismatch(v realize.Verdict) string {
	words := strings.Fields(visible(v.Text))
	if v.TooLong {
		return fmt.Sprintf("the text has %d words, and max-words is %d", len(words), v.Matched)
	}
	place, found := "at the start", "the text ends"
	if v.Matched > 0 {
		place = "after `" + strings.Join(words[:v.Matched], " ") + "`"
	}
	if v.Matched < len(words) {
		found = "`" + words[v.Matched] + "` cannot come"
	}
	var wanted []string
	if len(v.Expected) > 0 {
		wanted = append(wanted, oneOf(v.Expected))
	}
	if v.CouldEnd {
		wanted = append(wanted, "the end")
	}
	if wanted == nil {
		return found + " " + place
	}
	return found + " " + place + "; expected " + strings.Join(wanted, ", or ")
}

// visible spells out the characters that would make two different words look the same.
func visible(text string) string {
	return invisible.ReplaceAllStringFunc(text, func(found string) string { return strings.Trim(strconv.QuoteToASCII(found), `"`) })
}

var invisible = regexp.MustCompile(`[\p{Cf}\x{a0}\x{202f}]`)

func oneOf(words []string) string {
	const most = 10
	list := "`" + visible(strings.Join(words[:min(len(words), most)], "`, `")) + "`"
	switch {
	case len(words) == 1:
		return list
	case len(words) > most:
		return fmt.Sprintf("one of %s and %d more", list, len(words)-most)
	}
	return "one of " + list
}

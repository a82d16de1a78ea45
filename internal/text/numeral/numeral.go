// Package numeral sorts numbers into kinds, so that a language model can score those that it never saw, and spells them in words.
package numeral

import (
	"regexp"
	"strings"
)

// These words stand in a model for all numbers of a kind. They are part of the embedded model.
const (
	Number  = "<#number>"
	Year    = "<#year>"
	Ordinal = "<#ordinal>"
	Money   = "<#money>"
	Percent = "<#percent>"
	Time    = "<#time>"
)

const amount = `[-+−]?\.?\d+([.,/–-]\d+)*`

// The first shape that fits decides.
var shapes = []struct {
	kind    string
	pattern *regexp.Regexp
}{
	{Year, regexp.MustCompile(`^(1[5-9]|20)\d\d$`)},
	{Number, regexp.MustCompile(`^#?` + amount + `$`)},
	{Ordinal, regexp.MustCompile(`(?i)^\d[\d,]*(st|nd|rd|th)$`)},
	{Money, regexp.MustCompile(`(?i)^(-?\p{Sc}` + amount + `(k|m|bn)?|` + amount + `\p{Sc})$`)},
	{Percent, regexp.MustCompile(`^` + amount + `%$`)},
	{Time, regexp.MustCompile(`(?i)^\d\d?((:\d\d){1,2}([ap]m)?|[ap]m)$`)},
}

// Kind gives the word that stands for a number written in digits, or false for any other word.
func Kind(word string) (string, bool) {
	if !strings.ContainsAny(word, "0123456789") {
		return "", false
	}
	for _, shape := range shapes {
		if shape.pattern.MatchString(word) {
			return shape.kind, true
		}
	}
	return "", false
}
